// Looks at each datagram before ENet does, because ENet spends memory and time on whatever it is told.
#include <string.h>

#include "net/udp/socket.h"

enum { LET_IN = 0, IGNORE = 1 };
// ENet keeps what arrives early in a list that it searches. Whatever is further ahead will be sent again.
enum { EARLY_LIMIT = 1024, LATE_FROM = 0xc000, SHORTEST_FRAGMENT = 256 };
static const double acknowledgement_cost = 0.125; // In packets.
static const double knock_cost_s = 0.125;         // So 8 attempts a second from an address, and 32 at once.

uint32_t rg_udp_remote_host(ENetAddress address) {
    uint32_t host = ENET_NET_TO_HOST_32(address.host);
    return host >> 24 == 127 ? 0 : host;
}

static size_t tag_offset(const uint8_t *datagram) {
    return datagram[0] & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME >> 8 ? 4 : 2;
}

// ENet puts the connection's random number where the checksum will go. Leaving it there makes it a tag that someone
// who forges a player's address must also guess.
enet_uint32 rg_udp_tag(const ENetBuffer *buffers, size_t count) {
    (void)count;
    enet_uint32 tag;
    memcpy(&tag, (const uint8_t *)buffers->data + tag_offset(buffers->data), sizeof tag);
    return tag;
}

static int screen_stranger(RgUdp *udp, ENetHost *host, size_t size) {
    uint32_t remote = rg_udp_remote_host(host->receivedAddress), neighbors = 0;
    if (!udp->listens || !host->receivedAddress.port || size != sizeof(ENetProtocolConnect)) return IGNORE;
    const ENetProtocolConnect *request = (const void *)(host->receivedData + host->receivedDataLength - size);
    if ((request->header.command & ENET_PROTOCOL_COMMAND_MASK) != ENET_PROTOCOL_COMMAND_CONNECT ||
        ENET_NET_TO_HOST_32(request->channelCount) != RG_CHANNEL_COUNT)
        return IGNORE;
    RgAllowance *knocks = &udp->knocks[rg_hash_number(udp->secret, remote) % RG_KNOCK_SLOTS];
    if (remote && !rg_allowance_spend(knocks, knock_cost_s, udp->before_s, udp->now_s)) return IGNORE;

    ENetPeer *half_open = NULL;
    bool has_room = false;
    for (size_t i = 0; i < host->peerCount && (remote || !has_room); i++) {
        ENetPeer *peer = &host->peers[(udp->next_eviction + i) % host->peerCount];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) has_room = true;
        else neighbors += peer->address.host == host->receivedAddress.host;
        if (!half_open && peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) half_open = peer;
    }
    if (remote && udp->base.connections_per_address && neighbors >= udp->base.connections_per_address) return IGNORE;
    // Requests that are never followed up, as from forged addresses, must not keep players out.
    if (!has_room && half_open) {
        udp->next_eviction = half_open->incomingPeerID + 1U;
        udp->enet.peer_reset(half_open);
    }
    return LET_IN;
}

// The length of a command that a link's own transport could have sent, with its data; otherwise 0.
static size_t measure_command(const ENetProtocol *command, size_t room, size_t message_limit) {
    uint8_t channel = command->header.channelID;
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE: return sizeof(ENetProtocolAcknowledge);
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT: return sizeof(ENetProtocolVerifyConnect);
    case ENET_PROTOCOL_COMMAND_DISCONNECT: return sizeof(ENetProtocolDisconnect);
    case ENET_PROTOCOL_COMMAND_PING: return sizeof(ENetProtocolPing);
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT: return sizeof(ENetProtocolBandwidthLimit);
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        if (room < sizeof(ENetProtocolSendReliable) || channel != RG_RELIABLE) return 0;
        return sizeof(ENetProtocolSendReliable) + ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        if (room < sizeof(ENetProtocolSendUnsequenced) || channel != RG_UNRELIABLE) return 0;
        return sizeof(ENetProtocolSendUnsequenced) + ENET_NET_TO_HOST_16(command->sendUnsequenced.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT: {
        if (room < sizeof(ENetProtocolSendFragment) || channel != RG_RELIABLE) return 0;
        uint32_t total = ENET_NET_TO_HOST_32(command->sendFragment.totalLength);
        if (total > message_limit + RG_MESSAGE_OVERHEAD ||
            ENET_NET_TO_HOST_32(command->sendFragment.fragmentCount) > total / SHORTEST_FRAGMENT)
            return 0;
        return sizeof(ENetProtocolSendFragment) + ENET_NET_TO_HOST_16(command->sendFragment.dataLength);
    }
    default: return 0;
    }
}

static bool is_too_early(const ENetPeer *peer, const ENetProtocol *command) {
    int kind = command->header.command & ENET_PROTOCOL_COMMAND_MASK;
    if (!peer->channelCount) return false;
    if (kind != ENET_PROTOCOL_COMMAND_SEND_RELIABLE && kind != ENET_PROTOCOL_COMMAND_SEND_FRAGMENT) return false;
    uint16_t number = kind == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT ? command->sendFragment.startSequenceNumber
                                                                  : command->header.reliableSequenceNumber;
    uint16_t ahead = ENET_NET_TO_HOST_16(number) - peer->channels[RG_RELIABLE].incomingReliableSequenceNumber;
    return ahead > EARLY_LIMIT && ahead < LATE_FROM;
}

static int screen_peer(RgUdp *udp, ENetPeer *peer, const uint8_t *at, const uint8_t *end) {
    RgUdpConnection *connection = peer->data;
    double cost = 0;
    bool early = false;
    do {
        const ENetProtocol *command = (const void *)at;
        size_t room = (size_t)(end - at), limit = udp->listens ? RG_CLIENT_MESSAGE_LIMIT : RG_SERVER_MESSAGE_LIMIT;
        size_t size = room >= sizeof command->header ? measure_command(command, room, limit) : 0;
        if (!size || size > room) {
            connection->offence = RG_CAUSE_MALFORMED;
            return IGNORE;
        }
        bool acknowledges = (*at & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE;
        cost += acknowledges ? acknowledgement_cost : 1;
        early = early || (udp->listens && is_too_early(peer, command));
        at += size;
    } while (at < end);
    uint32_t rate = udp->base.packets_per_second;
    if (rate && !rg_allowance_spend(&connection->packets, fmax(cost, 1) / rate, udp->before_s, udp->now_s)) {
        connection->offence = RG_CAUSE_FLOODING;
        return IGNORE;
    }
    return early ? IGNORE : LET_IN;
}

int rg_udp_screen(ENetHost *host, ENetEvent *event) {
    (void)event;
    RgUdp *udp = (RgUdp *)((RgUdpConnection *)host->peers[0].data)->base.transport;
    const uint8_t *datagram = host->receivedData;
    size_t size = host->receivedDataLength, header_size = size ? tag_offset(datagram) + RG_TAG_SIZE : 1;
    if (size < header_size || datagram[0] & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED >> 8) return IGNORE;
    size_t id = (size_t)(datagram[0] << 8 | datagram[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (id == ENET_PROTOCOL_MAXIMUM_PEER_ID) return screen_stranger(udp, host, size - header_size);
    if (id >= host->peerCount) return IGNORE;
    // Nothing is held against a peer unless it came from that peer.
    ENetPeer *peer = &host->peers[id];
    if (peer->state == ENET_PEER_STATE_DISCONNECTED || peer->address.host != host->receivedAddress.host ||
        peer->address.port != host->receivedAddress.port ||
        rg_udp_tag(&(ENetBuffer){.data = host->receivedData}, 1) != peer->connectID)
        return IGNORE;
    return screen_peer(udp, peer, datagram + header_size, datagram + size);
}
