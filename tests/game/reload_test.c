// A thousand rounds of reloads on a real context, watched for growth in the heap, in Ruby and on the card.
#include "game/reload.h"

#include "audio/mixer.h"
#include "audio/sound_files.h"
#include "base/embedded.h"
#include "support/leaks.h"

extern const RgEmbeddedFile rg_font_files[];

#define LEVEL                                                                                                          \
    "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1, 2]}], 'nodes': ["                                       \
    "{'name': 'Card', 'mesh': 0, 'translation': [0.%d, 0, 0],"                                                         \
    " 'extras': {'script': 'card.rb', 'sound': 'hum', 'sound_loop': 1}},"                                              \
    "{'extras': {'particles': 'custom', 'particle_texture': 'dot', 'particle_prewarm': 1}},"                           \
    "{'extras': {'environment': 1, 'sky_image': 'sky', 'reflections': 0, 'bloom': 0, 'shadows': 0}}],"                 \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"                                    \
    "'materials': [{'extras': {'shader': 'paint'}, 'extensions': {'KHR_materials_unlit': {}}}],"                       \
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 3}],"                             \
    "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'byteLength': 36, 'uri':"                          \
    "'data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}]}"

#define SCRIPT                                                                                                         \
    "class Card < Behaviour\n  SIZES = [%d] * 100\n"                                                                   \
    "  def start = UI.image('dot') && UI.text('Score', font: 'face') && every(1) {}\n"                                 \
    "  def update = @seen = Data[:waves].size + SIZES.size\n"                                                          \
    "  def on_reload = @told = true\nend\n"

enum { SAMPLED_ROUNDS = 100, ROUNDS = 1000, ROUNDS_A_DRAWING = 20 };

typedef struct {
    const char *folder;
    RgReport report;
    RgReloader *reloader;
    RgReloadTargets targets;
    RgTexts saved;
    int round;
} Run;

static void save(Run *run, const char *file, const void *bytes, size_t size) {
    char *path = rg_path_join(run->folder, file), *folder = rg_path_folder(path);
    assert_true(rg_folder_make(folder, &(RgError){0}));
    remove(path); // Some file systems flush a file that is written over.
    FILE *out = fopen(path, "wb");
    assert_non_null(out);
    fwrite(bytes, 1, size, out);
    fclose(out);
    free(folder);
    free(path);
    RG_PUSH(run->saved, rg_copy_text(file));
}

// Takes `text`, in which ' stands for ".
static void save_text(Run *run, const char *file, char *text) {
    for (char *at = text; (at = strchr(at, '\''));) *at = '"';
    save(run, file, text, strlen(text));
    free(text);
}

static void save_picture(Run *run, const char *file, int shade) {
    uint8_t pixels[16 * 16 * 4];
    memset(pixels, shade, sizeof pixels);
    char *path = rg_path_join(run->folder, file);
    assert_true(rg_image_write_png(&(RgImage){16, 16, pixels}, path, &(RgError){0}));
    free(path);
    RG_PUSH(run->saved, rg_copy_text(file));
}

static void save_round(Run *run, int round) {
    save_text(run, "scripts/card.rb", rg_format(SCRIPT, round));
    save_text(run, "data/waves.json", rg_format("[{'count': %d, 'name': 'wave %d'}]", round, round));
    save_text(run, "game.json", rg_format("{'title': 'Take %d', 'layers': {'a': []}}", round));
    save_text(run, "scene.gltf", rg_format(LEVEL, round));
    RgBytes sound = make_wav((WavFormat){WAV_INTEGERS, 1, 8000, 16}, (int16_t[400]){(int16_t)round}, 800);
    save(run, "sounds/hum.wav", sound.data, sound.size);
    free(sound.data);
    if (round % ROUNDS_A_DRAWING) return;
    save_picture(run, "images/dot.png", round);
    save_picture(run, "images/sky.png", round);
    save(run, "fonts/face.ttf", rg_font_files->data, (size_t)(rg_font_files->end - rg_font_files->data));
    save_text(run, "shaders/paint.glsl",
              rg_format("uniform float u;\nvoid surface(inout Surface s) { s.color.r = u + %d.0; }",
                        round / ROUNDS_A_DRAWING % 2));
}

// Returns how many took effect.
static uint32_t apply(Run *run) {
    uint32_t count = rg_reloader_apply(run->reloader, &run->targets, &run->saved)->count;
    rg_texts_free(&run->saved);
    run->saved = (RgTexts){0};
    return count;
}

static void play(Run *run, bool draws) {
    RgSim *sim = run->targets.sims[0];
    assert_true(rg_sim_step(sim, &(RgInput){.view_width = 32, .view_height = 32}, &(RgError){0}));
    rg_display_observe(run->targets.display, sim->world);
    if (!draws) return;
    rg_display_draw(run->targets.display,
                    &(RgPicture){sim->world, 0, 1, &sim->player_options.now, rg_ui_draw(sim->ui, 32, 32, 1),
                                 .notice = rg_reloader_notice(run->reloader, 32, 32)});
    glFinish();
}

// Returns the least that the heap held after any, since the driver's threads free their memory when they please.
static double reload_rounds(Run *run, int count) {
    double least = INFINITY;
    while (count--) {
        int round = ++run->round;
        save_text(run, "scripts/card.rb", rg_format(round % 2 ? "raise '%d'" : "} %d", round));
        save_text(run, "data/waves.json", rg_format("[%d", round));
        save_text(run, "scene.gltf", rg_format("{%d", round));
        assert_int_equal(apply(run), 0);
        assert_int_equal(rg_reloader_errors(run->reloader)->count, 3);
        if (round % ROUNDS_A_DRAWING == 0) play(run, true);
        save_round(run, round);
        uint32_t saved = run->saved.count;
        assert_int_equal(apply(run), saved);
        play(run, round % ROUNDS_A_DRAWING == 0);
        assert_int_equal(rg_reloader_errors(run->reloader)->count, 0);
        least = fmin(least, (double)heap_bytes());
    }
    return least;
}

static void ignore(void *user, RgSeverity severity, const char *text) {
    (void)user, (void)severity, (void)text;
}

TEST(a_thousand_reloads_leak_nothing) {
    draw_without_threads();
    Run run = {scratch_path("game"), {ignore}};
    save_round(&run, 0);
    RgError err;
    RgGame *game = rg_game_open(run.folder, &run.report);
    assert_non_null(game);
    run.reloader = rg_reloader_create(run.folder, false, &run.report);
    RgSim *sim = rg_sim_create(game, &(RgSimOptions){0}, &run.report, &err);
    assert_true(sim && rg_sim_load_level(sim, NULL, &err));
    RgDisplayOptions options = {.game_folder = run.folder, .width = 32, .height = 32, .headless = true};
    run.targets = (RgReloadTargets){game, {sim}, rg_display_open(&options, &run.report, &err)};
    assert_non_null(run.targets.display);
    play(&run, true);
    apply(&run);

    reload_rounds(&run, SAMPLED_ROUNDS);
    double heap = reload_rounds(&run, SAMPLED_ROUNDS), ruby = (double)rg_script_memory_used(sim->script);
    uint32_t objects = card_objects();
    reload_rounds(&run, ROUNDS - SAMPLED_ROUNDS);
    // A leak of the smallest block in each round would be twice what these allow.
    assert_near(fmax(reload_rounds(&run, SAMPLED_ROUNDS), heap), heap, 16 * ROUNDS);
    assert_near((double)rg_script_memory_used(sim->script), ruby, 8 * ROUNDS);
    assert_int_equal(card_objects(), objects);

    rg_display_close(run.targets.display);
    rg_sim_destroy(sim);
    rg_reloader_destroy(run.reloader);
    rg_game_close(game);
    rg_report_free(&run.report);
}

static float last_sample(RgMixer *mixer) {
    float out[2 * 2048];
    rg_mixer_render(mixer, out, RG_COUNT(out) / 2);
    return out[RG_COUNT(out) - 1];
}

static const char *put_level_sound(int16_t level) {
    int16_t samples[4000];
    for (size_t i = 0; i < RG_COUNT(samples); i++) samples[i] = level;
    return put_file("heard/sounds/hum.wav", make_wav((WavFormat){WAV_INTEGERS, 1, 8000, 16}, samples, sizeof samples));
}

TEST(a_mixer_goes_over_to_a_reloaded_sound) {
    RgReport report = {0};
    RgWorld *world = rg_world_create(&report);
    put_level_sound(8192);
    RgAudio *audio = rg_audio_create(world, scratch_path("heard"));
    RgVoiceOptions loop = {.volume = 1, .pitch = 1, .loop = true};
    rg_audio_play(audio, "hum", &loop, (RgWhere){0});
    RgVoiceId stopped = rg_audio_play(audio, "hum", &loop, (RgWhere){0});
    RgMixer mixer = {0};
    rg_mixer_follow(&mixer, rg_audio_voices(audio));
    float both = last_sample(&mixer);
    assert_true(both > 0.1F);
    rg_audio_stop(audio, stopped, 0);

    RgSoundClips retired = {0};
    assert_int_equal(rg_audio_reload_file(audio, put_level_sound(-8192), &retired), RG_RELOAD_DONE);
    RG_EACH (clip, retired) {
        rg_mixer_drop_clip(&mixer, rg_audio_voices(audio), *clip);
        rg_sound_clip_destroy(*clip);
    }
    assert_near(last_sample(&mixer), -both / 2, 0.01);
    free(retired.items);
    rg_mixer_free(&mixer);
    rg_audio_destroy(audio);
    rg_world_destroy(world);
    rg_report_free(&report);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_thousand_reloads_leak_nothing),
                                       cmocka_unit_test(a_mixer_goes_over_to_a_reloaded_sound)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
