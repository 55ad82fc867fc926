#include "net/replication/packets.h"
#include "net/replication/values.h"

void rg_level_notice_encode(RgWriter *writer, const RgLevelNotice *notice) {
    rg_put(writer, RG_PACKET_LEVEL, 8);
    rg_put(writer, notice->epoch, 8);
    rg_put(writer, notice->player, 32);
    rg_put(writer, notice->interval, 8);
    rg_put(writer, notice->step, 32);
    rg_put(writer, notice->start_step, 32);
    rg_put(writer, notice->seed, 64);
    rg_put_blob(writer, rg_blob_of_text(notice->name));
}

bool rg_level_notice_decode(RgBlob blob, RgLevelNotice *notice) {
    RgReader reader = {blob.bytes, blob.size};
    if (rg_get(&reader, 8) != RG_PACKET_LEVEL) return false;
    notice->epoch = (uint8_t)rg_get(&reader, 8);
    notice->player = (uint32_t)rg_get(&reader, 32);
    notice->interval = (uint32_t)rg_get(&reader, 8);
    notice->step = (uint32_t)rg_get(&reader, 32);
    notice->start_step = (uint32_t)rg_get(&reader, 32);
    notice->seed = rg_get(&reader, 64);
    rg_wire_clean_text(notice->name, sizeof notice->name, rg_get_blob(&reader, sizeof notice->name - 1));
    return rg_reader_is_done(&reader) && notice->player && notice->interval;
}

void rg_roster_entry_encode(RgWriter *writer, const RgRosterEntry *entry) {
    rg_put_number(writer, entry->player, 10);
    rg_put_flag(writer, entry->left);
    rg_put_blob(writer, rg_blob_of_text(entry->left ? "" : entry->name));
}

bool rg_roster_entry_decode(RgReader *reader, RgRosterEntry *entry) {
    entry->player = (uint32_t)rg_get_number(reader, 10, UINT32_MAX);
    entry->left = rg_get(reader, 1);
    rg_wire_clean_text(entry->name, sizeof entry->name, rg_get_blob(reader, sizeof entry->name - 1));
    return !reader->failed && entry->player;
}

void rg_message_encode(RgWriter *writer, const RgMessage *message) {
    rg_put(writer, RG_PACKET_MESSAGE, 8);
    rg_put(writer, message->epoch, 8);
    if (rg_put_flag(writer, message->address > UINT32_MAX)) rg_put(writer, message->address, 64);
    else rg_put_number(writer, message->address, 12);
    rg_put(writer, message->name, 32);
    rg_put_blob(writer, message->values);
}

bool rg_message_decode(RgBlob blob, bool from_client, RgMessage *message) {
    RgReader reader = {blob.bytes, blob.size};
    if (rg_get(&reader, 8) != RG_PACKET_MESSAGE) return false;
    message->epoch = (uint8_t)rg_get(&reader, 8);
    message->address = rg_get(&reader, 1) ? rg_get(&reader, 64) : rg_get_number(&reader, 12, UINT32_MAX);
    message->name = (uint32_t)rg_get(&reader, 32);
    message->values = rg_get_blob(&reader, from_client ? RG_LONGEST_REQUEST : RG_LONGEST_EVENT);
    return rg_reader_is_done(&reader) && (from_client ? rg_wire_is_request : rg_wire_is_value)(message->values);
}
