#include "game/network/appearance.h"

#include "game/network/common.h"
#include "net/replication/values.h"
#include "script/script.h"
#include "world/object.h"
#include "world/transform.h"

enum { BLEND_LEVELS = 63, SPEED_PER_UNIT = 32, WEIGHT_LEVELS = 31, LONGEST_NAME = 100 };

static RgAnimator *own_animator(const RgWorld *world, RgObjectId id) {
    RgAnimator *animator = rg_animator_find(world, id);
    RgObjectId at = animator ? rg_animator_root(animator) : (RgObjectId){0};
    while (at.generation && !rg_object_same(at, id)) at = rg_object_parent(world, at);
    return at.generation ? animator : NULL;
}

static void put_triple(RgWriter *writer, RgVec3 triple, float usual) {
    if (!rg_put_flag(writer, !glms_vec3_eq(triple, usual))) return;
    int count = rg_put_flag(writer, glms_vec3_eq_all(triple)) ? 1 : 3;
    for (int i = 0; i < count; i++) rg_put_float(writer, triple.raw[i]);
}

static RgVec3 get_triple(RgReader *reader, float usual) {
    if (!rg_get(reader, 1)) return glms_vec3_broadcast(usual);
    if (rg_get(reader, 1)) return glms_vec3_broadcast(rg_get_float(reader));
    RgVec3 triple;
    for (int i = 0; i < 3; i++) triple.raw[i] = rg_get_float(reader);
    return triple;
}

// Whether its parent here is the one that it has on a client. If not, it stands alone there.
static bool is_at_home(const RgWorld *world, const RgEntity *entity) {
    const RgObject *object = rg_object_get(world, entity->object);
    if (!rg_object_key(object)) return entity->origin.kind == RG_ORIGIN_PART;
    return rg_object_same(rg_object_parent(world, object->id), rg_authored_parent(object));
}

static void show_home(RgWorld *world, RgObjectId id, bool at_home) {
    const RgObject *object = rg_object_get(world, id);
    if (!rg_object_key(object)) return;
    RgObjectId parent = rg_object_parent(world, id), home = rg_authored_parent(object);
    if (!rg_object_exists(world, home)) return;
    if (at_home ? !parent.generation : rg_object_same(parent, home))
        rg_object_set_parent(world, id, at_home ? home : (RgObjectId){0}, true, &(RgError){0});
}

static void put_look(RgWriter *writer, const RgWorld *world, const RgEntity *entity) {
    const RgObject *object = rg_object_get(world, entity->object);
    rg_put_flag(writer, object->settings.visible);
    bool at_home = rg_put_flag(writer, is_at_home(world, entity));
    put_triple(writer, (at_home ? rg_transform_local : rg_transform_pose)(world, object->id).scale, 1);
    put_triple(writer, object->settings.tint, 1);
    put_triple(writer, object->settings.outline, -1);
    rg_put_blob(writer, rg_blob_of_text(object->settings.variant));
}

static void show_look(RgWorld *world, RgObjectId id, RgReader *reader) {
    bool visible = rg_get(reader, 1);
    bool at_home = rg_get(reader, 1);
    RgVec3 scale = glms_vec3_clamp(get_triple(reader, 1), -1e6F, 1e6F);
    RgVec3 tint = get_triple(reader, 1), outline = get_triple(reader, -1);
    char variant[LONGEST_NAME];
    rg_wire_clean_text(variant, sizeof variant, rg_get_blob(reader, reader->size));
    if (reader->failed) return;
    show_home(world, id, at_home);
    RgPose pose = rg_transform_local(world, id);
    if (!at_home && rg_object_parent(world, id).generation) rg_transform_set_scale(world, id, scale);
    else if (!glms_vec3_eqv(pose.scale, scale))
        rg_transform_set_local(world, id, &(RgPose){pose.position, pose.rotation, scale});
    RgObjectSettings *settings = &rg_object_edit(world, id, RG_CHANGE_LOOK)->settings;
    settings->visible = visible;
    settings->tint = tint;
    settings->outline = outline;
    if (strcmp(settings->variant, variant) == 0) return;
    json_t *text = json_string(variant);
    rg_object_set_prop(world, id, "variant", text, &(RgError){0});
    json_decref(text);
}

static void put_rig(RgWriter *writer, const RgAnimator *animator, uint32_t layers) {
    for (uint32_t clip = 0; clip < rg_animator_clip_count(animator); clip++) {
        int32_t source = rg_animator_cut_source(animator, clip);
        if (source < 0) continue;
        RgClipSpan span = rg_animator_clip(animator, clip);
        rg_put_flag(writer, true);
        rg_put_number(writer, (uint32_t)source, 2);
        rg_put_float(writer, span.start);
        rg_put_float(writer, span.end);
        rg_put_blob(writer, rg_blob_of_text(span.name));
    }
    rg_put_flag(writer, false);
    rg_put_number(writer, (uint32_t)(rg_animator_travel_bone(animator) + 1), 0);
    rg_put_number(writer, layers - 1, 0);
    for (uint32_t layer = 0; layer < layers; layer++) {
        const bool *masked = rg_layer_masked_bones(animator, layer);
        if (!rg_put_flag(writer, masked)) continue;
        for (uint32_t bone = 0; bone < rg_animator_bone_count(animator); bone++) rg_put_flag(writer, masked[bone]);
    }
}

static void show_rig(RgAnimator *animator, RgReader *reader) {
    RgError err;
    while (rg_get(reader, 1)) {
        char name[LONGEST_NAME];
        uint32_t source = (uint32_t)rg_get_number(reader, 2, UINT16_MAX);
        RgClipSpan span = {name, rg_get_float(reader)};
        span.end = rg_get_float(reader);
        rg_wire_clean_text(name, sizeof name, rg_get_blob(reader, reader->size));
        if (!reader->failed && source < rg_animator_clip_count(animator)) rg_animator_cut(animator, source, span, &err);
    }
    int32_t travel = (int32_t)rg_get_number(reader, 0, rg_animator_bone_count(animator)) - 1;
    if (travel >= 0) rg_animator_start_root_motion(animator, travel, &err);
    else rg_animator_stop_root_motion(animator);
    uint32_t layers = (uint32_t)rg_get_number(reader, 0, RG_SHARED_LAYERS - 1) + 1;
    for (uint32_t layer = 0; layer < layers; layer++) {
        if (layer == rg_animator_layer_count(animator)) rg_animator_add_layer(animator);
        if (!rg_get(reader, 1)) continue;
        rg_layer_mask(animator, layer, -1, true);
        bool *masked = rg_layer_masked_bones(animator, layer);
        for (uint32_t bone = 0; bone < rg_animator_bone_count(animator); bone++) masked[bone] = rg_get(reader, 1);
    }
}

static void put_play(RgWriter *writer, const RgLastPlay *last, uint32_t step) {
    const RgPlay *play = &last->play;
    rg_put_number(writer, last->serial, 4);
    rg_put_number(writer, (uint64_t)fmax(step - round(last->age / RG_STEP_SECONDS), 0), 16);
    rg_put_number(writer, (uint64_t)rg_quantize(fmaxf(play->fade, 0), 100, 100000), 4);
    rg_put_flag(writer, play->once);
    rg_put_flag(writer, play->fades_out);
    rg_put_number(writer, play->clip_count, 1);
    for (uint32_t i = 0; i < play->clip_count; i++) {
        rg_put_number(writer, play->clips[i], 2);
        // Only their spacing matters, so they go as shares of the whole.
        if (i && i + 1 < play->clip_count)
            rg_put(writer,
                   (uint64_t)rg_quantize((play->marks[i] - play->marks[0]) /
                                             (play->marks[play->clip_count - 1] - play->marks[0]),
                                         BLEND_LEVELS, BLEND_LEVELS),
                   6);
    }
}

static void put_dial(RgWriter *writer, const RgPlay *play, double speed, float weight) {
    float span = play->clip_count > 1 ? play->marks[play->clip_count - 1] - play->marks[0] : 0;
    rg_put(writer, span > 0 ? (uint64_t)lroundf(glm_clamp_zo((play->value - play->marks[0]) / span) * BLEND_LEVELS) : 0,
           6);
    if (rg_put_flag(writer, speed != 1)) rg_put_signed(writer, rg_quantize(speed, SPEED_PER_UNIT, INT16_MAX), 6);
    if (rg_put_flag(writer, weight != 1)) rg_put(writer, (uint64_t)lroundf(glm_clamp_zo(weight) * WEIGHT_LEVELS), 5);
}

static bool get_play(RgReader *reader, const RgAnimator *animator, RgLastPlay *last, double step) {
    RgPlay *play = &last->play;
    last->serial = (uint32_t)rg_get_number(reader, 4, UINT32_MAX);
    last->age = (step - (double)rg_get_number(reader, 16, UINT32_MAX)) * RG_STEP_SECONDS;
    play->fade = (float)rg_get_number(reader, 4, 100000) / 100;
    play->once = rg_get(reader, 1);
    play->fades_out = rg_get(reader, 1);
    play->clip_count = (uint32_t)rg_get_number(reader, 1, RG_MAX_BLENDED_CLIPS);
    for (uint32_t i = 0; i < play->clip_count; i++) {
        play->clips[i] = (uint32_t)rg_get_number(reader, 2, UINT16_MAX);
        reader->failed |= play->clips[i] >= rg_animator_clip_count(animator);
        if (i)
            play->marks[i] =
                fmaxf(i + 1 < play->clip_count ? (float)rg_get(reader, 6) : BLEND_LEVELS, play->marks[i - 1] + 0.01F);
    }
    return !reader->failed;
}

static RgReader reader_of(const RgShares *shares, uint16_t key) {
    const RgShare *share = rg_shares_find(shares, key);
    return share ? (RgReader){share->value.items, share->value.count} : (RgReader){0};
}

static void show_layer(RgAnimator *animator, const RgShares *shares, uint32_t layer, double step, RgShownPlays *shown) {
    RgReader reader = reader_of(shares, RG_SHARE_PLAY + layer), dial = reader_of(shares, RG_SHARE_DIAL + layer);
    RgLastPlay told = {0};
    if (layer >= rg_animator_layer_count(animator) || !get_play(&reader, animator, &told, step)) return;
    RgLastPlay present = rg_layer_last_play(animator, layer);
    if (present.serial > shown->own_serials[layer] && present.play.clip_count) return;
    told.play.value = (float)rg_get(&dial, 6);
    told.play.speed = rg_get(&dial, 1) ? (double)rg_get_signed(&dial, 6, INT16_MAX) / SPEED_PER_UNIT : 1;
    *rg_layer_weight(animator, layer) = rg_get(&dial, 1) ? (float)rg_get(&dial, 5) / WEIGHT_LEVELS : 1;
    bool fresh = told.serial != shown->server_serials[layer];
    if (!fresh && (!present.play.clip_count || rg_layer_status(animator, layer).finished)) return;
    told.play.restart = fresh && told.play.once;
    rg_layer_play(animator, layer, &told.play);
    shown->server_serials[layer] = told.serial;
    shown->own_serials[layer] = rg_layer_last_play(animator, layer).serial;
    if (!fresh || !told.play.clip_count || told.age < 0.25) return;
    RgClipSpan span = rg_animator_clip(animator, (uint32_t)rg_layer_status(animator, layer).clip);
    double length = span.end - span.start, time = told.age * fabs(told.play.speed);
    time = told.play.once || length <= 0 ? fmin(time, length) : fmod(time, length);
    rg_layer_seek(animator, layer, told.play.speed < 0 ? length - time : time);
}

void rg_appearance_show(RgWorld *world, RgObjectId id, const RgShares *shares, uint16_t key, double step,
                        RgShownPlays *shown) {
    RgReader reader = reader_of(shares, key);
    RgAnimator *animator = key >= RG_SHARE_RIG && key < RG_SHARE_KEY_COUNT ? own_animator(world, id) : NULL;
    if (key == RG_SHARE_LOOK) show_look(world, id, &reader);
    else if (animator && key == RG_SHARE_RIG) show_rig(animator, &reader);
    else if (animator) show_layer(animator, shares, (key - RG_SHARE_PLAY) % RG_SHARED_LAYERS, step, shown);
}

static void offer(RgWorld *world, RgEntities *entities, uint32_t index, uint32_t key, RgWriter *writer) {
    if (writer->overflowed || !rg_entity_share(entities, index, (uint16_t)key, rg_writer_blob(writer), false))
        rg_report(rg_world_report(world), RG_PROBLEM,
                  rg_object_where(rg_object_get(world, entities->list.items[index].object)),
                  "its look, animation and fields pass the %d bytes that an object may share; use fewer cuts or fields",
                  RG_MOST_SHARED_BYTES);
    writer->bits = 0;
    writer->overflowed = false;
}

void rg_appearance_capture(RgWorld *world, RgEntities *entities, uint32_t index, uint32_t step) {
    RgObjectId id = entities->list.items[index].object;
    uint8_t bytes[RG_MOST_SHARED_BYTES];
    RgWriter writer = {bytes, sizeof bytes};
    put_look(&writer, world, &entities->list.items[index]);
    offer(world, entities, index, RG_SHARE_LOOK, &writer);
    RgAnimator *animator = own_animator(world, id);
    if (!animator) return;
    uint32_t layers =
        rg_animator_layer_count(animator) < RG_SHARED_LAYERS ? rg_animator_layer_count(animator) : RG_SHARED_LAYERS;
    put_rig(&writer, animator, layers);
    offer(world, entities, index, RG_SHARE_RIG, &writer);
    for (uint32_t layer = 0; layer < layers; layer++) {
        RgLastPlay last = rg_layer_last_play(animator, layer);
        if (!last.serial) continue;
        put_play(&writer, &last, step);
        offer(world, entities, index, RG_SHARE_PLAY + layer, &writer);
        put_dial(&writer, &last.play, last.play.speed * *rg_animator_speed(animator),
                 *rg_layer_weight(animator, layer));
        offer(world, entities, index, RG_SHARE_DIAL + layer, &writer);
    }
}
