// The little that the engine does with sockets itself. Only rg_sockets_wait ever waits. A negative socket is none.
#pragma once
#include "base/error.h"

enum { RG_SOCKET_WAIT_LIMIT = 32 };

// A TCP listener that only this machine can reach. A `*port` of 0 becomes any that is free.
int rg_socket_listen_locally(uint16_t *port, RgError *err);
int rg_socket_accept(int listener);
void rg_socket_shut(int socket); // Wakes any thread that waits on it.
void rg_socket_close(int socket);

long rg_socket_read(int socket, void *out, size_t size);                // 0 if nothing has come, and -1 at its end.
void rg_socket_write(int socket, const void *data, size_t size);        // Drops what does not fit the system's buffer.
bool rg_sockets_wait(const int *sockets, size_t count, double seconds); // Whether any has something to read.

// Has the system keep up to `buffer_size` bytes of a UDP socket's datagrams, and drop those of any other length.
void rg_socket_take_datagrams(int socket, uint32_t shortest, uint32_t longest, int buffer_size);
