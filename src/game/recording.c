#include "game/recording.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "game/config.h"
#include "platform/player_options.h"

static const char format_name[] = "redgem-input";
enum { FORMAT_VERSION = 1, MAX_FILE_BYTES = 512 << 20, MAX_LINE_BYTES = 1 << 20, MAX_STEPS = 24 * 60 * 60 * 60 };

// A step's line says how it differs from this, which is the step before it with nothing new happening.
static RgInput carried_on(RgInput before) {
    rg_input_take(&before);
    return before;
}

static bool write_line(RgRecorder *recorder, json_t *line, int digits, RgError *err) {
    bool ok = json_dumpf(line, recorder->file, JSON_COMPACT | JSON_REAL_PRECISION(digits)) == 0 &&
              fputc('\n', recorder->file) != EOF && fflush(recorder->file) == 0;
    json_decref(line);
    return ok || rg_fail(err, (RgWhere){.file = recorder->path}, "cannot be written: %s; choose another place",
                         strerror(errno));
}

bool rg_recorder_open(RgRecorder *recorder, const char *path, const RgPlayStart *start, RgError *err) {
    if (!rg_file_write(path, "", 0, err)) return false;
    *recorder =
        (RgRecorder){fopen(path, "we"), path, {.view_width = start->view_width, .view_height = start->view_height}};
    if (!recorder->file)
        return rg_fail(err, (RgWhere){.file = path}, "cannot be written: %s; choose another place", strerror(errno));
    json_t *header =
        json_pack("{s:s, s:i, s:I, s:s, s:[i,i]}", "format", format_name, "version", FORMAT_VERSION, "seed",
                  (json_int_t)start->seed, "scene", start->scene, "view", start->view_width, start->view_height);
    if (json_object_size(start->options)) json_object_set(header, "options", start->options);
    return write_line(recorder, header, DBL_DECIMAL_DIG, err);
}

static void add_buttons(json_t *line, const char *key, const RgButtons *buttons, const RgButtons *expected) {
    if (memcmp(buttons, expected, sizeof *buttons) == 0) return;
    json_t *names = json_array();
    for (RgButton button = 0; button < rg_button_count(); button++)
        if (rg_buttons_has(buttons, button)) json_array_append_new(names, json_string(rg_button_name(button)));
    json_object_set_new(line, key, names);
}

bool rg_recorder_add(RgRecorder *recorder, const RgInput *input, RgError *err) {
    RgInput expected = carried_on(recorder->last);
    recorder->last = *input;
    json_t *line = json_object();
    add_buttons(line, "down", &input->down, &expected.down);
    add_buttons(line, "pressed", &input->pressed, &expected.pressed);
    add_buttons(line, "released", &input->released, &expected.released);
    for (RgAxis axis = 0; axis < RG_AXIS_COUNT; axis++)
        if (input->axes[axis] != expected.axes[axis])
            json_object_set_new(line, rg_axis_name(axis), json_real(input->axes[axis]));
    if (input->pointer_x != expected.pointer_x || input->pointer_y != expected.pointer_y)
        json_object_set_new(line, "pointer", json_pack("[f,f]", input->pointer_x, input->pointer_y));
    if (input->view_width != expected.view_width || input->view_height != expected.view_height)
        json_object_set_new(line, "view", json_pack("[i,i]", input->view_width, input->view_height));
    if (input->loading != expected.loading) json_object_set_new(line, "loading", json_boolean(input->loading));
    if (input->typed[0]) json_object_set_new(line, "typed", json_string(input->typed));
    return write_line(recorder, line, FLT_DECIMAL_DIG, err);
}

void rg_recorder_close(RgRecorder *recorder) {
    if (recorder->file) fclose(recorder->file);
    recorder->file = NULL;
}

static bool read_buttons(const json_t *names, RgButtons *buttons) {
    *buttons = (RgButtons){0};
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        RgButton button = name ? rg_button_find(name) : RG_NO_BUTTON;
        if (button == RG_NO_BUTTON) return false;
        rg_buttons_add(buttons, button);
    }
    return json_is_array(names);
}

static bool read_float(const json_t *value, float *number) {
    if (!json_is_number(value) || fabs(json_number_value(value)) > 1e9) return false;
    *number = (float)json_number_value(value);
    return true;
}

static bool read_view(json_t *value, int *width, int *height) {
    return json_unpack(value, "[i,i!]", width, height) == 0 && *width > 0 && *height > 0 &&
           *width <= RG_MAX_VIEW_SIDE && *height <= RG_MAX_VIEW_SIDE;
}

static bool read_field(const char *key, json_t *value, RgInput *input) {
    RgAxis axis;
    if (strcmp(key, "down") == 0) return read_buttons(value, &input->down);
    if (strcmp(key, "pressed") == 0) return read_buttons(value, &input->pressed);
    if (strcmp(key, "released") == 0) return read_buttons(value, &input->released);
    if (strcmp(key, "typed") == 0) return json_is_string(value) && !*rg_input_type(input, json_string_value(value));
    if (strcmp(key, "loading") == 0) {
        input->loading = json_is_true(value);
        return json_is_boolean(value);
    }
    if (strcmp(key, "view") == 0) return read_view(value, &input->view_width, &input->view_height);
    if (strcmp(key, "pointer") == 0)
        return read_float(json_array_get(value, 0), &input->pointer_x) &&
               read_float(json_array_get(value, 1), &input->pointer_y);
    return rg_axis_find(key, &axis) && read_float(value, &input->axes[axis]);
}

static bool read_step(RgReplay *replay, json_t *line, RgWhere where, RgError *err) {
    if (!json_is_object(line))
        return rg_fail(err, where, "is not a step; cut the file off before this line, or record it again");
    RgInput input = {.view_width = replay->start.view_width, .view_height = replay->start.view_height};
    if (replay->steps.count) input = carried_on(replay->steps.items[replay->steps.count - 1]);
    const char *key;
    json_t *value;
    json_object_foreach (line, key, value)
        if (!read_field(key, value, &input))
            return rg_fail(err, where, "\"%s\" is unknown or has a wrong value; mend it, or record the play again",
                           key);
    RG_PUSH(replay->steps, input);
    return true;
}

static bool read_header(RgPlayStart *start, json_t *line, RgWhere where, RgError *err) {
    const char *format, *scene;
    json_int_t version, seed;
    if (json_unpack(line, "{s:s, s:I}", "format", &format, "version", &version) != 0 ||
        strcmp(format, format_name) != 0)
        return rg_fail(err, where, "is not a recording; make one with --record-input");
    if (version != FORMAT_VERSION)
        return rg_fail(err, where,
                       "is a recording of version %lld, and this redgem reads version %d; get a newer redgem",
                       (long long)version, FORMAT_VERSION);
    if (json_unpack(line, "{s:I, s:s}", "seed", &seed, "scene", &scene) != 0 ||
        !read_view(json_object_get(line, "view"), &start->view_width, &start->view_height))
        return rg_fail(err, where, "lacks its seed, its scene or its view's size; record the play again");
    start->options = json_incref(json_object_get(line, "options"));
    RgError fault;
    if (start->options && !rg_player_options_check(start->options, &fault))
        return rg_fail(err, where, "has wrong options: %s", fault.text);
    start->seed = (uint64_t)seed;
    start->scene = rg_copy_text(scene);
    return true;
}

static bool check_length(const char *text, RgWhere where, RgError *err) {
    uint32_t filled_lines = 0;
    for (where.line = 1; *text; where.line++) {
        if (!strchr("\n", text[strspn(text, " \t")]) && filled_lines++ > MAX_STEPS)
            return rg_fail(err, where, "is more than a day's play; cut the file off here");
        text += strcspn(text, "\n");
        text += *text != '\0';
    }
    return true;
}

bool rg_replay_read(RgReplay *replay, const char *path, RgError *err) {
    *replay = (RgReplay){0};
    char *text = rg_file_read_text(path, MAX_FILE_BYTES, err);
    RgWhere where = {.file = path};
    bool ok = text && check_length(text, where, err);
    for (char *rest = text; ok && rest;) {
        const char *line_text = strsep(&rest, "\n");
        where.line++;
        if (replay->start.scene && !rg_text_trim(line_text).length) continue;
        json_t *line = strlen(line_text) <= MAX_LINE_BYTES ? json_loads(line_text, 0, NULL) : NULL;
        ok = replay->start.scene ? read_step(replay, line, where, err) : read_header(&replay->start, line, where, err);
        json_decref(line);
    }
    free(text);
    return ok;
}

RgInput rg_replay_input(const RgReplay *replay, uint64_t step) {
    if (step < replay->steps.count) return replay->steps.items[step];
    RgInput idle = {.view_width = replay->start.view_width, .view_height = replay->start.view_height};
    if (!replay->steps.count) return idle;
    const RgInput *last = &replay->steps.items[replay->steps.count - 1];
    return (RgInput){.released = step == replay->steps.count ? last->down : (RgButtons){0},
                     .pointer_x = last->pointer_x,
                     .pointer_y = last->pointer_y,
                     .view_width = last->view_width,
                     .view_height = last->view_height};
}

void rg_replay_free(RgReplay *replay) {
    free((char *)replay->start.scene);
    json_decref(replay->start.options);
    free(replay->steps.items);
}
