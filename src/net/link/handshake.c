// Joining: an exchange of keys made for the session, and then, under those keys, each end signs all that was said.
#include <stdio.h>
#include <string.h>

#include "net/link/session.h"

// Where each part of an offer begins. Every version of the link keeps the first two.
enum {
    AT_MAGIC = 0,
    AT_LINK_VERSION = 6,
    AT_VERSION = AT_LINK_VERSION + 2,
    AT_CONTENT = AT_VERSION + 4,
    AT_GAME = AT_CONTENT + 8,
    AT_KEY = AT_GAME + RG_GAME_NAME_SIZE,
    OFFER_SIZE = AT_KEY + RG_KEY_SIZE,
};

static const uint8_t magic[AT_LINK_VERSION] = {'r', 'e', 'd', 'g', 'e', 'm'};

RgTerms rg_terms_from(const RgProtocol *protocol) {
    RgTerms terms = {.content = protocol->content, .version = protocol->version};
    snprintf(terms.game, sizeof terms.game, "%s", protocol->game ? protocol->game : "");
    return terms;
}

RG_PRINTF(4, 5) static void refuse(RgLink *link, RgSession *session, RgLinkCause cause, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *reason = rg_format_list(format, arguments);
    va_end(arguments);
    rg_session_close(link, session, cause, reason);
    free(reason);
}

void rg_handshake_offer(RgLink *link, RgSession *session) {
    const RgTerms *terms = &session->application->terms;
    uint8_t offer[OFFER_SIZE];
    rg_cipher_begin(&session->cipher);
    memcpy(offer + AT_MAGIC, magic, sizeof magic);
    rg_put_little(offer + AT_LINK_VERSION, RG_LINK_VERSION, 2);
    rg_put_little(offer + AT_VERSION, terms->version, 4);
    rg_put_little(offer + AT_CONTENT, terms->content, 8);
    memcpy(offer + AT_GAME, terms->game, RG_GAME_NAME_SIZE);
    memcpy(offer + AT_KEY, session->cipher.own_key, RG_KEY_SIZE);
    rg_cipher_note(&session->cipher, offer, sizeof offer);
    rg_session_send(link, session, RG_PACKET_OFFER, RG_RELIABLE, offer, sizeof offer);
    session->state = RG_AWAIT_ANSWER;
}

static void refuse_version(RgLink *link, RgSession *session, const char *what, uint32_t own, uint32_t offered) {
    refuse(link, session, RG_CAUSE_VERSION, "the server has %s version %u and the client has %u; update the %s", what,
           own, offered, own > offered ? "client" : "server");
}

static bool receive_offer(RgLink *link, RgSession *session, const uint8_t *offer, size_t size) {
    if (size < AT_VERSION || memcmp(offer + AT_MAGIC, magic, sizeof magic) != 0) return false;
    uint32_t link_version = (uint32_t)rg_get_little(offer + AT_LINK_VERSION, 2);
    if (link_version != RG_LINK_VERSION) {
        refuse_version(link, session, "link", RG_LINK_VERSION, link_version);
        return true;
    }
    if (size != OFFER_SIZE || offer[AT_KEY - 1]) return false;
    const RgTerms *own = &link->terms;
    const char *game = (const char *)offer + AT_GAME;
    uint32_t version = (uint32_t)rg_get_little(offer + AT_VERSION, 4);
    if (strcmp(game, own->game) != 0) {
        refuse(link, session, RG_CAUSE_GAME, "the server runs a different game, \"%s\", and not \"%s\"", own->game,
               game);
    } else if (version != own->version) {
        refuse_version(link, session, "protocol", own->version, version);
    } else if (rg_get_little(offer + AT_CONTENT, 8) != own->content) {
        refuse(link, session, RG_CAUSE_GAME, "the server runs a different version of \"%s\"; get the same one", game);
    } else {
        rg_cipher_note(&session->cipher, offer, size);
        memcpy(session->offered_key, offer + AT_KEY, RG_KEY_SIZE);
        session->state = RG_AWAIT_TURN;
    }
    return true;
}

void rg_handshake_answer(RgLink *link, RgSession *session) {
    RgCipher *cipher = &session->cipher;
    rg_cipher_begin(cipher);
    if (!rg_cipher_agree(cipher, session->offered_key, true)) {
        rg_session_punish(link, session, RG_CAUSE_MALFORMED);
        return;
    }
    uint8_t proof[RG_PROOF_SIZE];
    rg_cipher_note(cipher, cipher->own_key, RG_KEY_SIZE);
    rg_cipher_prove(cipher, &link->options.identity, true, proof);
    rg_session_send(link, session, RG_PACKET_ANSWER, RG_RELIABLE, cipher->own_key, RG_KEY_SIZE);
    rg_session_send(link, session, RG_PACKET_PROOF, RG_RELIABLE, proof, sizeof proof);
    session->state = RG_AWAIT_PROOF;
}

static bool receive_answer(RgSession *session, const uint8_t *key, size_t size) {
    if (size != RG_KEY_SIZE || !rg_cipher_agree(&session->cipher, key, false)) return false;
    rg_cipher_note(&session->cipher, key, size);
    session->state = RG_AWAIT_PROOF;
    return true;
}

// The player's own key is sent only once the server's has been accepted.
static bool receive_server_proof(RgLink *link, RgSession *session, const uint8_t *proof, size_t size) {
    if (size != RG_PROOF_SIZE || !rg_cipher_verify(&session->cipher, proof, true, &session->key)) return false;
    const RgApplication *application = session->application;
    RgError err;
    if (application->known_servers &&
        !rg_known_servers_check(application->known_servers, session->address, &session->key, &err)) {
        // The whole reason names the player's files, so the server gets less.
        static const char farewell[] = "?the client does not accept this server's key";
        uint8_t body[sizeof farewell];
        memcpy(body, farewell, sizeof farewell);
        body[0] = RG_CAUSE_SERVER_KEY;
        rg_session_send(link, session, RG_PACKET_CLOSE, RG_RELIABLE, body, sizeof body - 1);
        rg_session_forget(link, session, RG_CAUSE_SERVER_KEY, err.text);
        return true;
    }
    uint8_t reply[RG_PROOF_SIZE + RG_HELLO_LIMIT];
    rg_cipher_prove(&session->cipher, &application->identity, false, reply);
    memcpy(reply + RG_PROOF_SIZE, application->hello, application->hello_size);
    rg_session_send(link, session, RG_PACKET_PROOF, RG_RELIABLE, reply, RG_PROOF_SIZE + application->hello_size);
    session->state = RG_AWAIT_WELCOME;
    return true;
}

static bool receive_player_proof(RgLink *link, RgSession *session, const uint8_t *proof, size_t size) {
    if (size < RG_PROOF_SIZE || size > RG_PROOF_SIZE + RG_HELLO_LIMIT ||
        !rg_cipher_verify(&session->cipher, proof, false, &session->key))
        return false;
    RgSession *former = NULL;
    uint32_t neighbors = 0, host = session->connection->host;
    RG_EACH (other, link->sessions) {
        if (other->state != RG_SESSION_JOINED) continue;
        if (rg_key_equals(&other->key, &session->key)) former = other;
        else neighbors += host && other->connection->host == host;
    }
    if (!former && link->joined_count >= link->options.max_players) {
        refuse(link, session, RG_CAUSE_FULL, "the server is full, with %u of %u players; try again later",
               link->joined_count, link->options.max_players);
    } else if (neighbors >= link->options.max_per_address) {
        refuse(link, session, RG_CAUSE_FULL, "the server takes %u players from one address; try again later",
               link->options.max_per_address);
    } else {
        if (former) rg_session_close(link, former, RG_CAUSE_REPLACED, "this player has joined again from elsewhere");
        rg_session_send(link, session, RG_PACKET_WELCOME, RG_RELIABLE, "", 0);
        rg_session_join(link, session, proof + RG_PROOF_SIZE, size - RG_PROOF_SIZE);
    }
    return true;
}

bool rg_handshake_receive(RgLink *link, RgSession *session, RgPacketType type, const uint8_t *body, size_t size) {
    switch (session->state) {
    case RG_AWAIT_OFFER: return type == RG_PACKET_OFFER && receive_offer(link, session, body, size);
    case RG_AWAIT_ANSWER: return type == RG_PACKET_ANSWER && receive_answer(session, body, size);
    case RG_AWAIT_PROOF:
        return type == RG_PACKET_PROOF &&
               (link->is_server ? receive_player_proof : receive_server_proof)(link, session, body, size);
    case RG_AWAIT_WELCOME:
        if (type != RG_PACKET_WELCOME || size) return false;
        rg_session_join(link, session, NULL, 0);
        return true;
    default: return false;
    }
}
