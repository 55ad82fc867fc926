// Animator. ruby/animator.rb turns names and keywords into the numbers that these methods take.
#include "world/animator.h"

#include "physics/character.h"
#include "script/binding.h"
#include "world/object.h"

static const double fastest = 1000; // Times a clip's own speed.
static const double longest_fade = 3600;

static RgAnimator *animator_of(mrb_state *mrb, mrb_value self) {
    RgAnimator *animator = rg_animator_find(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self));
    if (!animator) mrb_raise(mrb, E_RUNTIME_ERROR, "this object is no longer animated; ask for `animator` again");
    return animator;
}

static uint32_t to_index(mrb_state *mrb, mrb_value value, const char *noun, uint32_t count) {
    if (!mrb_integer_p(value) || mrb_integer(value) < 0 || mrb_integer(value) >= count)
        mrb_raisef(mrb, E_ARGUMENT_ERROR, "there is no %s number %v; there are %d, from 0", noun, value, (int)count);
    return (uint32_t)mrb_integer(value);
}

static uint32_t to_clip(mrb_state *mrb, const RgAnimator *animator, mrb_value value) {
    if (mrb_integer_p(value)) return to_index(mrb, value, "clip", rg_animator_clip_count(animator));
    RgError err;
    int32_t clip = rg_animator_find_clip(animator, rg_rb_to_text(mrb, value), &err);
    if (clip < 0) rg_rb_raise(mrb, &err);
    return (uint32_t)clip;
}

static uint32_t to_bone(mrb_state *mrb, const RgAnimator *animator, mrb_value value) {
    if (mrb_integer_p(value)) return to_index(mrb, value, "bone", rg_animator_bone_count(animator));
    RgError err;
    int32_t bone = rg_animator_find_bone(animator, rg_rb_to_text(mrb, value), &err);
    if (bone < 0) rg_rb_raise(mrb, &err);
    return (uint32_t)bone;
}

static uint32_t to_layer(mrb_state *mrb, const RgAnimator *animator, mrb_value value) {
    return to_index(mrb, value, "layer", rg_animator_layer_count(animator));
}

static float to_fade(mrb_state *mrb, mrb_value value) {
    return (float)rg_rb_to_number_in(mrb, value, "fade", 0, longest_fade);
}

static float to_weight(mrb_state *mrb, mrb_value value) {
    return (float)fmin(fmax(rg_rb_to_number(mrb, value), 0), 1);
}

static mrb_value clips(mrb_state *mrb, mrb_value self) {
    const RgAnimator *animator = animator_of(mrb, self);
    mrb_value names = mrb_ary_new(mrb);
    for (uint32_t clip = 0; clip < rg_animator_clip_count(animator); clip++)
        mrb_ary_push(mrb, names, mrb_str_new_cstr(mrb, rg_animator_clip(animator, clip).name));
    return names;
}

static mrb_value find_clip(mrb_state *mrb, mrb_value self) {
    return mrb_int_value(mrb, to_clip(mrb, animator_of(mrb, self), mrb_get_arg1(mrb)));
}

// Its name, start and end.
static mrb_value span(mrb_state *mrb, mrb_value self) {
    const RgAnimator *animator = animator_of(mrb, self);
    RgClipSpan clip = rg_animator_clip(animator, to_clip(mrb, animator, mrb_get_arg1(mrb)));
    mrb_value parts[] = {mrb_str_new_cstr(mrb, clip.name), rg_rb_float(mrb, clip.start), rg_rb_float(mrb, clip.end)};
    return mrb_ary_new_from_values(mrb, RG_COUNT(parts), parts);
}

static mrb_value cut(mrb_state *mrb, mrb_value self) {
    mrb_value name, source, start, end;
    mrb_get_args(mrb, "oooo", &name, &source, &start, &end);
    RgClipSpan part = {.start = (float)rg_rb_to_number(mrb, start), .end = (float)rg_rb_to_number(mrb, end)};
    RgAnimator *animator = animator_of(mrb, self);
    uint32_t whole = to_clip(mrb, animator, source);
    part.name = rg_rb_to_text(mrb, name);
    RgError err;
    if (!rg_animator_cut(animator, whole, part, &err)) rg_rb_raise(mrb, &err);
    return self;
}

static mrb_value bones(mrb_state *mrb, mrb_value self) {
    const RgAnimator *animator = animator_of(mrb, self);
    mrb_value list = mrb_ary_new(mrb);
    for (uint32_t bone = 0; bone < rg_animator_bone_count(animator); bone++) {
        mrb_value object = rg_rb_object(mrb, rg_animator_bone(animator, bone));
        if (!mrb_nil_p(object)) mrb_ary_push(mrb, list, object);
    }
    return list;
}

static mrb_value find_bone(mrb_state *mrb, mrb_value self) {
    return mrb_int_value(mrb, to_bone(mrb, animator_of(mrb, self), mrb_get_arg1(mrb)));
}

static mrb_value bone_object(mrb_state *mrb, mrb_value self) {
    const RgAnimator *animator = animator_of(mrb, self);
    return rg_rb_object(mrb, rg_animator_bone(animator, to_bone(mrb, animator, mrb_get_arg1(mrb))));
}

static mrb_value speed(mrb_state *mrb, mrb_value self) {
    return mrb_float_value(mrb, *rg_animator_speed(animator_of(mrb, self)));
}

static mrb_value set_speed(mrb_state *mrb, mrb_value self) {
    double wanted = rg_rb_to_number_in(mrb, mrb_get_arg1(mrb), "an animator's speed", 0, fastest);
    *rg_animator_speed(animator_of(mrb, self)) = wanted;
    return self;
}

static mrb_value add_layer(mrb_state *mrb, mrb_value self) {
    return mrb_int_value(mrb, rg_animator_add_layer(animator_of(mrb, self)));
}

static mrb_value mask(mrb_state *mrb, mrb_value self) {
    mrb_value layer, bone;
    mrb_bool included;
    mrb_get_args(mrb, "oob", &layer, &bone, &included);
    RgAnimator *animator = animator_of(mrb, self);
    rg_layer_mask(animator, to_layer(mrb, animator, layer),
                  mrb_nil_p(bone) ? -1 : (int32_t)to_bone(mrb, animator, bone), included);
    return self;
}

// Sets it too, if given a number.
static mrb_value layer_weight(mrb_state *mrb, mrb_value self) {
    mrb_value layer, wanted;
    mrb_int given = mrb_get_args(mrb, "o|o", &layer, &wanted);
    float number = given > 1 ? to_weight(mrb, wanted) : 0;
    RgAnimator *animator = animator_of(mrb, self);
    float *weight = rg_layer_weight(animator, to_layer(mrb, animator, layer));
    if (given > 1) *weight = number;
    return rg_rb_float(mrb, *weight);
}

// `marks` is a Hash from each clip's number to the value at which it plays alone.
static void read_blend(mrb_state *mrb, const RgAnimator *animator, mrb_value marks, RgPlay *play) {
    mrb_value keys = mrb_hash_keys(mrb, marks);
    if (RARRAY_LEN(keys) < 1 || RARRAY_LEN(keys) > RG_MAX_BLENDED_CLIPS)
        mrb_raisef(mrb, E_ARGUMENT_ERROR, "a blend takes 1 to %d clips, not %i", RG_MAX_BLENDED_CLIPS,
                   RARRAY_LEN(keys));
    for (; play->clip_count < RARRAY_LEN(keys); play->clip_count++) {
        mrb_value clip = mrb_ary_entry(keys, play->clip_count);
        float mark = (float)rg_rb_to_number(mrb, mrb_hash_get(mrb, marks, clip));
        uint32_t place = play->clip_count;
        for (; place && play->marks[place - 1] > mark; place--) {
            play->marks[place] = play->marks[place - 1];
            play->clips[place] = play->clips[place - 1];
        }
        play->marks[place] = mark;
        play->clips[place] = to_clip(mrb, animator, clip);
    }
}

static mrb_value play_clips(mrb_state *mrb, mrb_value self) {
    mrb_value layer, what, value, pace, fade;
    mrb_bool loop, hold, restart;
    mrb_int cue;
    mrb_get_args(mrb, "ooooobbbi", &layer, &what, &value, &pace, &fade, &loop, &hold, &restart, &cue);
    RgPlay play = {.value = (float)rg_rb_to_number(mrb, value),
                   .speed = rg_rb_to_number_in(mrb, pace, "speed", -fastest, fastest),
                   .fade = to_fade(mrb, fade),
                   .once = !loop,
                   .fades_out = !hold,
                   .restart = restart,
                   .end_cue = (uint32_t)cue};
    RgAnimator *animator = animator_of(mrb, self);
    if (mrb_hash_p(what)) read_blend(mrb, animator, what, &play);
    else if (!mrb_nil_p(what)) play.clips[play.clip_count++] = to_clip(mrb, animator, what);
    rg_layer_play(animator, to_layer(mrb, animator, layer), &play);
    return self;
}

static mrb_value stop(mrb_state *mrb, mrb_value self) {
    float fade = to_fade(mrb, mrb_get_arg1(mrb));
    rg_animator_stop(animator_of(mrb, self), fade);
    return self;
}

static RgLayerStatus status_argument(mrb_state *mrb, mrb_value self) {
    const RgAnimator *animator = animator_of(mrb, self);
    return rg_layer_status(animator, to_layer(mrb, animator, mrb_get_arg1(mrb)));
}

static mrb_value current_clip(mrb_state *mrb, mrb_value self) {
    int32_t clip = status_argument(mrb, self).clip;
    return clip < 0 ? mrb_nil_value() : mrb_int_value(mrb, clip);
}

static mrb_value clip_time(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, (float)status_argument(mrb, self).time);
}

static mrb_value is_finished(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(status_argument(mrb, self).finished);
}

static mrb_value seek(mrb_state *mrb, mrb_value self) {
    mrb_value layer, time;
    mrb_get_args(mrb, "oo", &layer, &time);
    double seconds = rg_rb_to_number(mrb, time);
    RgAnimator *animator = animator_of(mrb, self);
    rg_layer_seek(animator, to_layer(mrb, animator, layer), seconds);
    return self;
}

// A time of nil is the end.
static mrb_value add_cue(mrb_state *mrb, mrb_value self) {
    mrb_value clip, time;
    mrb_int cue;
    mrb_get_args(mrb, "ooi", &clip, &time, &cue);
    double seconds = mrb_nil_p(time) ? INFINITY : fmax(rg_rb_to_number(mrb, time), 0);
    RgAnimator *animator = animator_of(mrb, self);
    rg_animator_add_cue(animator, to_clip(mrb, animator, clip), seconds, (uint32_t)cue);
    return self;
}

static mrb_value remove_cue(mrb_state *mrb, mrb_value self) {
    mrb_int cue;
    mrb_get_args(mrb, "i", &cue);
    rg_animator_remove_cue(animator_of(mrb, self), (uint32_t)cue);
    return self;
}

static mrb_value has_root_motion(mrb_state *mrb, mrb_value self) {
    return mrb_bool_value(rg_animator_traveller(animator_of(mrb, self)).generation != 0);
}

static mrb_value set_root_motion(mrb_state *mrb, mrb_value self) {
    mrb_value wanted = mrb_get_arg1(mrb);
    RgAnimator *animator = animator_of(mrb, self);
    RgError err;
    if (!mrb_test(wanted)) {
        // A character keeps its last velocity until it is given another.
        rg_character_move(rg_rb_host(mrb)->physics, rg_animator_traveller(animator), (RgVec3){0});
        rg_animator_stop_root_motion(animator);
    } else if (!rg_animator_start_root_motion(
                   animator, mrb_true_p(wanted) ? -1 : (int32_t)to_bone(mrb, animator, wanted), &err)) {
        rg_rb_raise(mrb, &err);
    }
    return self;
}

static RgAimPoint to_aim_point(mrb_state *mrb, mrb_value value) {
    if (mrb_nil_p(value)) return (RgAimPoint){0};
    if (mrb_data_p(value)) return (RgAimPoint){.object = rg_rb_to_object(mrb, value)};
    return (RgAimPoint){.point = rg_rb_to_point(mrb, value)};
}

static float to_radians(mrb_state *mrb, mrb_value degrees, const char *name, double most) {
    return glm_rad((float)rg_rb_to_number_in(mrb, degrees, name, 0, most));
}

static mrb_value look(mrb_state *mrb, mrb_value self) {
    mrb_value bone, target, facing, sideways, vertical, pace, weight;
    mrb_get_args(mrb, "ooooooo", &bone, &target, &facing, &sideways, &vertical, &pace, &weight);
    RgLook wanted = {.target = to_aim_point(mrb, target),
                     .facing = mrb_nil_p(facing) ? (RgVec3){0} : rg_rb_to_vec3(mrb, facing),
                     .sideways = to_radians(mrb, sideways, "sideways", 180),
                     .vertical = to_radians(mrb, vertical, "vertical", 90),
                     .speed = to_radians(mrb, pace, "speed", 1e6),
                     .weight = to_weight(mrb, weight)};
    RgAnimator *animator = animator_of(mrb, self);
    rg_animator_look(animator, to_bone(mrb, animator, bone), mrb_nil_p(target) ? NULL : &wanted);
    return self;
}

static mrb_value reach(mrb_state *mrb, mrb_value self) {
    mrb_value bone, target, pole, weight, fade;
    mrb_get_args(mrb, "ooooo", &bone, &target, &pole, &weight, &fade);
    RgReach wanted = {.target = to_aim_point(mrb, target),
                      .pole = to_aim_point(mrb, pole),
                      .has_pole = !mrb_nil_p(pole),
                      .weight = to_weight(mrb, weight),
                      .fade = to_fade(mrb, fade)};
    RgAnimator *animator = animator_of(mrb, self);
    RgError err;
    if (!rg_animator_reach(animator, to_bone(mrb, animator, bone), mrb_nil_p(target) ? NULL : &wanted, &err))
        rg_rb_raise(mrb, &err);
    return self;
}

static mrb_value object_animator(mrb_state *mrb, mrb_value self) {
    const RgAnimator *animator = rg_animator_find(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self));
    return animator ? rg_rb_part(mrb, rg_animator_root(animator), "Animator") : mrb_nil_value();
}

void rg_rb_define_animator(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"clips", clips},
        {"bones", bones},
        {"speed", speed},
        {"speed=", set_speed},
        {"root_motion?", has_root_motion},
        {"root_motion=", set_root_motion},
        {"__find_clip", find_clip},
        {"__span", span},
        {"__cut", cut},
        {"__find_bone", find_bone},
        {"__bone_object", bone_object},
        {"__add_layer", add_layer},
        {"__mask", mask},
        {"__weight", layer_weight},
        {"__play", play_clips},
        {"__stop", stop},
        {"__current", current_clip},
        {"__time", clip_time},
        {"__finished?", is_finished},
        {"__seek", seek},
        {"__add_cue", add_cue},
        {"__remove_cue", remove_cue},
        {"__look", look},
        {"__reach", reach},
        {0},
    };
    rg_rb_define_part(mrb, "Animator", methods);
    rg_rb_add_methods(mrb, mrb_class_get(mrb, "GameObject"), (RgMethod[]){{"animator", object_animator}, {0}});
}
