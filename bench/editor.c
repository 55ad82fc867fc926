// Times the editor itself, from an event to the finished layout, on the level that bench/editing.py makes. It draws
// nothing. Times are the main thread's on the processor.
#include <stdio.h>
#include <time.h>

#include "base/clock.h"
#include "editor/editor.h"
#include "editor/gui/controls.h"

enum { ROUNDS = 21 };

typedef struct {
    RgEditor *editor;
    double now;
    double slowest; // Frame, since it was last cleared.
} Bench;

static double thread_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void run_frame(Bench *bench) {
    double start = thread_seconds();
    rg_editor_update(bench->editor, bench->now += 1e-3);
    bench->slowest = fmax(bench->slowest, thread_seconds() - start);
}

static void send_event(Bench *bench, RgEvent event) {
    event.seconds = bench->now;
    rg_editor_send(bench->editor, &event);
    run_frame(bench);
    run_frame(bench);
}

static void set_button(Bench *bench, const char *name, bool down) {
    send_event(bench, (RgEvent){RG_EVENT_BUTTON, .button = rg_button_find(name), .place = RG_NO_BUTTON, .down = down});
}

static void strike_with_ctrl(Bench *bench, const char *key) {
    for (int i = 0; i < 4; i++) set_button(bench, i % 2 ? key : "ctrl", i < 2);
}

static RgGuiBox find(const Bench *bench, const char *path) {
    RgGuiBox box, pane;
    if (rg_gui_find(rg_editor_gui(bench->editor), path, &box, &pane)) return box;
    fprintf(stderr, "error: the editor does not show %s\n", path);
    exit(1);
}

static void drag(Bench *bench, RgVec2 from, float right, float down) {
    send_event(bench, (RgEvent){RG_EVENT_MOVE, .x = from.x, .y = from.y});
    set_button(bench, "mouse_left", true);
    for (int i = 1; i <= 3; i++)
        send_event(bench,
                   (RgEvent){RG_EVENT_MOVE, .x = from.x + right * (float)i / 3, .y = from.y + down * (float)i / 3});
    set_button(bench, "mouse_left", false);
}

static void select_one(Bench *bench) {
    RgVec2 point;
    RgDoc *doc = rg_editor_doc(bench->editor);
    rg_editor_project(bench->editor, rg_doc_item(doc, rg_doc_at(doc, rg_doc_count(doc) / 2 + 50))->pose.position,
                      &point);
    drag(bench, point, 0, 0);
}

static void select_box(Bench *bench) {
    RgGuiBox view = find(bench, "Scene View");
    drag(bench, rg_middle(view), view.width / 5, view.height / 5);
}

static void select_all(Bench *bench) {
    strike_with_ctrl(bench, "a");
}

static int compare_times(const void *a, const void *b) {
    return RG_COMPARE(*(const double *)a, *(const double *)b);
}

static bool time_selection(Bench *bench, const char *name, void (*select)(Bench *)) {
    double times[3][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int down = 1; down >= 0; down--) set_button(bench, "escape", down);
        for (int part = 0; part < 3; part++) {
            bench->slowest = 0;
            if (part == 0) select(bench);
            else if (part == 1) drag(bench, rg_middle(find(bench, "Gizmo/X")), 30, 0);
            else strike_with_ctrl(bench, "z");
            times[part][round] = bench->slowest;
            if (rg_doc_is_dirty(rg_editor_doc(bench->editor)) != (part == 1)) return false;
        }
    }
    printf("| %s | %u |", name, rg_editor_selection(bench->editor)->count);
    for (int part = 0; part < 3; part++) {
        qsort(times[part], ROUNDS, sizeof(double), compare_times);
        printf(" %.2f |", 1000 * times[part][ROUNDS / 2]);
    }
    return puts("") >= 0;
}

int main(int count, char **words) {
    RgError err = {"a drag moved nothing, or was not undone"};
    Bench bench = {rg_editor_open(&(RgEditorOptions){count > 1 ? words[1] : ".", .headless = true}, &err)};
    if (bench.editor) rg_gui_record(rg_editor_gui(bench.editor));
    while (bench.editor && rg_editor_is_working(bench.editor)) {
        run_frame(&bench);
        rg_clock_sleep(0.02);
    }
    puts("| in the editor | objects | slowest frame, in ms, of selecting | of dragging | of undoing "
         "|\n|---|---|---|---|---|");
    bool ok = bench.editor && time_selection(&bench, "a click", select_one) &&
              time_selection(&bench, "a box", select_box) && time_selection(&bench, "Select All", select_all);
    if (!ok) fprintf(stderr, "error: %s\n", err.text);
    rg_editor_close(bench.editor);
    return !ok;
}
