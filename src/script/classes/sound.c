#include "script/binding.h"

static const double longest_fade = 3600, farthest_range = 1e6;

static RgAudio *audio_of(mrb_state *mrb) {
    return rg_rb_host(mrb)->audio;
}

static float to_volume(mrb_state *mrb, mrb_value value) {
    return (float)rg_rb_to_number_in(mrb, value, "volume", 0, RG_MAX_VOLUME);
}

static float to_pitch(mrb_state *mrb, mrb_value value) {
    return (float)rg_rb_to_number_in(mrb, value, "pitch", RG_MIN_PITCH, RG_MAX_PITCH);
}

static float to_fade(mrb_state *mrb, mrb_value value) {
    return (float)rg_rb_to_number_in(mrb, value, "fade", 0, longest_fade);
}

static uint32_t to_group(mrb_state *mrb, mrb_value name) {
    uint32_t group;
    RgError err;
    if (!rg_audio_group(audio_of(mrb), rg_rb_to_text(mrb, name), &group, (RgWhere){0}, &err)) rg_rb_raise(mrb, &err);
    return group;
}

static mrb_value play(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value name, at, volume, pitch, group, fade, range;
    mrb_bool loop;
    mrb_get_args(mrb, "oooobooo", &name, &at, &volume, &pitch, &loop, &group, &fade, &range);
    RgVoiceOptions options = {.volume = to_volume(mrb, volume),
                              .pitch = to_pitch(mrb, pitch),
                              .loop = loop,
                              .group = to_group(mrb, group),
                              .fade_in = to_fade(mrb, fade)};
    if (!mrb_nil_p(at)) {
        options.range = (float)rg_rb_to_number_in(mrb, range, "range", 0, farthest_range);
        if (mrb_array_p(at) || mrb_istruct_p(at)) options.position = rg_rb_to_point(mrb, at);
        else options.object = rg_rb_to_object(mrb, at);
    }
    RgWhere caller = rg_rb_caller(mrb);
    return mrb_int_value(mrb, (mrb_int)rg_audio_play(audio_of(mrb), rg_rb_to_text(mrb, name), &options, caller));
}

static mrb_value is_playing(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_int id;
    mrb_get_args(mrb, "i", &id);
    return mrb_bool_value(rg_audio_voice(audio_of(mrb), (RgVoiceId)id) != NULL);
}

static mrb_value tune(mrb_state *mrb, mrb_value self) {
    mrb_int id;
    mrb_value volume, pitch;
    mrb_get_args(mrb, "ioo", &id, &volume, &pitch);
    float new_volume = to_volume(mrb, volume), new_pitch = to_pitch(mrb, pitch);
    RgVoiceOptions *voice = rg_audio_voice(audio_of(mrb), (RgVoiceId)id);
    if (!voice) return self;
    voice->volume = new_volume;
    voice->pitch = new_pitch;
    return self;
}

static mrb_value stop(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_int id;
    mrb_value fade;
    mrb_get_args(mrb, "io", &id, &fade);
    rg_audio_stop(audio_of(mrb), (RgVoiceId)id, to_fade(mrb, fade));
    return mrb_nil_value();
}

static mrb_value playing(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value names = mrb_ary_new(mrb);
    int mark = mrb_gc_arena_save(mrb);
    RG_EACH (voice, *rg_audio_voices(audio_of(mrb))) {
        if (!voice->ran_out) mrb_ary_push(mrb, names, mrb_str_new_cstr(mrb, voice->name));
        mrb_gc_arena_restore(mrb, mark);
    }
    return names;
}

static mrb_value group_volume(mrb_state *mrb, mrb_value self) {
    (void)self;
    return rg_rb_float(mrb, rg_audio_group_volume(audio_of(mrb), to_group(mrb, mrb_get_arg1(mrb))));
}

static mrb_value set_group_volume(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value group, volume;
    mrb_get_args(mrb, "oo", &group, &volume);
    rg_audio_set_group_volume(audio_of(mrb), to_group(mrb, group), to_volume(mrb, volume));
    return volume;
}

void rg_rb_define_sound(mrb_state *mrb) {
    static const RgMethod functions[] = {
        {"__play", play},
        {"__playing?", is_playing},
        {"__tune", tune},
        {"__stop", stop},
        {"playing", playing},
        {"volume", group_volume},
        {"set_volume", set_group_volume},
        {0},
    };
    rg_rb_define_module(mrb, "Sound", functions);
}
