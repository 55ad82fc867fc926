// Makes groups from their templates, and ends them.
#include "world/scatter/state.h"
#include "world/transform.h"

enum { MOST_SOLID_COPIES = 100000 };

RgScatterOptions rg_scatter_options(void) {
    return (RgScatterOptions){.level_count = 1,
                              .scale = {1, 1},
                              .slope = {0, 90},
                              .height = {-INFINITY, INFINITY},
                              .tints = {{{1, 1, 1}}, {{1, 1, 1}}}};
}

const RgScatters *rg_world_scatters(const RgWorld *world) {
    return &world->scatters.list;
}

const RgScatter *rg_scatter_get(const RgWorld *world, uint64_t id) {
    RG_EACH (scatter, world->scatters.list)
        if ((*scatter)->id == id) return *scatter;
    return NULL;
}

RgAffine rg_scatter_placement(const RgWorld *world, const RgScatter *scatter) {
    if (!scatter->owner.generation) return (RgAffine){scatter->origin, glms_mat3_identity()};
    RgAffine owner = rg_transform_affine(world, scatter->owner);
    return rg_affine_mul(&owner, &scatter->on_owner);
}

static bool plan_levels(const RgScatterOptions *options, const RgObjectSettings *settings, RgScatterLevels *levels,
                        RgWhere where, RgError *err) {
    float fade = options->fade, end = settings->visible_to > 0 ? settings->visible_to : INFINITY;
    *levels = (RgScatterLevels){.count = options->level_count, .fade = fade};
    levels->starts[0] = settings->visible_from > 0 ? settings->visible_from : -INFINITY;
    levels->starts[levels->count] = end - fade;
    for (uint32_t i = 1; i < levels->count; i++) {
        float distance = levels->starts[i] = options->distances[i], before = levels->starts[i - 1];
        if (!(distance > 0)) return rg_fail(err, where, "lods: a distance is %g m; make it more than 0", distance);
        if (!(distance > before + fade))
            return rg_fail(err, where, "lods: %g m must be more than the fade of %g m past %s%g m; move it farther out",
                           distance, fade, i == 1 ? "the template's visible_from of " : "the level before, at ",
                           before);
        if (!(distance < end - fade))
            return rg_fail(err, where,
                           "lods: %g m must be more than the fade of %g m short of the template's visible_to of %g m; "
                           "move it nearer",
                           distance, fade, end);
    }
    return true;
}

RgAffine rg_template_place(const RgWorld *world, RgObjectId member, RgObjectId root, RgVec3 scale) {
    RgAffine place = {.basis = glms_mat3_identity()};
    for (bool done = false; !done; member = rg_object_parent(world, member)) {
        done = rg_object_same(member, root);
        RgPose pose = done ? (RgPose){{0}, rg_quat(0, 0, 0, 1), scale} : rg_transform_local(world, member);
        RgAffine local = rg_affine_from_pose(&pose);
        place = rg_affine_mul(&local, &place);
    }
    return place;
}

static void add_part(RgWorld *world, RgScatter *scatter, const RgObject *member, RgScatterPart part) {
    part.shown = (RgObject){
        .name = "", .scene = rg_scene_use(world, member->scene->model), .mesh = member->mesh, .node = member->node};
    if (member->look) part.shown.look = rg_scene_use(world, member->look->model);
    RgObjectSettings *settings = &part.shown.settings;
    *settings = world->default_settings;
    settings->variant = rg_arena_copy_text(&scatter->data, member->settings.variant);
    settings->render_layer = scatter->style.render_layer;
    bool is_own = !rg_object_same(member->id, scatter->templates[part.level]);
    const RgObjectSettings *own = is_own ? &member->settings : &world->default_settings;
    settings->tint = glms_vec3_mul(scatter->style.tint, own->tint);
    settings->cast_shadow = scatter->style.cast_shadow && own->cast_shadow;
    settings->sway = scatter->style.sway && own->sway;
    rg_materials_copy_own(world, member, &part.shown);
    RG_PUSH(scatter->parts, part);
}

// A hidden template is still one, but a hidden child of it is there for another reason, such as its collider.
static bool add_level(RgWorld *world, RgScatter *scatter, uint32_t level, RgWhere where, RgError *err) {
    RgObjectId root = scatter->templates[level];
    const char *name = rg_object_get(world, root)->name;
    uint32_t before = scatter->parts.count;
    for (RgObjectId at = root; at.generation; at = rg_object_next_under(world, root, at)) {
        const RgObject *member = rg_object_get(world, at);
        if (!member->mesh || !member->mesh->primitive_count || !member->scene ||
            (!rg_object_same(at, root) && !(member->enabled && member->settings.visible)))
            continue;
        RgAffine place = rg_template_place(world, at, root, scatter->style.scale);
        for (uint32_t i = 0; i < member->copy_count || i == 0; i++) {
            if (scatter->parts.count - before == RG_MAX_SCATTER_PARTS)
                return rg_fail(err, where, "the template \"%s\" has more than %d meshes; join them in Blender", name,
                               RG_MAX_SCATTER_PARTS);
            RgAffine copy =
                rg_affine_from_pose(member->copy_count ? &member->copies[i] : (RgPose[]){rg_pose_identity()});
            add_part(world, scatter, member, (RgScatterPart){.place = rg_affine_mul(&place, &copy), level});
        }
    }
    return scatter->parts.count > before ||
           rg_fail(err, where, "the template \"%s\" has no mesh, nor have its children; choose another object", name);
}

static bool add_levels(RgWorld *world, RgScatter *scatter, RgWhere where, RgError *err) {
    for (uint32_t level = 0; level < scatter->levels.count; level++)
        if (!add_level(world, scatter, level, where, err)) return false;
    return true;
}

static void release_parts(RgWorld *world, RgScatterParts parts) {
    RG_EACH (part, parts) {
        rg_materials_release_own(world, &part->shown);
        rg_scene_release(world, part->shown.look);
        rg_scene_release(world, part->shown.scene);
    }
    free(parts.items);
}

void rg_scatters_follow_templates(RgWorld *world) {
    RG_EACH (entry, world->scatters.list) {
        RgScatter *scatter = *entry;
        bool all_there = true;
        for (uint32_t level = 0; level < scatter->levels.count; level++)
            all_there = all_there && rg_object_exists(world, scatter->templates[level]);
        if (!all_there) continue;
        RgScatterParts spare = scatter->parts;
        scatter->parts = (RgScatterParts){0};
        RgError err;
        if (add_levels(world, scatter, rg_object_where(rg_object_get(world, scatter->templates[0])), &err)) {
            release_parts(world, spare);
            scatter->parts_revision++;
        } else {
            rg_report_error(world->report, RG_WARNING, &err);
            release_parts(world, scatter->parts);
            scatter->parts = spare;
        }
    }
}

// The colliders are left standing, with nothing in them.
static void release(RgWorld *world, RgScatter *scatter) {
    rg_sowing_end(world, scatter);
    world->scatters.copy_count -= scatter->copies.count;
    rg_scatter_disarm_colliders(world, scatter);
    release_parts(world, scatter->parts);
    rg_arena_free(&scatter->data);
    free(scatter->copies.items);
    free(scatter->colliders.items);
    free(scatter->collider_poses.items);
    free(scatter);
}

static void destroy_colliders(RgWorld *world, RgObjectIds colliders) {
    RG_EACH (id, colliders) rg_object_destroy(world, *id);
    free(colliders.items);
}

static RgObjectIds take_colliders(RgScatter *scatter) {
    RgObjectIds colliders = scatter->colliders;
    scatter->colliders = (RgObjectIds){0};
    return colliders;
}

static bool fill(RgWorld *world, RgScatter *scatter, const RgScatterOptions *options, RgWhere where, RgError *err) {
    if (!plan_levels(options, &rg_object_get(world, options->templates[0])->settings, &scatter->levels, where, err))
        return false;
    if (options->collide && options->count > MOST_SOLID_COPIES)
        return rg_fail(err, where, "a group that collides has at most %d copies; place several", MOST_SOLID_COPIES);
    if (!add_levels(world, scatter, where, err) || !rg_sowing_start(world, options, scatter, where, err)) return false;
    if (!world->scatters.defers || options->collide) rg_sowing_advance(world, scatter, UINT64_MAX);
    if (scatter->owner.generation) {
        RgAffine owner = rg_transform_affine(world, scatter->owner);
        scatter->on_owner = rg_affine_relative(&owner, &(RgAffine){scatter->origin, glms_mat3_identity()});
    }
    return !options->collide || !scatter->copies.count ||
           rg_scatter_add_colliders(world, scatter, options->templates[0], err);
}

bool rg_scatter_place(RgWorld *world, const RgScatterOptions *options, RgWhere where, uint64_t *id, RgError *err) {
    *id = 0;
    if (options->count > RG_MAX_SCATTER_COPIES - world->scatters.copy_count) {
        rg_report(world->report, RG_WARNING, where,
                  "no copies of \"%s\" were placed, because a world holds at most %d and has %u; ask for fewer, or "
                  "remove a group",
                  rg_object_get(world, options->templates[0])->name, RG_MAX_SCATTER_COPIES, world->scatters.copy_count);
        return true;
    }
    RgScatter *scatter = RG_NEW(RgScatter, 1);
    scatter->owner = options->owner.generation ? options->owner : options->ground;
    scatter->normals_up = options->normals_up;
    for (uint32_t level = 0; level < options->level_count; level++)
        scatter->templates[level] = options->templates[level];
    const RgObjectSettings *settings = &rg_object_get(world, options->templates[0])->settings;
    scatter->style =
        (RgScatterStyle){rg_transform_pose(world, options->templates[0]).scale, settings->tint, settings->cast_shadow,
                         settings->sway, rg_arena_copy_text(&scatter->data, settings->render_layer)};
    if (!fill(world, scatter, options, where, err)) {
        destroy_colliders(world, take_colliders(scatter));
        release(world, scatter);
        return false;
    }
    *id = scatter->id = ++world->scatters.last_id;
    if (scatter->owner.generation) world->slots.items[scatter->owner.slot].owns_scatter = true;
    RG_PUSH(world->scatters.list, scatter);
    return true;
}

static void remove_at(RgWorld *world, uint32_t index, bool with_colliders) {
    RgScatters *list = &world->scatters.list;
    RgScatter *scatter = list->items[index];
    for (list->count--; index < list->count; index++) list->items[index] = list->items[index + 1];
    if (with_colliders) destroy_colliders(world, take_colliders(scatter));
    release(world, scatter);
}

void rg_scatter_remove(RgWorld *world, uint64_t id) {
    for (uint32_t i = 0; i < world->scatters.list.count; i++)
        if (world->scatters.list.items[i]->id == id) remove_at(world, i, true);
}

void rg_scatters_release_owner(RgWorld *world, RgObjectId owner) {
    for (uint32_t i = world->scatters.list.count; i--;) // Their colliders were its children.
        if (rg_object_same(world->scatters.list.items[i]->owner, owner)) remove_at(world, i, false);
}

void rg_scatters_clear(RgWorld *world) {
    while (world->scatters.list.count) remove_at(world, world->scatters.list.count - 1, true);
    free(world->scatters.list.items);
    world->scatters.list = (RgScatters){0};
}
