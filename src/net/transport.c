#include "net/connection.h"

void rg_transport_close(RgTransport *transport) {
    if (transport) transport->calls->close(transport);
}

uint16_t rg_transport_port(const RgTransport *transport) {
    return transport->port;
}
