// A user of the real editor, with no display: it finds a widget where the last frame put it, and sends the events that
// a mouse and a keyboard would.
#pragma once
#include "base/clock.h"
#include "base/text.h"
#include "editor/editing.h"
#include "editor/editor.h"
#include "editor/gui/controls.h"

static struct {
    RgEditor *editor;
    RgDoc *doc;
    double now;
    RgVec2 pointer;
} user;

static inline void frames(int count) {
    while (count--) {
        user.now += RG_STEP_SECONDS;
        do rg_editor_update(user.editor, user.now);
        while (rg_editor_has_events(user.editor));
    }
    user.doc = rg_editor_doc(user.editor);
}

static inline void send_event(RgEvent event) {
    event.seconds = user.now + RG_STEP_SECONDS;
    rg_editor_send(user.editor, &event);
    frames(1);
}

static inline void finish_work(void) {
    for (frames(1); rg_editor_is_working(user.editor); frames(1)) rg_clock_sleep(0.005);
    frames(2);
}

static inline void close_editor(void) {
    rg_editor_close(user.editor);
    user.editor = NULL;
}

// `game` is in the scratch folder. Each has settings and autosaves of its own.
static inline void open_editor(const char *game) {
    RgError err;
    close_editor();
    char *home = rg_format("%s.home", scratch_path(game));
    setenv("XDG_CONFIG_HOME", home, true);
    setenv("XDG_DATA_HOME", home, true);
    free(home);
    MUST(rg_folder_make(scratch_path(game), &err));
    user.editor =
        rg_editor_open(&(RgEditorOptions){scratch_path(game), .width = 1200, .height = 800, .headless = true}, &err);
    MUST(user.editor);
    rg_gui_record(rg_editor_gui(user.editor));
    finish_work();
}

static inline int after_last_test(void **state __attribute__((unused))) {
    close_editor();
    return 0;
}

static inline bool sees(const char *path) {
    RgGuiBox box, pane;
    return rg_gui_find(rg_editor_gui(user.editor), path, &box, &pane);
}

static inline void move_to(RgVec2 point) {
    send_event((RgEvent){RG_EVENT_MOVE, .x = point.x, .y = point.y, .moved_x = point.x - user.pointer.x,
                         .moved_y = point.y - user.pointer.y});
    user.pointer = point;
}

static inline void turn_wheel(float notches) {
    send_event((RgEvent){RG_EVENT_WHEEL, .moved_y = notches});
    frames(1);
}

// Scrolls to it first, if it must.
static inline RgVec2 at(const char *path) {
    RgGuiBox box = {0}, pane = {0};
    for (int tries = 0; tries < 50 && rg_gui_find(rg_editor_gui(user.editor), path, &box, &pane); tries++) {
        if (rg_holds(pane, rg_middle(box))) return rg_middle(box);
        move_to(rg_middle(pane));
        turn_wheel(box.y < pane.y ? 1 : -1);
    }
    fail_msg("the editor does not show %s", path);
    return user.pointer;
}

static inline RgVec2 beside(RgVec2 point, float right, float down) {
    return (RgVec2){{point.x + right, point.y + down}};
}

static inline RgVec2 at_place(double x, double y, double z) {
    RgVec2 point;
    assert_true(rg_editor_project(user.editor, rg_point(x, y, z), &point));
    return point;
}

static inline void set_button(const char *name, bool down) {
    RgButton button = rg_button_find(name);
    assert_true(button != RG_NO_BUTTON);
    send_event((RgEvent){RG_EVENT_BUTTON, .button = button, .place = button, .down = down});
}

// Such as "ctrl, z".
static inline void strike(const char *keys) {
    for (int down = 1; down >= 0; down--) {
        const char *rest = keys;
        for (RgSpan key; rg_text_next_item(&rest, &key);) {
            char name[32];
            snprintf(name, sizeof name, "%.*s", key.length, key.start);
            set_button(name, down);
        }
    }
    frames(2);
}

// Long enough after any other not to make a double click.
static inline void press_at(RgVec2 point, const char *button) {
    move_to(point);
    for (int i = 0; i < 2; i++) {
        user.now += 0.25;
        frames(1);
    }
    set_button(button, true);
}

static inline void click_at(RgVec2 point) {
    press_at(point, "mouse_left");
    strike("mouse_left");
}

static inline void click(const char *path) {
    click_at(at(path));
}

static inline void click_with(const char *key, RgVec2 point) {
    set_button(key, true);
    click_at(point);
    set_button(key, false);
}

static inline void right_click(const char *path) {
    press_at(at(path), "mouse_right");
    strike("mouse_right");
}

static inline void double_click(const char *path) {
    click(path);
    strike("mouse_left");
}

static inline void glide_to(RgVec2 to) {
    RgVec2 from = user.pointer;
    for (int i = 1; i <= 6; i++) move_to(glms_vec2_lerp(from, to, (float)i / 6));
}

static inline void drag_with(const char *button, RgVec2 from, RgVec2 to) {
    press_at(from, button);
    glide_to(to);
    set_button(button, false);
    frames(2);
}

static inline void drag(RgVec2 from, RgVec2 to) {
    drag_with("mouse_left", from, to);
}

static inline void type_text(const char *text) {
    send_event((RgEvent){RG_EVENT_TEXT, .text = text});
}

static inline void fill_in(const char *path, const char *text) {
    click(path);
    type_text(text);
    strike("enter");
}

// Clicks each part of a path such as "GameObject/Shapes/Cube" in turn, in the open menu or else in the menu bar.
static inline void choose(const char *path) {
    for (const char *end = path; *end;) {
        end += 1 + strcspn(end + 1, "/");
        char part[256];
        snprintf(part, sizeof part, "%.*s", (int)(end - path), path);
        click(part);
    }
}

static inline RgDocId named(const char *name) {
    RgError err;
    RgDocId id = rg_doc_find(user.doc, name, &err);
    MUST(id);
    return id;
}

static inline RgPose pose_of(const char *name) {
    return rg_transform_pose(rg_doc_world(user.doc), rg_doc_object(user.doc, named(name)));
}

static inline const json_t *prop_of(const char *name, const char *prop) {
    return json_object_get(rg_doc_item(user.doc, named(name))->props, prop);
}

static inline int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// The selected names in order of the alphabet, with a space after each.
static inline const char *selected(void) {
    static char text[1024];
    RG_ARRAY(const char *) names = {0};
    RG_EACH (id, *rg_editor_selection(user.editor)) RG_PUSH(names, rg_doc_item(user.doc, *id)->name);
    RG_SORT(names, by_text);
    size_t used = text[0] = 0;
    RG_EACH (name, names) used += (size_t)snprintf(text + used, sizeof text - used, "%s ", *name);
    free(names.items);
    return text;
}

// Draws the window, and gives its pixels. The caller frees them.
static inline RgImage look(void) {
    RgError err;
    RgBytes bytes = {0};
    RgImage image = {0};
    const char *path = scratch_path("window.png");
    rg_editor_draw(user.editor);
    MUST(rg_editor_screenshot(user.editor, path, &err) && rg_file_read(path, SIZE_MAX / 2, &bytes, &err) &&
         rg_image_decode(&(RgImageSource){path, bytes.data, bytes.size}, RG_MAX_IMAGE_SIDE, &image, &err));
    free(bytes.data);
    assert_non_null(image.pixels);
    return image;
}

// A floor with three crates, a lamp and a camera that looks down at them from +Z.
static inline void open_yard(const char *game) {
    char *file = rg_format("%s/scene.json", game);
    scratch_write(
        file, "{\"version\": 1, \"root\": \"Yard\", \"objects\": {"
              "\"Crate\": {\"components\": [{\"type\": \"MeshRenderer\", \"mesh\": \"cube\"}], \"props\": "
              "{\"collider\": \"box\"}},"
              "\"Yard\": {\"children\": ["
              "{\"name\": \"Floor\", \"prefab\": \"Crate\", \"position\": [0, -0.5, 0], \"scale\": [30, 1, 30]},"
              "{\"name\": \"A\", \"prefab\": \"Crate\", \"position\": [-3, 0.5, 0]},"
              "{\"name\": \"B\", \"prefab\": \"Crate\", \"position\": [0, 0.5, 0], \"rotation\": [0, 90, 0]},"
              "{\"name\": \"C\", \"prefab\": \"Crate\", \"position\": [3, 0.5, 0], \"props\": {\"pick\": \"none\"}},"
              "{\"name\": \"Lamp\", \"position\": [0, 3, -2], \"components\": [{\"type\": \"Light\"}]},"
              "{\"name\": \"Eye\", \"position\": [4, 6, 10], \"rotation\": [-29, 22, 0], \"components\": [{\"type\": "
              "\"Camera\"}]}]}}}");
    free(file);
    open_editor(game);
}
