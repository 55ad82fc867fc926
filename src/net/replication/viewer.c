#include "net/replication/viewer.h"

#include "net/replication/track.h"

enum { REMEMBERED_PACKETS = 64, OLDEST_BASELINE = 240, LONGEST_WAIT = 300 }; // In updates.

static const float leaving_stretch = 1.1F; // Of the range, so that what stands on the edge does not flicker.
static const float nearby = 6;             // Meters. What is much nearer than this all counts the same.

// Poses and shares go apart, since the one changes all the time and the other is larger. Each time is an update.
typedef struct {
    uint32_t sent, acknowledged;
} Stream;

typedef struct {
    uint32_t id; // 0 is a free handle.
    uint32_t index;
    Stream pose, shares; // The client has the object once it has acknowledged any shares.
    uint32_t since;      // When it came into range, or began to leave.
    bool leaving, destroyed;
    uint8_t poses_sent, baseline_serial;
    float gap;
    RgGridPoint baseline;
} Known;

typedef struct {
    uint16_t handle;
    uint8_t serial;
    bool posed : 1, shared : 1, left : 1;
    RgGridPoint place;
} Told;

typedef struct {
    uint32_t update; // 0 once it is acknowledged.
    RG_ARRAY(Told) told;
} Packet;

typedef struct {
    float urgency;
    uint32_t handle;
} Candidate;

struct RgViewer {
    uint32_t player;
    RG_ARRAY(Known) known; // By handle.
    RgIndices free, found;
    RG_ARRAY(Candidate) heap;
    Packet packets[REMEMBERED_PACKETS];
    uint32_t heard;
    RgGridPoint center, searched_at;
    bool searched;
};

RgViewer *rg_viewer_create(uint32_t player) {
    RgViewer *viewer = RG_NEW(RgViewer, 1);
    viewer->player = player;
    return viewer;
}

void rg_viewer_destroy(RgViewer *viewer, RgEntities *entities) {
    if (!viewer) return;
    RG_EACH (known, viewer->known)
        if (known->id && !known->leaving && entities->pulses.items[known->index].id == known->id)
            entities->list.items[known->index].watchers--;
    for (int i = 0; i < REMEMBERED_PACKETS; i++) free(viewer->packets[i].told.items);
    free(viewer->known.items);
    free(viewer->free.items);
    free(viewer->found.items);
    free(viewer->heap.items);
    free(viewer);
}

static void learn(RgViewer *viewer, RgEntities *entities, uint32_t index) {
    if (entities->marks.items[index] == entities->last_mark) return;
    if (!viewer->free.count && viewer->known.count == RG_MOST_KNOWN) return;
    entities->marks.items[index] = entities->last_mark;
    uint32_t handle = viewer->free.count ? viewer->free.items[--viewer->free.count] : viewer->known.count;
    if (handle == viewer->known.count) RG_RESIZE(viewer->known, handle + 1);
    viewer->known.items[handle] = (Known){entities->pulses.items[index].id, index, .since = entities->update, .gap = 1};
    entities->list.items[index].watchers++;
}

static void release(RgViewer *viewer, Known *known) {
    *known = (Known){0};
    RG_PUSH(viewer->free, (uint32_t)(known - viewer->known.items));
}

static void begin_leaving(RgViewer *viewer, const RgEntities *entities, Known *known) {
    bool destroyed = entities->pulses.items[known->index].id != known->id;
    if (!destroyed) entities->list.items[known->index].watchers--;
    if (!known->shares.sent) release(viewer, known);
    else *known = (Known){known->id, known->index, .since = entities->update, .leaving = true, .destroyed = destroyed};
}

void rg_viewer_look(RgViewer *viewer, RgEntities *entities, RgPoint center, uint32_t period) {
    viewer->center = rg_grid_from_point(center);
    entities->last_mark++;
    float slack = entities->range * (leaving_stretch - 1);
    if (viewer->searched && (entities->update + viewer->player) % period &&
        rg_grid_distance2(viewer->center, viewer->searched_at) < slack * slack) {
        RG_EACH (index, entities->fresh)
            if (rg_pulse_reaches(&entities->pulses.items[*index], viewer->center, 1)) learn(viewer, entities, *index);
        return;
    }
    viewer->searched = true;
    viewer->searched_at = viewer->center;
    RG_EACH (known, viewer->known) {
        const RgPulse *pulse = &entities->pulses.items[known->index];
        if (!known->id || pulse->id != known->id) continue;
        entities->marks.items[known->index] = entities->last_mark;
        if (!known->leaving && !rg_pulse_reaches(pulse, viewer->center, leaving_stretch))
            begin_leaving(viewer, entities, known);
    }
    viewer->found.count = 0;
    rg_entities_near(entities, viewer->center, &viewer->found);
    RG_EACH (index, viewer->found) learn(viewer, entities, *index);
}

// What was sent before `overdue` and is not acknowledged was lost.
static bool is_due(Stream stream, uint32_t changed, uint32_t overdue) {
    return changed > stream.acknowledged && (changed > stream.sent || stream.sent < overdue);
}

static void sink(Candidate *heap, uint32_t count, uint32_t at) {
    Candidate sinking = heap[at];
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1].urgency > heap[child].urgency;
        if (heap[child].urgency <= sinking.urgency) break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

// When bytes are short, an object is reported at intervals that are in proportion to this.
static float remoteness(float distance) {
    return (distance + nearby) * sqrtf(distance + nearby);
}

static void list_candidates(RgViewer *viewer, const RgEntities *entities, uint32_t own, uint32_t overdue) {
    RG_RESERVE(viewer->heap, viewer->known.count);
    uint32_t count = 0;
    for (uint32_t handle = 0; handle < viewer->known.count; handle++) {
        Known *known = &viewer->known.items[handle];
        const RgPulse *pulse = &entities->pulses.items[known->index];
        if (known->id && !known->leaving && (pulse->id != known->id || pulse->range == 0))
            begin_leaving(viewer, entities, known);
        if (!known->id) continue;
        float urgency = 1e6F;
        if (known->leaving) {
            if (known->shares.sent && known->shares.sent >= overdue) continue;
        } else {
            bool shares = is_due(known->shares, pulse->changed, overdue);
            if (!shares && (known->id == own || !is_due(known->pose, pulse->moved, overdue))) continue;
            uint32_t last = known->pose.sent > known->shares.sent ? known->pose.sent : known->shares.sent;
            uint32_t waited = last ? entities->update - last : entities->update - known->since + 8;
            // Something with a long range matters from afar.
            float distance = sqrtf(rg_grid_distance2(pulse->place, viewer->center));
            if (pulse->range > entities->range) distance *= entities->range / pulse->range;
            urgency =
                known->id == own ? 2e6F : (float)(waited < LONGEST_WAIT ? waited : LONGEST_WAIT) / remoteness(distance);
        }
        viewer->heap.items[count++] = (Candidate){urgency, handle};
    }
    viewer->heap.count = count;
    for (uint32_t at = count / 2; at--;) sink(viewer->heap.items, count, at);
}

static void describe_pose(const RgEntities *entities, const Known *known, RgGridPoint anchor, RgRecord *record) {
    const RgEntity *entity = &entities->list.items[known->index];
    uint32_t heard = known->pose.acknowledged;
    bool relative = heard && entities->update - heard < OLDEST_BASELINE &&
                    (uint8_t)(known->poses_sent - known->baseline_serial) < RG_BASELINES;
    RgGridPoint from = relative ? known->baseline : anchor, to = entities->pulses.items[known->index].place;
    for (int axis = 0; axis < 3; axis++) record->offset[axis] = (int64_t)to.at[axis] - from.at[axis];
    record->posed = true;
    record->baseline_age = relative ? entities->update - heard : 0;
    record->turned = !relative || entity->turned > heard;
    record->rotation = entity->rotation;
    record->jumped = entity->jumped > heard && (entity->jumped > known->pose.sent || heard);
    record->rest_age = entity->rested > heard && heard ? entities->update - entity->rested : 0;
}

static void describe_shares(const RgViewer *viewer, const RgEntities *entities, const Known *known, RgRecord *record,
                            RgShareChange *changes) {
    const RgEntity *entity = &entities->list.items[known->index];
    record->shares = changes;
    RG_EACH (share, entity->shares)
        if (share->changed > known->shares.acknowledged && (!share->private || entity->owner == viewer->player))
            changes[record->share_count++] = (RgShareChange){share->key, rg_share_value(share)};
    if (known->shares.acknowledged) return;
    record->id = known->id;
    record->origin = entity->origin;
}

static void note_sent(const RgEntities *entities, Known *known, const RgRecord *record, bool shared, Packet *packet) {
    // A client drops the pose of an object that it has not been given, so that one can be no baseline.
    Told told = {(uint16_t)record->handle, .posed = record->posed && (record->id || known->shares.acknowledged),
                 .shared = shared, .left = record->leaves, .place = entities->pulses.items[known->index].place};
    if (record->posed) {
        uint32_t rested = entities->list.items[known->index].rested;
        if (known->pose.sent)
            known->gap = rg_track_next_gap(known->gap,
                                           entities->update - (rested > known->pose.sent ? rested : known->pose.sent));
        known->pose.sent = entities->update;
        told.serial = ++known->poses_sent;
    }
    if (shared || record->leaves) known->shares.sent = entities->update;
    RG_PUSH(packet->told, told);
}

void rg_viewer_write(RgViewer *viewer, const RgEntities *entities, const RgSnapshotHead *head, RgWriter *writer,
                     size_t budget) {
    Packet *packet = &viewer->packets[entities->update % REMEMBERED_PACKETS];
    packet->update = entities->update;
    packet->told.count = 0;
    uint32_t overdue = viewer->heard + 1, shares_told = 0;
    if (entities->update > overdue + REMEMBERED_PACKETS) overdue = entities->update - REMEMBERED_PACKETS;
    list_candidates(viewer, entities, head->own.id, overdue);
    RgGridPoint anchor = rg_snapshot_begin(writer, head);
    RgOrigin last_origin = {0};
    RgShareChange changes[RG_MOST_SHARED_BYTES / 4];
    writer->capacity--; // For the end.
    while (viewer->heap.count && rg_writer_size(writer) < budget && packet->told.count < RG_MOST_RECORDS) {
        RgRecord record = {.handle = viewer->heap.items[0].handle};
        viewer->heap.items[0] = viewer->heap.items[--viewer->heap.count];
        sink(viewer->heap.items, viewer->heap.count, 0);
        Known *known = &viewer->known.items[record.handle];
        const RgPulse *pulse = &entities->pulses.items[known->index];
        record.leaves = known->leaving;
        record.destroyed = known->destroyed;
        bool shared = !known->leaving && is_due(known->shares, pulse->changed, overdue);
        if (shared) describe_shares(viewer, entities, known, &record, changes);
        if (record.id || (!known->leaving && known->id != head->own.id && pulse->moved > known->pose.acknowledged))
            describe_pose(entities, known, anchor, &record);
        size_t mark = writer->bits;
        rg_snapshot_add(writer, &record, &last_origin);
        shares_told += record.share_count;
        if (writer->overflowed || shares_told > RG_MOST_SHARE_CHANGES) {
            writer->bits = mark;
            writer->overflowed = false;
            break;
        }
        note_sent(entities, known, &record, shared, packet);
    }
    writer->capacity++;
    rg_snapshot_end(writer);
}

static void acknowledge(RgViewer *viewer, uint32_t update) {
    Packet *packet = &viewer->packets[update % REMEMBERED_PACKETS];
    if (!update || packet->update != update) return;
    packet->update = 0;
    RG_EACH (told, packet->told) {
        Known *known = &viewer->known.items[told->handle];
        if (!known->id || update < known->since || told->left != known->leaving) continue;
        if (told->left) release(viewer, known);
        if (told->shared && update > known->shares.acknowledged) known->shares.acknowledged = update;
        if (!told->posed || update <= known->pose.acknowledged) continue;
        known->pose.acknowledged = update;
        known->baseline = told->place;
        known->baseline_serial = told->serial;
    }
}

void rg_viewer_acknowledge(RgViewer *viewer, const RgEntities *entities, uint32_t heard, uint32_t also_heard) {
    if (heard >= entities->update || heard <= viewer->heard) return;
    uint32_t news = heard - viewer->heard;
    viewer->heard = heard;
    for (uint32_t age = news - 1 < 32 ? news - 1 : 32; age; age--)
        if (also_heard >> (age - 1) & 1) acknowledge(viewer, heard - age);
    acknowledge(viewer, heard);
}

float rg_viewer_gap(const RgViewer *viewer, uint32_t id) {
    RG_EACH (known, viewer->known)
        if (known->id == id && !known->leaving) return known->gap;
    return 0;
}
