#include "render/stage.h"

#include <string.h>

#include "base/text.h"
#include "render/scatter.h"
#include "render/terrain.h"
#include "world/material.h"
#include "world/object.h"
#include "world/scene.h"
#include "world/transform.h"

enum { MOST_RENDER_LAYERS = 32, SETTLING_FRAMES = 256 };

// Meters in one step. Nothing flies this fast, so blending would only draw it somewhere that it never was.
static const float longest_blended_move = 10;

RgCardModel *rg_stage_find_model(const RgStage *stage, const RgModel *source) {
    RG_EACH (model, stage->models)
        if ((*model)->source == source) return *model;
    return NULL;
}

RgCardModel *rg_stage_use_model(RgStage *stage, RgModel *source) {
    RgCardModel *model = rg_stage_find_model(stage, source);
    if (!model) {
        model = RG_NEW(RgCardModel, 1);
        model->source = rg_model_retain(source);
        rg_card_meshes_upload(model);
        rg_card_textures_upload(model, &stage->pictures, stage->gpu, stage->report);
        RG_PUSH(stage->models, model);
    }
    model->users++;
    return model;
}

const RgTrack *rg_stage_track(const RgStage *stage, RgObjectId id) {
    bool known = id.generation && id.slot < stage->tracks.count && rg_object_same(stage->tracks.items[id.slot].id, id);
    return known ? &stage->tracks.items[id.slot] : NULL;
}

// A model stays while its scene is loaded, because a script may use its materials again.
static void drop_models(RgStage *stage, bool all) {
    for (uint32_t i = stage->models.count; i--;) {
        RgCardModel *model = stage->models.items[i];
        if (!all && (model->users || model->source->references > 1)) continue;
        rg_card_meshes_free(model);
        rg_card_textures_free(model, &stage->pictures, stage->gpu);
        rg_model_release(model->source);
        free(model);
        RG_SWAP_REMOVE(stage->models, i);
    }
}

static uint32_t layer_bit(RgStage *stage, RgSpan name, RgWhere where) {
    uint32_t index = 0;
    while (index < stage->render_layers.count && !rg_span_matches(name, stage->render_layers.items[index])) index++;
    if (index == MOST_RENDER_LAYERS) {
        rg_report(stage->report, RG_PROBLEM, where,
                  "a game has at most %d render layers; use one of the others for \"%.*s\"", MOST_RENDER_LAYERS,
                  name.length, name.start);
        return 1;
    }
    if (index == stage->render_layers.count) RG_PUSH(stage->render_layers, rg_format("%.*s", name.length, name.start));
    return 1U << index;
}

uint32_t rg_stage_layer_mask(RgStage *stage, const char *names, RgWhere where) {
    uint32_t mask = 0;
    for (RgSpan name; rg_text_next_item(&names, &name);) mask |= layer_bit(stage, name, where);
    return mask ? mask : UINT32_MAX;
}

static void set_listed(RgIndices *list, bool *listed, uint32_t slot, bool wanted) {
    if (wanted && !*listed) RG_PUSH(*list, slot);
    for (uint32_t i = list->count; *listed && !wanted && i--;)
        if (list->items[i] == slot) RG_SWAP_REMOVE(*list, i);
    *listed = wanted;
}

static void set_instance_count(RgStage *stage, RgTrack *track, uint32_t count) {
    while (track->instances.count > count) {
        uint32_t index = track->instances.items[--track->instances.count];
        rg_grid_remove(stage, index);
        stage->instances.items[index] = (RgInstance){.unchecked = true};
        RG_PUSH(stage->free_instances, index);
    }
    while (track->instances.count < count) {
        uint32_t index = stage->instances.count;
        if (stage->free_instances.count) index = stage->free_instances.items[--stage->free_instances.count];
        else RG_RESIZE(stage->instances, index + 1);
        RG_PUSH(track->instances, index);
        track->jumped = true;
    }
}

static void update_look(RgStage *stage, const RgWorld *world, RgTrack *track, const RgObject *object) {
    const RgObjectSettings *settings = &object->settings;
    if (track->model) track->model->users--;
    track->model = object->mesh && object->scene ? rg_stage_use_model(stage, object->scene->model) : NULL;
    track->mesh = track->model ? &track->model->meshes[object->mesh - track->model->source->meshes] : NULL;
    bool drawn = object->active && settings->visible && track->mesh && object->mesh->primitive_count;
    bool shines = object->active && object->has_light && (settings->visible || object->mesh);
    set_listed(&stage->lights, &track->lit, object->id.slot, shines);
    set_listed(&stage->deformed, &track->deformed, object->id.slot, drawn && (object->joints || object->shape_weights));
    set_listed(&stage->outlined, &track->outlined, object->id.slot, object->active && settings->outline.x >= 0);
    bool scattered = drawn && rg_node_is_scattered(world, object);
    rg_track_set_scatter(stage, track, scattered ? object : NULL);
    drawn = drawn && !scattered;
    set_instance_count(stage, track, !drawn ? 0 : object->copy_count ? object->copy_count : 1);
    if (!drawn) return;

    if (!track->deformed) track->bounds = object->mesh->bounds;
    RG_RESIZE(track->materials, object->mesh->primitive_count);
    for (uint32_t i = 0; i < track->materials.count; i++) track->materials.items[i] = rg_object_material(object, i);
    uint32_t layer = rg_stage_layer_mask(stage, settings->render_layer[0] ? settings->render_layer : "default",
                                         rg_object_where(object));
    for (uint32_t i = 0; i < track->instances.count; i++) {
        RgInstance *instance = &stage->instances.items[track->instances.items[i]];
        instance->slot = object->id.slot;
        instance->order = object->order;
        instance->mesh = track->mesh;
        instance->materials = track->materials.items;
        instance->visible_from = settings->visible_from;
        instance->visible_to = settings->visible_to > 0 ? settings->visible_to : INFINITY;
        instance->render_layer = layer;
        instance->casts_shadow = settings->cast_shadow;
        instance->sways = settings->sway && (!object->joints || json_object_get(object->props, "sway"));
        instance->sway_phase = (float)(rg_hash_number(object->order, i) % 6283) / 1000;
        instance->skinned = object->joints;
        instance->deformed = track->deformed;
        instance->tint = settings->tint;
        instance->revision = ++stage->revision;
    }
}

static void observe_slot(RgStage *stage, const RgWorld *world, uint32_t slot) {
    const RgObject *object = rg_world_slot(world, slot);
    RgTrack *track = &stage->tracks.items[slot];
    unsigned changes = rg_world_changes(world, RG_WATCHER_RENDER, slot);
    if (!object) {
        update_look(stage, world, track, &(RgObject){.id = {slot, 0}});
        track->id = (RgObjectId){0};
        return;
    }
    if (changes & (RG_CHANGE_LIFE | RG_CHANGE_LOOK)) update_look(stage, world, track, object);
    if (changes & (RG_CHANGE_LIFE | RG_CHANGE_MOVED)) {
        track->before = track->now;
        track->now = rg_transform_affine(world, object->id);
        track->moved_step = stage->step;
        if (changes & RG_CHANGE_TELEPORT || !rg_object_same(track->id, object->id) ||
            glms_vec3_norm(rg_point_sub(track->now.origin, track->before.origin)) > longest_blended_move) {
            track->before = track->now;
            track->jumped = true;
        }
    }
    track->id = object->id;
    if (changes & (RG_CHANGE_LIFE | RG_CHANGE_MOVED) || track->jumped)
        set_listed(&stage->moving, &track->moving, slot, true);
}

void rg_stage_observe(RgStage *stage, const RgWorld *world) {
    stage->step++;
    RG_RESIZE(stage->tracks, rg_world_slot_count(world));
    RG_EACH (slot, *rg_world_changed_slots(world, RG_WATCHER_RENDER)) observe_slot(stage, world, *slot);
    drop_models(stage, false);
}

// Each axis keeps its length, or a wheel would shrink between steps.
static RgAffine blend_affines(const RgAffine *from, const RgAffine *to, float share) {
    RgAffine mixed = {.origin = rg_point_lerp(from->origin, to->origin, share)};
    for (int axis = 0; axis < 3; axis++) {
        RgVec3 a = from->basis.col[axis], b = to->basis.col[axis];
        // Past a right angle in one step the way between cannot be told.
        if (glms_vec3_dot(a, b) <= 0) return (RgAffine){mixed.origin, to->basis};
        mixed.basis.col[axis] =
            glms_vec3_scale_as(glms_vec3_lerp(a, b, share), glm_lerp(glms_vec3_norm(a), glms_vec3_norm(b), share));
    }
    return mixed;
}

bool rg_affine_same(const RgAffine *a, const RgAffine *b) {
    return a->origin.x == b->origin.x && a->origin.y == b->origin.y && a->origin.z == b->origin.z &&
           glms_vec3_eqv(a->basis.col[0], b->basis.col[0]) && glms_vec3_eqv(a->basis.col[1], b->basis.col[1]) &&
           glms_vec3_eqv(a->basis.col[2], b->basis.col[2]);
}

static void place_instances(RgStage *stage, const RgTrack *track, const RgObject *object) {
    for (uint32_t i = 0; i < track->instances.count; i++) {
        RgInstance *instance = &stage->instances.items[track->instances.items[i]];
        instance->placement = track->shown;
        if (object->copy_count) {
            RgAffine copy = rg_affine_from_pose(&object->copies[i]);
            instance->placement = rg_affine_mul(&track->shown, &copy);
        }
        if (track->jumped) instance->previous_placement = instance->placement;
        RgBox box = rg_box_place(track->bounds, &instance->placement, instance->placement.origin);
        instance->center = rg_point_add(instance->placement.origin, rg_box_center(box));
        instance->half_size = rg_box_half_size(box);
        instance->radius = glms_vec3_norm(instance->half_size);
        instance->mirrored = glms_mat3_det(instance->placement.basis) < 0;
        // What moved will likely move again. Many settle in the same frame, so shadow maps are seldom made anew.
        instance->moving_until = stage->frame ? (stage->frame / SETTLING_FRAMES + 2) * SETTLING_FRAMES : 0;
        instance->unchecked = true;
        instance->revision = ++stage->revision;
        rg_grid_place(stage, track->instances.items[i]);
    }
}

void rg_stage_show(RgStage *stage, const RgWorld *world, float blend) {
    RG_EACH (slot, stage->moving) {
        RgTrack *track = &stage->tracks.items[*slot];
        const RgObject *object = rg_object_get(world, track->id);
        bool between = track->moved_step == stage->step && blend < 1 && !rg_affine_same(&track->before, &track->now);
        RgAffine shown = between ? blend_affines(&track->before, &track->now, blend) : track->now;
        if (!object || (!track->jumped && rg_affine_same(&shown, &track->shown))) continue;
        track->shown = shown;
        place_instances(stage, track, object);
    }
    rg_stage_show_scatters(stage, world);
    rg_stage_show_terrains(stage, world);
    RgVectors older = stage->previous_poses;
    stage->previous_poses = stage->poses;
    stage->poses = older;
    stage->poses.count = 0;
    RG_EACH (slot, stage->deformed) {
        RgTrack *track = &stage->tracks.items[*slot];
        const RgObject *object = rg_object_get(world, track->id);
        if (object && rg_track_pose(stage, track, object)) place_instances(stage, track, object);
    }
}

void rg_stage_end_frame(RgStage *stage) {
    uint32_t kept = 0;
    RG_EACH (slot, stage->moving) {
        RgTrack *track = &stage->tracks.items[*slot];
        RG_EACH (index, track->instances)
            stage->instances.items[*index].previous_placement = stage->instances.items[*index].placement;
        track->jumped = false;
        track->moving = track->id.generation && !rg_affine_same(&track->shown, &track->now);
        if (track->moving) stage->moving.items[kept++] = *slot;
    }
    stage->moving.count = kept;
    stage->frame++;
}

void rg_stage_clear(RgStage *stage) {
    rg_stage_clear_scatters(stage);
    rg_stage_clear_terrains(stage);
    drop_models(stage, true);
    RG_EACH (track, stage->tracks) {
        free(track->materials.items);
        free(track->instances.items);
    }
    void *arrays[] = {stage->models.items,         stage->tracks.items,         stage->instances.items,
                      stage->free_instances.items, stage->moving.items,         stage->lights.items,
                      stage->deformed.items,       stage->poses.items,          stage->neighbors.items,
                      stage->overlaps.items,       stage->previous_poses.items, stage->outlined.items};
    for (size_t i = 0; i < RG_COUNT(arrays); i++) free(arrays[i]);
    rg_grid_free(&stage->grid);
    rg_map_free(&stage->pictures);
    rg_texts_free(&stage->render_layers);
    *stage = (RgStage){.gpu = stage->gpu, .report = stage->report, .revision = stage->revision};
}
