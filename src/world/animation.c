// Makes, finds, steps and ends the animators of a world.
#include <string.h>

#include "world/animation/state.h"

RgAnimation *rg_animation_create(void) {
    return RG_NEW(RgAnimation, 1);
}

void rg_animation_destroy(RgAnimation *animation) {
    free(animation->animators.items);
    free(animation->scenes.items);
    free(animation->events.items);
    free(animation->strides.items);
    free(animation->pose.items);
    free(animation->sum.items);
    free(animation->sample.items);
    free(animation->shares.items);
    free(animation->posed.items);
    free(animation);
}

static RgAnimator *add_animator(RgWorld *world, const RgScene *scene, const RgRig *rig, RgObjectId root) {
    RgAnimator *animator = RG_NEW(RgAnimator, 1);
    *animator = (RgAnimator){.world = world,
                             .scene = scene,
                             .rig = rig,
                             .root = root,
                             .bones = RG_NEW(RgObjectId, rig->bones.count),
                             .moved = RG_NEW(bool, rig->values.count),
                             .speed = 1};
    rg_animator_add_layer(animator);
    RG_PUSH(world->animation->animators, animator);
    return animator;
}

// Has its root and its bones lead to it, or no longer.
static void label_objects(RgAnimator *animator, bool leads) {
    for (uint32_t i = 0; i <= animator->rig->bones.count; i++) {
        RgObjectId id = i ? animator->bones[i - 1] : animator->root;
        RgSlot *slot = rg_object_exists(animator->world, id) ? &animator->world->slots.items[id.slot] : NULL;
        if (slot && (leads || slot->animator == animator)) slot->animator = leads ? animator : NULL;
    }
}

static bool is_active(const RgAnimator *animator) {
    const RgObject *root = rg_object_get(animator->world, animator->root);
    return root && root->active;
}

static void start_animator(RgAnimator *animator) {
    label_objects(animator, true);
    rg_animator_play_defaults(animator);
    if (is_active(animator)) rg_animator_pose(animator);
}

static void free_layers(RgLayers *layers) {
    RG_EACH (layer, *layers) {
        free(layer->motions.items);
        free(layer->masked);
    }
    free(layers->items);
}

static void destroy_animator(RgAnimator *animator) {
    label_objects(animator, false);
    free_layers(&animator->layers);
    free_layers(&animator->background);
    RG_EACH (cut, animator->cuts) free(cut->name);
    free(animator->cuts.items);
    free(animator->cues.items);
    free(animator->aims.items);
    free(animator->unaimed.items);
    free(animator->bones);
    free(animator->moved);
    free(animator);
}

static RgRigs rigs_of(RgAnimation *animation, const RgScene *scene) {
    RG_EACH (built, animation->scenes)
        if (built->scene == scene) return built->rigs;
    RgSceneRigs built = {.scene = scene};
    rg_rigs_build(scene->model, &built.rigs);
    RG_PUSH(animation->scenes, built);
    RG_EACH (rig, built.rigs) rg_animation_make_room(animation, *rig);
    return built.rigs;
}

// Returns whether the animator could go on with this version of its rig. If not, it ends with the next step.
static bool hand_over(RgAnimator *animator, const RgScene *scene, const RgRig *rig, const RgObjectId *objects) {
    label_objects(animator, false);
    if (!rg_rigs_alike(animator->rig, rig)) {
        animator->root = (RgObjectId){0};
        return false;
    }
    animator->scene = scene;
    animator->rig = rig;
    for (uint32_t i = 0; i < rig->bones.count; i++) animator->bones[i] = objects[rig->bones.items[i].node];
    label_objects(animator, true);
    return true;
}

void rg_animation_start(RgWorld *world, RgScene *scene, const RgObjectId *objects) {
    RgRigs rigs = rigs_of(world->animation, scene);
    RG_EACH (each, rigs) {
        const RgRig *rig = *each;
        RgAnimator *present = world->slots.items[objects[rig->root].slot].animator;
        if (present && !rg_object_same(present->root, objects[rig->root])) present = NULL;
        if (!objects[rig->root].generation || (present && hand_over(present, scene, rig, objects))) continue;
        RgAnimator *animator = add_animator(world, scene, rig, objects[rig->root]);
        for (uint32_t i = 0; i < rig->bones.count; i++) animator->bones[i] = objects[rig->bones.items[i].node];
        start_animator(animator);
    }
}

static RgObjectId copy_of(const RgWorld *world, RgObjectId id) {
    return rg_object_exists(world, id) ? rg_id_of(world, world->slots.items[id.slot].copy) : (RgObjectId){0};
}

// `first` is the highest of its objects that was copied: the root, unless only a part of the rig was.
static void copy_animator(const RgAnimator *original, RgObjectId first) {
    RgWorld *world = original->world;
    RgObjectId root = copy_of(world, original->root);
    RgAnimator *copy = add_animator(world, original->scene, original->rig, root.slot ? root : first);
    for (uint32_t i = 0; i < copy->rig->bones.count; i++) copy->bones[i] = copy_of(world, original->bones[i]);
    memcpy(copy->moved, original->moved, copy->rig->values.count);
    rg_animator_undo_aims(original, copy);
    start_animator(copy);
    RG_EACH (cut, original->cuts)
        RG_PUSH(copy->cuts, (RgCut){rg_copy_text(cut->name), cut->source, cut->start, cut->end});
}

void rg_animation_copy(RgWorld *world, uint32_t root) {
    const RgSlot *slots = world->slots.items;
    for (uint32_t at = root; at; at = rg_slot_next_under(world, root, at, false))
        if (slots[at].animator && !slots[slots[at].copy].animator)
            copy_animator(slots[at].animator, rg_id_of(world, slots[at].copy));
}

void rg_animation_stop(RgWorld *world, const RgScene *scene) {
    RgAnimation *animation = world->animation;
    uint32_t kept = 0;
    RG_EACH (animator, animation->animators) {
        if ((*animator)->scene != scene) animation->animators.items[kept++] = *animator;
        else destroy_animator(*animator);
    }
    animation->animators.count = kept;
    for (uint32_t i = animation->scenes.count; i--;) {
        RgSceneRigs *built = &animation->scenes.items[i];
        if (built->scene != scene) continue;
        RG_EACH (rig, built->rigs) rg_rig_destroy(*rig);
        free(built->rigs.items);
        RG_SWAP_REMOVE(animation->scenes, i);
    }
}

static void step_animator(RgAnimator *animator, double seconds) {
    rg_animator_undo_aims(animator, animator);
    animator->unaimed.count = 0;
    rg_animator_advance(animator, seconds);
    rg_animator_travel(animator, seconds);
    rg_animator_pose(animator);
}

void rg_animation_step(RgWorld *world, double seconds) {
    RgAnimation *animation = world->animation;
    animation->events.count = animation->strides.count = 0;
    uint32_t kept = 0;
    RG_EACH (each, animation->animators) {
        RgAnimator *animator = *each;
        if (is_active(animator)) step_animator(animator, seconds);
        if (rg_object_exists(world, animator->root)) animation->animators.items[kept++] = animator;
        else destroy_animator(animator);
    }
    animation->animators.count = kept;
}

void rg_animation_aim_bones(RgWorld *world, double seconds) {
    RG_EACH (animator, world->animation->animators)
        if ((*animator)->aims.count && is_active(*animator)) rg_animator_aim(*animator, (float)seconds);
}

const RgAnimationEvents *rg_animation_events(const RgWorld *world) {
    return &world->animation->events;
}

const RgStrides *rg_animation_strides(const RgWorld *world) {
    return &world->animation->strides;
}

static RgAnimator *animator_in(const RgWorld *world, uint32_t slot) {
    RgAnimator *animator = world->slots.items[slot].animator;
    return animator && rg_object_exists(world, animator->root) ? animator : NULL;
}

RgAnimator *rg_animator_find(const RgWorld *world, RgObjectId id) {
    RgAnimator *found = animator_in(world, id.slot);
    const RgObjectId *joints = rg_object_at(world, id.slot)->joints;
    if (!found && joints && rg_object_exists(world, joints[0])) found = animator_in(world, joints[0].slot);
    if (found) return found;
    for (uint32_t at = id.slot; at; at = rg_slot_next_under(world, id.slot, at, false)) {
        RgAnimator *below = animator_in(world, at);
        if (below && below->rig->has_skeleton) return below;
        if (!found) found = below;
    }
    for (uint32_t at = id.slot; at && !found; at = world->links.items[at].parent) found = animator_in(world, at);
    return found;
}

RgObjectId rg_animator_root(const RgAnimator *animator) {
    return animator->root;
}

double *rg_animator_speed(RgAnimator *animator) {
    return &animator->speed;
}
