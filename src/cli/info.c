#include <stdio.h>
#include <string.h>

#include "asset/document.h"
#include "asset/facts.h"
#include "cli/command.h"
#include "game/game.h"
#include "world/plan.h"

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static json_t *required_extensions(const RgPlan *plan) {
    RG_ARRAY(const char *) names = {0};
    RG_EACH (model, plan->models) {
        const json_t *listed =
            (*model)->document ? json_object_get((*model)->document->json, "extensionsRequired") : NULL;
        for (size_t i = 0; i < json_array_size(listed); i++)
            RG_PUSH(names, json_string_value(json_array_get(listed, i)));
    }
    RG_SORT(names, compare_names);
    json_t *sorted = json_array();
    RG_EACH (name, names)
        if (name == names.items || strcmp(name[-1], *name) != 0) json_array_append_new(sorted, json_string(*name));
    free(names.items);
    return sorted;
}

// To the micrometer, and never -0.
static double tidy(double meters) {
    return round(meters * 1e6) / 1e6 + 0.0;
}

static json_t *corner(RgPoint point) {
    return json_pack("[fff]", tidy(point.x), tidy(point.y), tidy(point.z));
}

static RgFacts sum_up(const RgPlan *plan) {
    RgFacts facts = rg_facts_none();
    RgAffine *placed = RG_NEW(RgAffine, plan->items.count);
    for (; facts.objects < plan->items.count; facts.objects++) {
        const RgPlanItem *item = &plan->items.items[facts.objects];
        const RgNode *node = item->node < 0 ? NULL : &item->model->nodes[item->node];
        RgAffine local = rg_affine_from_pose(&item->pose);
        placed[facts.objects] = item->parent < 0 ? local : rg_affine_mul(&placed[item->parent], &local);
        facts.skins += node && node->skin >= 0;
        facts.lights += item->light != NULL;
        facts.cameras += item->camera != NULL;
        if (item->mesh) rg_facts_add_mesh(&facts, node, item->mesh, &placed[facts.objects]);
    }
    RG_EACH (model, plan->models) facts.animations += (*model)->clip_count;
    rg_facts_finish(&facts);
    free(placed);
    return facts;
}

static json_t *describe(const RgPlan *plan) {
    RgFacts facts = sum_up(plan);
    json_t *bounds =
        facts.has_bounds ? json_pack("{soso}", "min", corner(facts.min), "max", corner(facts.max)) : json_null();
    return json_pack("{sisIsisisisisoso}", "objects", (int)facts.objects, "triangles", (json_int_t)facts.triangles,
                     "animations", (int)facts.animations, "skins", (int)facts.skins, "lights", (int)facts.lights,
                     "cameras", (int)facts.cameras, "extensions_required", required_extensions(plan), "bounds", bounds);
}

static void print_corner(const char *label, const json_t *point) {
    printf("%s", label);
    for (size_t axis = 0; axis < 3; axis++)
        printf("%s%g", axis ? ", " : "", json_number_value(json_array_get(point, axis)));
}

static void print_table(json_t *facts) {
    const char *key;
    json_t *value;
    json_object_foreach (facts, key, value) {
        printf("%-21s", key);
        if (json_is_integer(value)) printf("%lld", json_integer_value(value));
        else if (json_is_object(value)) {
            print_corner("", json_object_get(value, "min"));
            print_corner(" to ", json_object_get(value, "max"));
        } else if (json_array_size(value) == 0) printf("none");
        for (size_t i = 0; i < json_array_size(value); i++)
            printf("%s%s", i ? ", " : "", json_string_value(json_array_get(value, i)));
        putchar('\n');
    }
}

static RgPlan *load_first_level(const char *path, RgReport *report) {
    RgGame *game = rg_game_open(path, report);
    if (!game) return NULL;
    RgError err;
    RgPlan *plan = rg_plan_load(&(RgPlanSource){game->folder, game->level_paths.items[0]}, report, &err);
    if (!plan) rg_report_error(report, RG_PROBLEM, &err);
    rg_game_close(game);
    return plan;
}

static RgExitStatus info(const RgArguments *arguments) {
    RgReport report = {0};
    RgPlan *plan = load_first_level(arguments->operand, &report);
    rg_report_free(&report);
    if (!plan) return RG_EXIT_FAILURE;
    json_t *facts = describe(plan);
    if (rg_option_text(arguments, "--json")) {
        json_dumpf(facts, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        putchar('\n');
    } else print_table(facts);
    json_decref(facts);
    rg_plan_free(plan);
    return RG_EXIT_SUCCESS;
}

static const RgOption options[] = {{"--json", NULL, "print one JSON object"}, {0}};

const RgCommand rg_command_info = {"info", "GAME", "Counts what is in a model, or in a game's first level.", options,
                                   info};
