// Seeded random clicks, drags and keys. Whatever they do, undoing takes it back.
#include "base/tree.h"
#include "editor/user.h"

static RgVec2 anywhere(RgRandom *random) {
    static const char *const panes[] = {"Hierarchy/Objects", "Scene View", "Inspector/Cards", "Inspector/Cards"};
    RgGuiBox box, pane;
    if (!rg_gui_find(rg_editor_gui(user.editor), panes[rg_random_below(random, 4)], &box, &pane)) return user.pointer;
    if (box.x == 0) box.height = fminf(box.height, 22 * (float)rg_doc_count(user.doc) + 30);
    return (RgVec2){{box.x + any_number(random, 0, box.width), box.y + any_number(random, 0, box.height)}};
}

static void act(RgRandom *random) {
    static const char *const keys[] = {"w",       "e",
                                       "r",       "t",
                                       "x",       "y",
                                       "o",       "f",
                                       "f2",      "f5",
                                       "delete",  "escape",
                                       "enter",   "tab",
                                       "up",      "down",
                                       "left",    "right",
                                       "ctrl, z", "ctrl, y",
                                       "ctrl, d", "ctrl, c",
                                       "ctrl, v", "ctrl, x",
                                       "ctrl, a", "ctrl, shift, f"};
    static const char *const texts[] = {"0", "2", "-3.5", "1e30", "nan", "#f80", "cube", "%n%s", "é ##"};
    static const char *const handles[] = {"Gizmo/X", "Gizmo/Y", "Gizmo/ZX", "Gizmo/Middle"};
    const char *key = keys[rg_random_below(random, RG_COUNT(keys))], *handle = handles[rg_random_below(random, 4)];
    RgGuiBox box, pane;
    float chance = any_number(random, 0, 100);
    RgVec2 from = anywhere(random), to = anywhere(random);
    if (chance < 12 && rg_gui_find(rg_editor_gui(user.editor), handle, &box, &pane) && rg_holds(pane, rg_middle(box)))
        from = rg_middle(box);
    if (chance < 25) {
        press_at(from, "mouse_left");
        glide_to(to);
        if (chance < 4) strike(key);
        strike("mouse_left");
    } else if (chance < 55) click_at(from);
    else if (chance < 62) {
        drag_with("mouse_right", from, from);
        click_at(beside(from, 30, any_number(random, 10, 150)));
    } else if (chance < 74) {
        click_at(from);
        type_text(texts[rg_random_below(random, RG_COUNT(texts))]);
        strike("enter");
    } else strike(key);
    if (sees("Dialog/Keep")) click(chance < 90 ? "Dialog/Keep" : "Dialog/Discard");
    if (sees("Dialog/Cancel")) click("Dialog/Cancel");
    if (sees("Game View")) click("Tabs/Scene");
}

// A level from Blender, with scripts.
static void open_starter(const char *game) {
    RgError err;
    MUST(rg_tree_copy(RG_SOURCE_FOLDER "/games/starter", scratch_path(game), &err));
    open_editor(game);
}

TEST(random_use_undoes_to_the_first_level) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        char game[32];
        snprintf(game, sizeof game, "monkey%d", (int)seed);
        if (seed % 2) open_starter(game);
        else open_yard(game);
        json_t *first = snapshot(user.doc);
        RgRandom random = rg_random_start(seed);
        choose("GameObject/Terrain");
        choose("GameObject/Effects/Particles");
        for (int i = 0; i < 250; i++) act(&random);
        for (int i = 0; i < 3; i++) strike("escape");
        if (rg_doc_playing(user.doc)) click("Toolbar/Play");
        if (sees("Dialog/Keep")) click("Dialog/Keep");
        int steps = 0;
        while (rg_doc_undo(user.doc)) steps++;
        assert_true(steps > 5);
        assert_shows(user.doc, first);
        json_decref(first);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_use_undoes_to_the_first_level)};
    return cmocka_run_group_tests(tests, NULL, after_last_test);
}
