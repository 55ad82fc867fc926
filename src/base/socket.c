#include "base/socket.h"

#include <assert.h>
#include <errno.h>
#include <linux/filter.h>
#include <netinet/in.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

int rg_socket_listen_locally(uint16_t *port, RgError *err) {
    struct sockaddr_in address = {AF_INET, htons(*port), {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), yes = 1;
    if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
        bind(listener, (struct sockaddr *)&address, size) != 0 || listen(listener, 64) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        rg_fail(err, (RgWhere){0}, "cannot listen on 127.0.0.1:%u: %s; choose another port", *port, strerror(errno));
        rg_socket_close(listener);
        return -1;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

int rg_socket_accept(int listener) {
    return accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
}

void rg_socket_shut(int socket) {
    shutdown(socket, SHUT_RDWR);
}

void rg_socket_close(int socket) {
    if (socket >= 0) close(socket);
}

long rg_socket_read(int socket, void *out, size_t size) {
    ssize_t got = recv(socket, out, size, MSG_DONTWAIT);
    if (got > 0) return got;
    return got < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : -1;
}

void rg_socket_write(int socket, const void *data, size_t size) {
    send(socket, data, size, MSG_DONTWAIT | MSG_NOSIGNAL);
}

bool rg_sockets_wait(const int *sockets, size_t count, double seconds) {
    struct pollfd waits[RG_SOCKET_WAIT_LIMIT];
    assert(count <= RG_SOCKET_WAIT_LIMIT);
    for (size_t i = 0; i < count; i++) waits[i] = (struct pollfd){sockets[i], POLLIN};
    return poll(waits, count, (int)(seconds * 1000)) > 0;
}

void rg_socket_take_datagrams(int socket, uint32_t shortest, uint32_t longest, int buffer_size) {
    enum { UDP_HEADER = 8 };
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, UDP_HEADER + shortest, 0, 2),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, UDP_HEADER + longest, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, UINT32_MAX),
        BPF_STMT(BPF_RET | BPF_K, 0),
    };
    struct sock_fprog filter = {RG_COUNT(steps), steps};
    setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof filter);
    setsockopt(socket, SOL_SOCKET, SO_RCVBUF, &buffer_size, sizeof buffer_size);
    setsockopt(socket, SOL_SOCKET, SO_SNDBUF, &buffer_size, sizeof buffer_size);
}
