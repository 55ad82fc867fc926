#include "net/replication/packets.h"

enum { OWN_PER_METER = 4096, SPEED_PER_UNIT = 512, FASTEST = 1 << 24 };
static const int64_t own_reach = (int64_t)RG_GRID_REACH * (OWN_PER_METER / RG_GRID_PER_METER);

static void put_vector(RgWriter *writer, RgVec3 vector, double per_unit) {
    if (!rg_put_flag(writer, !glms_vec3_eq(vector, 0))) return;
    for (int axis = 0; axis < 3; axis++) rg_put_signed(writer, rg_quantize(vector.raw[axis], per_unit, FASTEST), 6);
}

static RgVec3 get_vector(RgReader *reader, float per_unit) {
    RgVec3 vector = {0};
    if (!rg_get(reader, 1)) return vector;
    for (int axis = 0; axis < 3; axis++) vector.raw[axis] = (float)rg_get_signed(reader, 6, FASTEST) / per_unit;
    return vector;
}

static double put_coordinate(RgWriter *writer, double meters) {
    int64_t whole = rg_quantize(meters, OWN_PER_METER, own_reach);
    rg_put_signed(writer, whole, 24);
    return (double)whole / OWN_PER_METER;
}

static double get_coordinate(RgReader *reader) {
    return (double)rg_get_signed(reader, 24, (uint64_t)own_reach) / OWN_PER_METER;
}

RgGridPoint rg_snapshot_begin(RgWriter *writer, const RgSnapshotHead *head) {
    const RgOwnState *own = &head->own;
    rg_put(writer, RG_PACKET_SNAPSHOT, 8);
    rg_put(writer, head->epoch, 8);
    rg_put(writer, head->update, 32);
    rg_put_number(writer, head->input, 16);
    rg_put_number(writer, own->id, 12);
    RgPoint anchor;
    anchor.x = put_coordinate(writer, own->position.x);
    anchor.y = put_coordinate(writer, own->position.y);
    anchor.z = put_coordinate(writer, own->position.z);
    rg_put_rotation(writer, rg_rotation_pack(own->rotation));
    put_vector(writer, own->linear, SPEED_PER_UNIT);
    put_vector(writer, own->angular, SPEED_PER_UNIT);
    if (rg_put_flag(writer, own->ground)) {
        rg_put(writer, own->ground, 64);
        put_vector(writer, own->footing, OWN_PER_METER);
    }
    return rg_grid_from_point(anchor);
}

static void get_head(RgReader *reader, RgSnapshotHead *head) {
    *head = (RgSnapshotHead){0};
    RgOwnState *own = &head->own;
    reader->failed |= rg_get(reader, 8) != RG_PACKET_SNAPSHOT;
    head->epoch = (uint8_t)rg_get(reader, 8);
    head->update = (uint32_t)rg_get(reader, 32);
    head->input = (uint32_t)rg_get_number(reader, 16, UINT32_MAX);
    own->id = (uint32_t)rg_get_number(reader, 12, UINT32_MAX);
    own->position.x = get_coordinate(reader);
    own->position.y = get_coordinate(reader);
    own->position.z = get_coordinate(reader);
    own->rotation = rg_rotation_unpack(rg_get_rotation(reader));
    own->linear = get_vector(reader, SPEED_PER_UNIT);
    own->angular = get_vector(reader, SPEED_PER_UNIT);
    if (!rg_get(reader, 1)) return;
    own->ground = rg_get(reader, 64);
    own->footing = get_vector(reader, OWN_PER_METER);
}

static bool has_text(RgOriginKind kind) {
    return kind == RG_ORIGIN_FILE || kind == RG_ORIGIN_EMPTY;
}

static void put_origin(RgWriter *writer, const RgOrigin *origin, RgOrigin *last) {
    bool same = origin->kind == last->kind && origin->item == last->item && origin->check == last->check &&
                rg_blob_equals(origin->text, last->text);
    *last = *origin;
    if (rg_put_flag(writer, same)) return;
    rg_put(writer, origin->kind, 3);
    rg_put_number(writer, origin->item, 4);
    if (has_text(origin->kind)) rg_put_blob(writer, origin->text);
    else rg_put(writer, origin->check, 32);
}

static void get_origin(RgReader *reader, RgOrigin *last) {
    if (rg_get(reader, 1)) return;
    *last = (RgOrigin){.kind = (RgOriginKind)rg_get(reader, 3)};
    reader->failed |= last->kind >= RG_ORIGIN_COUNT;
    last->item = (uint32_t)rg_get_number(reader, 4, INT32_MAX);
    if (has_text(last->kind)) last->text = rg_get_blob(reader, RG_LONGEST_ORIGIN_TEXT);
    else last->check = (uint32_t)rg_get(reader, 32);
}

// A step from a baseline is short, and things climb less than they travel.
static unsigned offset_order(const RgRecord *record, int axis) {
    return (record->baseline_age ? 7 : 14) - (axis == 1 ? 4 : 0);
}

static void put_pose(RgWriter *writer, const RgRecord *record) {
    rg_put_number(writer, record->baseline_age, 3);
    for (int axis = 0; axis < 3; axis++) rg_put_signed(writer, record->offset[axis], offset_order(record, axis));
    if (rg_put_flag(writer, record->turned)) rg_put_rotation(writer, record->rotation);
    if (!rg_put_flag(writer, record->jumped || record->rest_age)) return;
    rg_put_flag(writer, record->jumped);
    rg_put_number(writer, record->rest_age, 2);
}

static void get_pose(RgReader *reader, RgRecord *record, uint32_t update) {
    record->baseline_age = (uint32_t)rg_get_number(reader, 3, update);
    for (int axis = 0; axis < 3; axis++)
        record->offset[axis] = rg_get_signed(reader, offset_order(record, axis), 2 * (uint64_t)RG_GRID_REACH);
    record->turned = rg_get(reader, 1);
    if (record->turned) record->rotation = rg_get_rotation(reader);
    if (!rg_get(reader, 1)) return;
    record->jumped = rg_get(reader, 1);
    record->rest_age = (uint32_t)rg_get_number(reader, 2, update);
}

void rg_snapshot_add(RgWriter *writer, const RgRecord *record, RgOrigin *last_origin) {
    rg_put_flag(writer, true);
    rg_put_number(writer, record->handle, 7);
    // Most records are a pose alone.
    if (rg_put_flag(writer, record->leaves || record->id || record->share_count || !record->posed)) {
        if (rg_put_flag(writer, record->leaves)) {
            rg_put_flag(writer, record->destroyed);
            return;
        }
        if (rg_put_flag(writer, record->id)) {
            rg_put_number(writer, record->id, 12);
            put_origin(writer, &record->origin, last_origin);
        }
        rg_put_number(writer, record->share_count, 1);
        for (uint32_t i = 0; i < record->share_count; i++) {
            uint16_t key = record->shares[i].key;
            rg_put(writer, key, rg_put_flag(writer, key >= RG_FIRST_FIELD_KEY) ? 16 : 5);
            rg_put_blob(writer, record->shares[i].value);
        }
        rg_put_flag(writer, record->posed);
    }
    if (record->posed) put_pose(writer, record);
}

void rg_snapshot_end(RgWriter *writer) {
    rg_put_flag(writer, false);
}

static void get_record(RgReader *reader, RgSnapshot *snapshot, RgRecord *record, RgOrigin *last_origin) {
    *record = (RgRecord){.handle = (uint32_t)rg_get_number(reader, 7, RG_MOST_KNOWN - 1), .posed = true};
    if (rg_get(reader, 1)) {
        record->leaves = rg_get(reader, 1);
        if (record->leaves) {
            record->destroyed = rg_get(reader, 1);
            record->posed = false;
            return;
        }
        if (rg_get(reader, 1)) {
            record->id = (uint32_t)rg_get_number(reader, 12, UINT32_MAX);
            get_origin(reader, last_origin);
            record->origin = *last_origin;
        }
        record->share_count = (uint32_t)rg_get_number(reader, 1, RG_MOST_SHARE_CHANGES - snapshot->share_count);
        record->shares = snapshot->shares + snapshot->share_count;
        for (uint32_t i = 0; i < record->share_count; i++) {
            RgShareChange *share = &snapshot->shares[snapshot->share_count++];
            share->key = (uint16_t)rg_get(reader, rg_get(reader, 1) ? 16 : 5);
            share->value = rg_get_blob(reader, RG_MOST_SHARED_BYTES);
        }
        record->posed = rg_get(reader, 1);
        reader->failed |= record->id && !record->posed;
    }
    if (record->posed) get_pose(reader, record, snapshot->head.update);
}

bool rg_snapshot_decode(RgBlob blob, RgSnapshot *snapshot) {
    RgReader reader = {blob.bytes, blob.size};
    RgOrigin last_origin = {0};
    get_head(&reader, &snapshot->head);
    snapshot->record_count = snapshot->share_count = 0;
    while (rg_get(&reader, 1)) {
        if (snapshot->record_count == RG_MOST_RECORDS) return false;
        get_record(&reader, snapshot, &snapshot->records[snapshot->record_count++], &last_origin);
    }
    return rg_reader_is_done(&reader) && snapshot->head.update;
}
