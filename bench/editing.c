// Times the editor's document on the level that it is given, which bench/editing.py makes. It draws nothing.
#include <stdio.h>

#include "base/clock.h"
#include "editor/document.h"
#include "world/transform.h"

enum { ROUNDS = 21, DRAG_FRAMES = 3 };

typedef struct {
    RgDoc *doc;
    RgDocIds all;
    RgDocId one;
    int round;
    double lap_start, longest_lap;
    RgError err;
} Bench;

// An edit that spans frames costs what its longest does.
static void end_frame(Bench *bench) {
    double now = rg_clock_thread_seconds();
    bench->longest_lap = fmax(bench->longest_lap, now - bench->lap_start);
    bench->lap_start = now;
}

static bool drag(Bench *bench, const RgDocId *ids, uint32_t count) {
    bool ok = true;
    rg_doc_begin(bench->doc, "Drag");
    for (uint32_t i = 0; ok && i < DRAG_FRAMES * count; i++) {
        RgDocId id = ids[i % count];
        RgPose pose = rg_transform_pose(rg_doc_world(bench->doc), rg_doc_object(bench->doc, id));
        pose.position.x += 0.37;
        ok = rg_doc_set_world_pose(bench->doc, id, &pose, &bench->err);
        if (i % count == count - 1) end_frame(bench);
    }
    rg_doc_end(bench->doc);
    return ok;
}

static bool select_all(Bench *bench) {
    bench->all.count = 0;
    const RgWorld *world = rg_doc_world(bench->doc);
    for (uint32_t slot = 0; slot < rg_world_slot_count(world); slot++) {
        const RgObject *object = rg_world_slot(world, slot);
        if (object && object->mesh) RG_PUSH(bench->all, rg_doc_id_of(bench->doc, object->id));
    }
    bench->one = bench->all.items ? bench->all.items[bench->all.count / 2] : 0;
    return true;
}

static bool drag_one(Bench *bench) {
    return drag(bench, &bench->one, 1);
}

static bool drag_thousand(Bench *bench) {
    return drag(bench, bench->all.items, bench->all.count / 10);
}

static bool drag_all(Bench *bench) {
    return drag(bench, bench->all.items, bench->all.count);
}

static bool set_property(Bench *bench) {
    json_t *value = json_integer(bench->round);
    bool ok = rg_doc_set_prop(bench->doc, &bench->one, 1, "health", value, &bench->err);
    json_decref(value);
    return ok;
}

static bool duplicate(Bench *bench) {
    return rg_doc_duplicate(bench->doc, &bench->one, 1, NULL, &bench->err);
}

static bool delete_one(Bench *bench) {
    return rg_doc_delete(bench->doc, &bench->one, 1, &bench->err);
}

static bool rename_one(Bench *bench) {
    return rg_doc_rename(bench->doc, bench->one, "Barrel", &bench->err);
}

static bool set_roughness(Bench *bench) {
    json_t *value = json_real(0.01 * bench->round);
    RgDocField field = {rg_component_type_find("MeshRenderer"), "roughness"};
    bool ok = rg_doc_set_field(bench->doc, &bench->one, 1, field, value, &bench->err);
    json_decref(value);
    return ok;
}

static int compare_times(const void *a, const void *b) {
    return RG_COMPARE(*(const double *)a, *(const double *)b);
}

static bool time_edit(Bench *bench, const char *name, bool (*edit)(Bench *)) {
    double times[2][ROUNDS];
    for (bench->round = 0; bench->round < ROUNDS; bench->round++) {
        bench->lap_start = rg_clock_thread_seconds();
        bench->longest_lap = 0;
        if (!edit(bench)) return false;
        end_frame(bench);
        rg_doc_undo(bench->doc);
        times[0][bench->round] = bench->longest_lap;
        times[1][bench->round] = rg_clock_thread_seconds() - bench->lap_start;
    }
    for (int i = 0; i < 2; i++) qsort(times[i], ROUNDS, sizeof(double), compare_times);
    printf("| %s | %.3f | %.3f |\n", name, 1000 * times[0][ROUNDS / 2], 1000 * times[1][ROUNDS / 2]);
    return true;
}

int main(int count, char **words) {
    RgReport report = {0};
    Bench bench = {0};
    bench.doc = rg_doc_open(count > 1 ? words[1] : ".", NULL, &report, &bench.err);
    puts("| edit | ms | ms to undo |\n|---|---|---|");
    bool ok = bench.doc && time_edit(&bench, "look up every object for a selection", select_all) &&
              time_edit(&bench, "drag one", drag_one) && time_edit(&bench, "drag a tenth", drag_thousand) &&
              time_edit(&bench, "drag all", drag_all) && time_edit(&bench, "set a property", set_property) &&
              time_edit(&bench, "duplicate one", duplicate) && time_edit(&bench, "delete one", delete_one) &&
              time_edit(&bench, "rename one", rename_one) && time_edit(&bench, "set a roughness", set_roughness) &&
              drag_all(&bench) && time_edit(&bench, "delete one, once all have unsaved changes", delete_one);
    if (!ok) rg_report_error(&report, RG_PROBLEM, &bench.err);
    free(bench.all.items);
    rg_doc_close(bench.doc);
    rg_report_free(&report);
    return !ok;
}
