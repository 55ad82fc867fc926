#include "net/replication/guest.h"

enum { EAGER_STEPS = 5, MOST_SHARES = 256 };
static const double farthest_slip = 30; // Steps. Past it the clock is set, and not steered.

static void free_replica(RgReplica *replica) {
    rg_shares_free(&replica->shares);
    free((void *)replica->origin.text.bytes);
    free(replica->track);
    free(replica->shown);
    free(replica);
}

static void forget_replicas(RgGuest *guest) {
    RG_EACH (replica, guest->replicas) free_replica(*replica);
    RG_EACH (replica, guest->by_handle) *replica = NULL;
    guest->replicas.count = 0;
    rg_map_clear(&guest->by_id);
}

void rg_guest_free(RgGuest *guest) {
    forget_replicas(guest);
    free(guest->replicas.items);
    free(guest->by_handle.items);
    rg_map_free(&guest->by_id);
}

void rg_guest_drop(RgGuest *guest, uint32_t index) {
    RgReplica *replica = guest->replicas.items[index];
    if (rg_map_get_pointer(&guest->by_id, replica->id) == replica) rg_map_remove(&guest->by_id, replica->id);
    free_replica(replica);
    RG_SWAP_REMOVE(guest->replicas, index);
}

bool rg_guest_take_level(RgGuest *guest, RgBlob packet) {
    RgLevelNotice level;
    if (!rg_level_notice_decode(packet, &level)) return false;
    forget_replicas(guest);
    guest->level = level;
    guest->head = (RgSnapshotHead){0};
    guest->also_heard = 0;
    guest->clock = level.step;
    guest->first_input = guest->input + 1;
    return true;
}

static RgReplica *add_replica(RgGuest *guest, const RgRecord *record) {
    RgReplica *replica = RG_NEW(RgReplica, 1), *earlier = rg_map_get_pointer(&guest->by_id, record->id);
    if (earlier) earlier->left = 0;
    RgBlob text = record->origin.text;
    replica->id = record->id;
    replica->origin = record->origin;
    replica->origin.text.bytes = RG_NEW(uint8_t, text.size + 1); // It ends with a zero.
    if (text.size) memcpy((void *)replica->origin.text.bytes, text.bytes, text.size);
    replica->track = guest->keeps_tracks ? RG_NEW(RgTrack, 1) : NULL;
    RG_PUSH(guest->replicas, replica);
    rg_map_set_pointer(&guest->by_id, record->id, replica);
    return replica;
}

static bool take_pose(const RgGuest *guest, RgReplica *replica, const RgRecord *record, const RgSnapshotHead *head) {
    RgBaseline now = {.place = rg_grid_from_point(head->own.position)};
    for (int i = 0; i < RG_BASELINES && record->baseline_age; i++)
        if (replica->baselines[i].update == head->update - record->baseline_age) now = replica->baselines[i];
    if (record->baseline_age && !now.update) return false;
    if (replica->baseline_count &&
        replica->baselines[(replica->baseline_count - 1) % RG_BASELINES].update == head->update)
        return false;
    now.update = head->update;
    if (record->turned) now.rotation = record->rotation;
    for (int axis = 0; axis < 3; axis++) {
        int64_t at = now.place.at[axis] + record->offset[axis];
        if (llabs(at) > RG_GRID_REACH) return false;
        now.place.at[axis] = (int32_t)at;
    }
    RgBaseline before = replica->baselines[(replica->baseline_count + RG_BASELINES - 1) % RG_BASELINES];
    replica->baselines[replica->baseline_count++ % RG_BASELINES] = now;
    if (!replica->track) return true;
    // A jump is told until that is acknowledged, and by then the object is going its way again.
    bool told_before =
        replica->track->end && replica->track->samples[(replica->track->end - 1) % RG_TRACK_SAMPLES].echo;
    bool jumped = record->jumped && (!told_before || rg_grid_distance2(before.place, now.place) > 16);
    uint32_t interval = guest->level.interval;
    RgTrackSample sample = {(double)head->update * interval, rg_grid_to_point(now.place),
                            rg_rotation_unpack(now.rotation), .jumped = jumped, .echo = record->jumped};
    rg_track_add(replica->track, sample, record->rest_age ? (double)(head->update - record->rest_age) * interval : 0,
                 interval);
    return true;
}

static bool take_record(RgGuest *guest, const RgRecord *record, const RgSnapshotHead *head) {
    if (record->handle >= guest->by_handle.count) RG_RESIZE(guest->by_handle, record->handle + 1);
    RgReplica *replica = guest->by_handle.items[record->handle];
    if (replica && (record->leaves || (record->id && record->id != replica->id))) {
        replica->leaving = true;
        replica->destroyed = record->destroyed;
        replica->left = record->leaves ? head->update : 0;
        replica = NULL;
    }
    if (!replica && record->id) {
        if (record->baseline_age) return false;
        replica = add_replica(guest, record);
    }
    guest->by_handle.items[record->handle] = replica;
    if (!replica) return true;
    for (uint32_t i = 0; i < record->share_count && replica->shares.count < MOST_SHARES; i++) {
        RgShare *share = rg_shares_set(&replica->shares, record->shares[i].key, record->shares[i].value);
        if (share && !share->changed) share->changed = head->update;
        replica->has_news |= share != NULL;
    }
    return !record->posed || take_pose(guest, replica, record, head);
}

static void steer_clock(RgGuest *guest, uint32_t update) {
    double slip = (double)update * guest->level.interval - guest->clock;
    if (!guest->head.update || fabs(slip) > farthest_slip) {
        guest->clock += slip;
        return;
    }
    double gain = fmin(guest->level.interval / 40.0, 0.5);
    guest->clock += slip * gain;
    guest->jitter += (fabs(slip) - guest->jitter) * gain;
}

bool rg_guest_take_snapshot(RgGuest *guest, RgBlob packet, RgSnapshot *scratch) {
    if (!rg_snapshot_decode(packet, scratch)) return false;
    const RgSnapshotHead *head = &scratch->head;
    // A late one is as good as lost, and is not acknowledged.
    if (!guest->level.player || head->epoch != guest->level.epoch || head->update <= guest->head.update) return true;
    for (uint32_t i = 0; i < scratch->record_count; i++)
        if (!take_record(guest, &scratch->records[i], head)) return false;
    uint32_t passed = head->update - guest->head.update;
    guest->also_heard =
        guest->head.update && passed <= 32 ? (uint32_t)(((uint64_t)guest->also_heard << 1 | 1) << (passed - 1)) : 0;
    steer_clock(guest, head->update);
    guest->head = *head;
    guest->snapshots++;
    return true;
}

// Two updates, so that one may be lost.
double rg_guest_shown_step(const RgGuest *guest) {
    return guest->clock - 2.0 * guest->level.interval - 1 - 2 * guest->jitter;
}

void rg_guest_step(RgGuest *guest, const RgControls *controls) {
    RgControls *kept = &guest->recent[++guest->input % RG_INPUTS_A_PACKET];
    *kept = *controls;
    kept->seen_step = (uint32_t)fmin(fmax(round(rg_guest_shown_step(guest)), 0), UINT32_MAX);
    guest->clock++;

    // Every other step is enough while the server's guess would be right.
    const RgInput *input = &controls->input;
    if (rg_buttons_meet(&input->pressed, &input->pressed) || rg_buttons_meet(&input->released, &input->released))
        guest->eager_steps = EAGER_STEPS;
    if (guest->eager_steps) guest->eager_steps--;
    else if (guest->input % RG_STEPS_BETWEEN_INPUTS) return;

    uint32_t in_level = guest->input + 1 - guest->first_input;
    RgInputPacket packet = {guest->level.epoch, guest->head.update, guest->also_heard,
                            .count = in_level < RG_INPUTS_A_PACKET ? in_level : RG_INPUTS_A_PACKET};
    packet.first = guest->input + 1 - packet.count;
    for (uint32_t i = 0; i < packet.count; i++)
        packet.controls[i] = guest->recent[(packet.first + i) % RG_INPUTS_A_PACKET];
    uint8_t bytes[RG_UNRELIABLE_LIMIT];
    RgWriter writer = {bytes, sizeof bytes};
    rg_input_packet_encode(&writer, &packet);
    if (!writer.overflowed) rg_link_send(guest->link, guest->peer, RG_UNRELIABLE, bytes, rg_writer_size(&writer));
}
