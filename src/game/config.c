#include "game/config.h"

#include <string.h>

#include "asset/json.h"
#include "base/text.h"

enum { FORMAT_VERSION = 1 };

// What a game has without asking. Its own entries of the same names replace these.
static const char default_input[] =
    "{\"actions\": {\"jump\": \"space, gamepad_a\", \"fire\": \"mouse_left, right_trigger\"}, \"axes\": {"
    "\"horizontal\": {\"negative\": \"a, left, gamepad_left\", \"positive\": \"d, right, gamepad_right\","
    "\"analog\": \"left_stick_x\"},"
    "\"vertical\": {\"negative\": \"s, down, gamepad_down\", \"positive\": \"w, up, gamepad_up\","
    "\"analog\": \"left_stick_y\"}}}";

typedef struct {
    RgConfig *config;
    RgReport *report;
    const char *path;
} Reader;

// `name` is the key of the value being read, or of the table that holds it.
static RgWhere place(const Reader *reader, const char *name) {
    return (RgWhere){.file = reader->path, .object = name};
}

static void refuse(const Reader *reader, const char *name, const json_t *value, const char *wanted) {
    char *shown = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    rg_report(reader->report, RG_PROBLEM, place(reader, name), "is %.80s; set it to %s", shown, wanted);
    free(shown);
}

// A table that is absent is no mistake.
static bool is_table(const Reader *reader, const char *name, const json_t *value) {
    if (value && !json_is_object(value)) refuse(reader, name, value, "a table: { \"name\": value }");
    return json_is_object(value);
}

// Fills `values` in the order of `keys`, which ends with NULL. Null counts as absent.
static void take_keys(const Reader *reader, const char *name, json_t *table, const char *const *keys, json_t **values) {
    if (!is_table(reader, name, table)) return;
    const char *key;
    json_t *value;
    json_object_foreach (table, key, value) {
        RgSpelling spelling = {.typed = key};
        size_t i = 0;
        for (; keys[i] && !rg_text_matches(key, keys[i]); i++) rg_spelling_offer(&spelling, keys[i]);
        if (keys[i]) values[i] = json_is_null(value) ? NULL : value;
        else if (spelling.best)
            rg_report(reader->report, RG_WARNING, place(reader, name), "\"%s\" is not a setting; did you mean \"%s\"?",
                      key, spelling.best);
        else if (key[0] != '_' && key[0] != '$')
            rg_report(reader->report, RG_WARNING, place(reader, name),
                      "\"%s\" is not a setting; remove it, or start a comment's key with _", key);
    }
}

static void read_flag(const Reader *reader, const char *name, const json_t *value, bool *flag) {
    bool read;
    if (value && rg_value_to_flag(value, &read)) *flag = read;
    else if (value) refuse(reader, name, value, "true or false");
}

static void read_side(const Reader *reader, const char *name, const json_t *value, int *pixels) {
    double read;
    if (value && rg_value_to_number(value, &read) && read >= 1 && read <= RG_MAX_VIEW_SIDE && read == floor(read))
        *pixels = (int)read;
    else if (value) refuse(reader, name, value, "a whole number of pixels, from 1 to 16384");
}

// A list of texts, or one text with commas. Digits may come as numbers.
static RgTexts read_names(const Reader *reader, const char *name, const json_t *value) {
    RgTexts names = {0};
    const char *rest = json_is_string(value) ? json_string_value(value) : "";
    for (RgSpan item; rg_text_next_item(&rest, &item);) RG_PUSH(names, rg_format("%.*s", item.length, item.start));
    bool ok = !value || json_is_string(value) || json_is_array(value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        if (json_is_string(item)) RG_PUSH(names, rg_copy_text(json_string_value(item)));
        else if (json_is_number(item)) RG_PUSH(names, rg_format("%g", json_number_value(item)));
        else ok = false;
    }
    if (!ok) refuse(reader, name, value, "a list of names: [\"first\", \"second\"]");
    return names;
}

static void read_buttons(const Reader *reader, const char *name, const json_t *value, RgButtons *buttons) {
    RgTexts names = read_names(reader, name, value);
    RG_EACH (typed, names) {
        RgButtons one;
        RgError err;
        if (rg_input_map_buttons(&(RgInputMap){0}, *typed, &one, place(reader, name), &err))
            rg_buttons_add(buttons, rg_button_find(*typed));
        else rg_report_error(reader->report, RG_PROBLEM, &err);
    }
    rg_texts_free(&names);
}

static void read_axis(const Reader *reader, const char *name, json_t *table) {
    json_t *values[3] = {0};
    take_keys(reader, name, table, (const char *[]){"negative", "positive", "analog", NULL}, values);
    RgNamedAxis *axis = rg_input_map_add_axis(&reader->config->input_map, name);
    read_buttons(reader, name, values[0], &axis->negative);
    read_buttons(reader, name, values[1], &axis->positive);
    RgTexts sources = read_names(reader, name, values[2]);
    RG_EACH (typed, sources) {
        bool inverted = (*typed)[0] == '-';
        RgNamedAxis source;
        RgError err;
        if (!rg_input_map_axis(&(RgInputMap){0}, *typed + inverted, &source, place(reader, name), &err))
            rg_report_error(reader->report, RG_PROBLEM, &err);
        for (int i = 0; i < RG_AXIS_COUNT; i++) axis->weights[i] += inverted ? -source.weights[i] : source.weights[i];
    }
    rg_texts_free(&sources);
}

static void read_input(const Reader *reader, json_t *table) {
    json_t *values[3] = {0}, *value;
    take_keys(reader, "input", table, (const char *[]){"actions", "axes", "dead_zone", NULL}, values);
    const char *name;
    if (is_table(reader, "actions", values[0]))
        json_object_foreach (values[0], name, value)
            read_buttons(reader, name, value, &rg_input_map_add_action(&reader->config->input_map, name)->buttons);
    if (is_table(reader, "axes", values[1]))
        json_object_foreach (values[1], name, value) read_axis(reader, name, value);
    double share;
    if (values[2] && rg_value_to_number(values[2], &share) && share >= 0 && share <= 0.9)
        reader->config->dead_zone = (float)share;
    else if (values[2]) refuse(reader, "dead_zone", values[2], "a number from 0 to 0.9");
}

static void read_window(const Reader *reader, json_t *table) {
    json_t *values[4] = {0};
    take_keys(reader, "window", table, (const char *[]){"width", "height", "fullscreen", "vsync", NULL}, values);
    read_side(reader, "width", values[0], &reader->config->width);
    read_side(reader, "height", values[1], &reader->config->height);
    read_flag(reader, "fullscreen", values[2], &reader->config->fullscreen);
    read_flag(reader, "vsync", values[3], &reader->config->vsync);
}

static void read_text(const Reader *reader, const char *name, const json_t *value, const char **text) {
    if (json_is_string(value)) *text = json_string_value(value);
    else if (value) refuse(reader, name, value, "a text in quotes");
}

static void read_fit(const Reader *reader, const json_t *value, RgFit *fit) {
    static const char *const names[] = {
        [RG_FIT_WIDEN] = "widen", [RG_FIT_KEEP_WIDTH] = "keep_width", [RG_FIT_FIXED] = "fixed"};
    RgFit found = 0;
    while (found < RG_COUNT(names) &&
           !(json_is_string(value) && rg_text_matches(json_string_value(value), names[found])))
        found++;
    if (found < RG_COUNT(names)) *fit = found;
    else if (value) refuse(reader, "fit", value, "\"widen\", \"keep_width\" or \"fixed\"");
}

// "16:9", "1280x720", [16, 9] or 1.78. 0 if it is none of them.
static double to_shape(const json_t *value) {
    double width = 0, height = 1;
    const char *text = json_string_value(value), *mark = text ? strpbrk(text, ":xX/") : NULL;
    bool ok;
    if (mark) {
        char *first = rg_format("%.*s", (int)(mark - text), text);
        ok = rg_text_to_number(first, &width) && rg_text_to_number(mark + 1, &height);
        free(first);
    } else if (json_array_size(value) == 2)
        ok = rg_value_to_number(json_array_get(value, 0), &width) &&
             rg_value_to_number(json_array_get(value, 1), &height);
    else ok = rg_value_to_number(value, &width);
    return ok && height > 0 ? width / height : 0;
}

static void read_screen(const Reader *reader, json_t *table) {
    json_t *values[5] = {0};
    take_keys(reader, "screen", table,
              (const char *[]){"fit", "shape", "border_color", "border_picture", "border_scene", NULL}, values);
    RgScreen *screen = &reader->config->screen;
    screen->shape = (float)reader->config->width / (float)reader->config->height;
    read_fit(reader, values[0], &screen->fit);
    double shape = values[1] ? to_shape(values[1]) : 0;
    if (shape >= 0.1 && shape <= 10) screen->shape = (float)shape;
    else if (values[1]) refuse(reader, "shape", values[1], "a width and a height such as \"16:9\", from 1:10 to 10:1");
    RgVec3 color;
    if (values[2] && rg_value_to_color(values[2], &color)) screen->border_color = color;
    else if (values[2]) refuse(reader, "border_color", values[2], "a color such as \"#101820\"");
    read_text(reader, "border_picture", values[3], &screen->border_picture);
    read_text(reader, "border_scene", values[4], &screen->border_scene);
    if (screen->fit != RG_FIT_FIXED && (values[2] || values[3] || values[4]))
        rg_report(reader->report, RG_WARNING, place(reader, "screen"),
                  "only a fixed shape has borders; set \"fit\" to \"fixed\"");
    else if (values[3] && values[4])
        rg_report(reader->report, RG_WARNING, place(reader, "screen"),
                  "border_scene hides border_picture; remove one of them");
}

// The count if there is no such layer.
static uint32_t find_layer(const RgLayers *layers, const char *name) {
    uint32_t index = 0;
    while (index < layers->count && !rg_text_matches(name, layers->names[index])) index++;
    return index;
}

static void report_unknown_layer(const Reader *reader, const char *name, const char *typed) {
    const RgLayers *layers = &reader->config->layers;
    RgSpelling spelling = {.typed = typed};
    for (uint32_t i = 0; i < layers->count; i++) rg_spelling_offer(&spelling, layers->names[i]);
    if (spelling.best)
        rg_report(reader->report, RG_PROBLEM, place(reader, name), "\"%s\" is not a layer; did you mean \"%s\"?", typed,
                  spelling.best);
    else
        rg_report(reader->report, RG_PROBLEM, place(reader, name),
                  "\"%s\" is not a layer; give it an entry in \"layers\"", typed);
}

static void read_meetings(const Reader *reader, const char *name, const json_t *value) {
    RgLayers *layers = &reader->config->layers;
    uint32_t layer = find_layer(layers, name);
    if (layer == layers->count) {
        rg_report(reader->report, RG_PROBLEM, place(reader, name), "is one layer too many; a game may have %d",
                  RG_MAX_LAYERS);
        return;
    }
    RgTexts names = read_names(reader, name, value);
    RG_EACH (typed, names) {
        uint32_t other = find_layer(layers, *typed);
        if (other == layers->count) {
            report_unknown_layer(reader, name, *typed);
            continue;
        }
        layers->meets[layer] |= 1U << other;
        layers->meets[other] |= 1U << layer;
    }
    rg_texts_free(&names);
}

static void read_layers(const Reader *reader, json_t *table) {
    if (!is_table(reader, "layers", table)) return;
    RgLayers *layers = &reader->config->layers;
    const char *name;
    json_t *value;
    json_object_foreach (table, name, value)
        if (find_layer(layers, name) == layers->count && layers->count < RG_MAX_LAYERS)
            layers->names[layers->count++] = name;
    json_object_foreach (table, name, value) read_meetings(reader, name, value);
}

static bool read_document(const Reader *reader, json_t *document) {
    json_t *values[7] = {0};
    take_keys(reader, NULL, document,
              (const char *[]){"version", "title", "window", "input", "layers", "screen", "network", NULL}, values);
    double version;
    if (values[0] && !(rg_value_to_number(values[0], &version) && version == FORMAT_VERSION)) {
        refuse(reader, "version", values[0], "1, the format that this redgem reads, or get a newer redgem");
        return false;
    }
    read_text(reader, "title", values[1], &reader->config->title);
    read_window(reader, values[2]);
    read_screen(reader, values[5]);
    read_input(reader, values[3]);
    read_layers(reader, values[4]);
    if (is_table(reader, "network", values[6]))
        rg_network_settings_read(&reader->config->network, values[6], place(reader, "network"), reader->report);
    return json_is_object(document);
}

bool rg_config_read(RgConfig *config, const char *path, RgReport *report) {
    *config = (RgConfig){.width = 1280,
                         .height = 720,
                         .vsync = true,
                         .dead_zone = 0.2F,
                         .layers = {.names = {"default"}, .meets = {1}, .count = 1}};
    Reader reader = {config, report, path};
    json_t *defaults = json_loads(default_input, 0, NULL);
    read_input(&reader, defaults);
    json_decref(defaults);
    if (!path) return true;
    RgError err;
    config->document = rg_json_read(path, report, &err);
    if (!config->document) rg_report_error(report, RG_PROBLEM, &err);
    return config->document && read_document(&reader, config->document);
}

void rg_config_free(RgConfig *config) {
    rg_input_map_free(&config->input_map);
    json_decref(config->document);
    json_decref(config->network.texts);
}
