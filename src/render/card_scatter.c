// Keeps the stage's groups of copies matching the world's.
#include <string.h>

#include "render/scatter.h"
#include "world/material.h"
#include "world/object.h"
#include "world/scene.h"

// Fewer copies of a node than this are not worth shaders of their own.
enum { LEAST_NODE_COPIES = 32 };
static const float patch_side = 16; // Meters.

bool rg_node_is_scattered(const RgWorld *world, const RgObject *object) {
    if (object->copy_count < LEAST_NODE_COPIES || object->joints || object->shape_weights) return false;
    // Water and glass are sorted among the level's other surfaces, one copy at a time.
    for (uint32_t i = 0; i < object->mesh->primitive_count; i++) {
        const RgWorldMaterial *material = rg_material_get(world, rg_object_material(object, i));
        bool pane = material->values.alpha_mode == RG_ALPHA_BLEND && material->values.maps[RG_MAP_COLOR].image < 0 &&
                    material->settings.transparency == RG_TRANSPARENCY_SORTED;
        if (pane || material->settings.water.on || material->values.transmission > 0 ||
            object->mesh->primitives[i].topology == RG_POINTS)
            return false;
    }
    return true;
}

static void add_parts(RgStage *stage, RgCardScatter *scatter, const RgObject *look, const RgAffine *place,
                      uint32_t level) {
    const RgObjectSettings *settings = &look->settings;
    for (uint32_t i = 0; i < look->mesh->primitive_count; i++) {
        RgCardModel *model = rg_stage_use_model(stage, look->scene->model);
        RgGeometry geometry = model->meshes[look->mesh - model->source->meshes].parts[i];
        geometry.shape_keys = (RgSlice){0};
        geometry.layout = rg_layout_with_instances(geometry.layout, 3);
        RG_PUSH(scatter->parts, (RgCopyPart){model, geometry, rg_object_material(look, i), level, *place,
                                             settings->tint, settings->cast_shadow, settings->sway});
    }
    scatter->bounds = rg_box_join(scatter->bounds, rg_box_place(look->mesh->bounds, place, (RgPoint){0}));
    scatter->casts_shadow |= settings->cast_shadow;
    scatter->render_layer = rg_stage_layer_mask(stage, settings->render_layer[0] ? settings->render_layer : "default",
                                                rg_object_where(look));
    scatter->revision = ++stage->revision;
}

static void drop_parts(RgCardScatter *scatter) {
    RG_EACH (part, scatter->parts) part->model->users--;
    scatter->parts.count = 0;
    scatter->bounds = rg_box_empty();
    scatter->casts_shadow = false;
}

static RgCardScatter *add_scatter(RgStage *stage) {
    RgCardScatter *scatter = RG_NEW(RgCardScatter, 1);
    scatter->bounds = rg_box_empty();
    RG_PUSH(stage->scatters, scatter);
    return scatter;
}

static void empty(RgCardScatter *scatter) {
    drop_parts(scatter);
    rg_scatter_upload_end(scatter);
    rg_gpu_buffer_destroy(&scatter->copies);
    free(scatter->parts.items);
    free(scatter->copy_bounds.items);
    free(scatter->patches.items);
    free(scatter->blocks.items);
    memset(scatter, 0, sizeof *scatter);
    scatter->bounds = rg_box_empty();
}

static void remove_scatter(RgStage *stage, RgCardScatter *scatter) {
    uint32_t kept = 0;
    RG_EACH (other, stage->scatters)
        if (*other != scatter) stage->scatters.items[kept++] = *other;
    stage->scatters.count = kept;
    empty(scatter);
    free(scatter);
}

static RgCardCopy copy_of_pose(const RgPose *pose, RgVec4 tint) {
    RgAffine affine = rg_affine_from_pose(pose);
    RgCardCopy copy = {.tint = tint};
    rg_affine_write_rows(copy.placement, &affine, (RgPoint){0});
    return copy;
}

static RgCardCopy copy_of_node(const void *source, uint32_t index) {
    const RgObject *object = source;
    float phase = (float)(rg_hash_number(object->order, index) % 6283) / 1000;
    return copy_of_pose(&object->copies[index], (RgVec4){{1, 1, 1, phase}});
}

static RgCardCopy copy_of_group(const void *source, uint32_t index) {
    const RgScatterCopy *copy = &((const RgScatter *)source)->copies.items[index];
    return copy_of_pose(
        &(RgPose){rg_point_add((RgPoint){0}, copy->position), copy->rotation, glms_vec3_broadcast(copy->scale)},
        glms_vec4(copy->tint, copy->sway_phase));
}

void rg_track_set_scatter(RgStage *stage, RgTrack *track, const RgObject *object) {
    RgCardScatter *scatter = track->scatter;
    // The parts hold the model, so the same address is the same copies.
    if (scatter && (!object || object->copies != scatter->node_copies || !rg_object_same(object->id, scatter->owner) ||
                    object->mesh->primitives != scatter->parts.items[0].geometry.source)) {
        remove_scatter(stage, scatter);
        scatter = track->scatter = NULL;
    }
    if (!object) return;
    if (!scatter) scatter = track->scatter = add_scatter(stage);
    const RgObjectSettings *settings = &object->settings;
    scatter->owner = object->id;
    scatter->on_owner = (RgAffine){.basis = glms_mat3_identity()};
    scatter->node_copies = object->copies;
    scatter->levels =
        (RgScatterLevels){{settings->visible_from, settings->visible_to > 0 ? settings->visible_to : INFINITY}, 1};
    drop_parts(scatter);
    add_parts(stage, scatter, object, &scatter->on_owner, 0);
}

static void fill(RgStage *stage, RgCardScatter *scatter, const RgScatter *group) {
    empty(scatter);
    scatter->id = group->id;
    scatter->parts_revision = group->parts_revision;
    scatter->owner = group->owner;
    scatter->on_owner = group->owner.generation ? group->on_owner : (RgAffine){group->origin, glms_mat3_identity()};
    scatter->levels = group->levels;
    scatter->normals_up = group->normals_up;
    RG_EACH (part, group->parts) add_parts(stage, scatter, &part->shown, &part->place, part->level);
    scatter->awaits_copies = true;
}

static void follow_group(RgStage *stage, RgCardScatter *scatter, const RgScatter *group) {
    if (scatter->parts_revision != group->parts_revision) fill(stage, scatter, group);
    if (scatter->awaits_copies && !group->sowing) {
        if (!scatter->upload) rg_scatter_upload_start(scatter, group->copies.count, patch_side);
        rg_scatter_upload(scatter, copy_of_group, group, group->spare_steps);
        scatter->awaits_copies = scatter->upload;
        scatter->revision = ++stage->revision;
    }
    // A reload moves materials to other indices, even those of a template that is gone.
    RgCopyPart *part = scatter->parts.items;
    RG_EACH (source, group->parts)
        for (uint32_t i = 0; i < source->shown.mesh->primitive_count; i++)
            part++->material = rg_object_material(&source->shown, i);
}

// Both lists rise by id, and the world's gains only ids that are higher than any before.
static void follow_groups(RgStage *stage, const RgScatters *groups) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < stage->scatters.count;) {
        RgCardScatter *scatter = stage->scatters.items[i];
        bool stays = next < groups->count && groups->items[next]->id == scatter->id;
        if (stays) follow_group(stage, scatter, groups->items[next++]);
        if (stays || !scatter->id) i++;
        else remove_scatter(stage, scatter);
    }
    for (; next < groups->count; next++) {
        RgCardScatter *scatter = add_scatter(stage);
        fill(stage, scatter, groups->items[next]);
        follow_group(stage, scatter, groups->items[next]);
    }
}

void rg_stage_show_scatters(RgStage *stage, const RgWorld *world) {
    follow_groups(stage, rg_world_scatters(world));
    RG_EACH (entry, stage->scatters) {
        RgCardScatter *scatter = *entry;
        const RgTrack *track = rg_stage_track(stage, scatter->owner);
        const RgObject *owner = rg_object_get(world, scatter->owner);
        bool was_shown = scatter->shown;
        scatter->shown = !scatter->awaits_copies && (!scatter->owner.generation || (track && owner && owner->active));
        if (!scatter->shown) continue;
        RgAffine placement = track ? rg_affine_mul(&track->shown, &scatter->on_owner) : scatter->on_owner;
        scatter->previous_placement = was_shown && !(track && track->jumped) ? scatter->placement : placement;
        if (!rg_affine_same(&placement, &scatter->placement)) scatter->revision = ++stage->revision;
        scatter->placement = placement;
        if (scatter->id || scatter->copies.buffer) continue;
        rg_scatter_upload_start(scatter, owner->copy_count,
                                patch_side / fmaxf(glms_vec3_norm(placement.basis.col[0]), 1e-6F));
        rg_scatter_upload(scatter, copy_of_node, owner, 0);
    }
}

void rg_stage_clear_scatters(RgStage *stage) {
    while (stage->scatters.count) remove_scatter(stage, stage->scatters.items[stage->scatters.count - 1]);
    free(stage->scatters.items);
}
