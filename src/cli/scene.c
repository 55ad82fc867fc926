// `redgem scene`: the editor's changes, from a shell.
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "cli/command.h"
#include "editor/document/assign.h"
#include "editor/document/fields.h"

static const RgOption options[] = {
    {"--json", NULL, "list each object's pose, components, materials and properties, as JSON"},
    {0},
};

// What follows the file.
typedef struct {
    const char *const *items;
    uint32_t count;
    bool as_json;
} Words;

static json_t *describe(const RgDoc *doc, RgDocId id) {
    const RgPlanItem *item = rg_doc_item(doc, id);
    json_t *components = json_array(), *materials = json_array();
    for (const RgComponentType *type = rg_component_types; type->name; type++)
        if (rg_doc_has_component(doc, id, type)) json_array_append_new(components, json_string(type->name));
    for (uint32_t i = 0; rg_doc_material(doc, id, i); i++)
        json_array_append_new(materials, json_string(rg_doc_material(doc, id, i)));
    char *path = rg_doc_path_of(doc, id), *parent = rg_doc_path_of(doc, rg_doc_parent(doc, id));
    json_t *object =
        json_pack("{ssssss?sosososbsososo}", "name", item->name, "path", path, "parent", parent, "position",
                  rg_json_point(item->pose.position), "rotation", rg_json_floats(rg_doc_degrees(doc, id).raw, 3),
                  "scale", rg_json_floats(item->pose.scale.raw, 3), "enabled", item->enabled, "components", components,
                  "materials", materials, "props", item->props ? json_incref(item->props) : json_object());
    free(parent);
    free(path);
    return object;
}

static void print_path(const RgDoc *doc, RgDocId id) {
    char *path = rg_doc_path_of(doc, id);
    size_t size = 6 * strlen(path) + 8;
    char *shown = rg_alloc(size, 1);
    rg_text_escape(shown, size, path);
    puts(shown);
    free(shown);
    free(path);
}

static bool list(RgDoc *doc, Words words, RgDocIds *shown, RgError *err) {
    (void)err;
    for (uint32_t i = 0; !words.as_json && i < rg_doc_count(doc); i++) RG_PUSH(*shown, rg_doc_at(doc, i));
    if (!words.as_json) return true;
    json_t *objects = json_array(), *all = json_pack("{siso}", "version", 1, "objects", objects);
    for (uint32_t i = 0; i < rg_doc_count(doc); i++) json_array_append_new(objects, describe(doc, rg_doc_at(doc, i)));
    char *text = rg_json_text(all, false);
    fputs(text, stdout);
    free(text);
    json_decref(all);
    return true;
}

// A new parent comes first, so that a pose is from that whatever the order in which they were typed.
static bool assign_all(RgDoc *doc, RgDocId id, Words words, RgError *err) {
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 1; i < words.count; i++) {
            bool is_parent = rg_span_matches((RgSpan){words.items[i], (int)strcspn(words.items[i], "=")}, "parent");
            if (is_parent == !pass && !rg_doc_assign(doc, id, words.items[i], err)) return false;
        }
    return true;
}

static bool set(RgDoc *doc, Words words, RgDocIds *shown, RgError *err) {
    (void)shown;
    RgDocId id = rg_doc_find(doc, words.items[0], err);
    return id && assign_all(doc, id, words, err);
}

// A new object is made under its parent, where it would otherwise keep its place in the world.
static bool find_place(const RgDoc *doc, Words words, RgDocPlace *place, RgError *err) {
    static const char key[] = "parent=";
    for (uint32_t i = 1; i < words.count; i++) {
        const char *name = strncmp(words.items[i], key, strlen(key)) == 0 ? words.items[i] + strlen(key) : "";
        if (*name && *name != '"' && strcmp(name, "null") != 0 && !(place->parent = rg_doc_find(doc, name, err)))
            return false;
    }
    return true;
}

static bool add(RgDoc *doc, Words words, RgDocIds *shown, RgError *err) {
    const char *what = words.items[0];
    RgDocPlace place = {0};
    if (!find_place(doc, words, &place, err)) return false;
    json_error_t problem;
    json_t *fields = *what == '{' ? json_loads(what, 0, &problem) : NULL;
    if (*what == '{' && !fields)
        return rg_fail(err, (RgWhere){0}, "the object is not valid JSON: %s; mend it", problem.text);
    RgDocId id = fields                ? rg_doc_add(doc, fields, place, err)
                 : strpbrk(what, "./") ? rg_doc_add_prefab(doc, what, place, err)
                                       : rg_doc_create(doc, what, place, err);
    json_decref(fields);
    RG_PUSH(*shown, id);
    return id && assign_all(doc, id, words, err);
}

static bool remove_all(RgDoc *doc, Words words, RgDocIds *shown, RgError *err) {
    (void)shown;
    RgDocIds ids = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < words.count; i++) {
        RG_PUSH(ids, rg_doc_find(doc, words.items[i], err));
        ok = ids.items[i];
    }
    ok = ok && rg_doc_delete(doc, ids.items, ids.count, err);
    free(ids.items);
    return ok;
}

static bool import(RgDoc *doc, Words words, RgDocIds *shown, RgError *err) {
    bool ok = rg_doc_import(doc, words.items[0], (RgDocPlace){0}, shown, err);
    RG_EACH (id, *shown) ok = ok && assign_all(doc, *id, words, err);
    return ok;
}

static const struct Action {
    const char *name, *form;
    uint32_t least, most; // Words after the file.
    bool assigns, creates;
    bool (*run)(RgDoc *doc, Words words, RgDocIds *shown, RgError *err);
} actions[] = {
    {"list", "FILE", 0, 0, .run = list},
    {"set", "FILE OBJECT KEY=VALUE...", 2, UINT32_MAX, true, .run = set},
    {"add", "FILE WHAT [KEY=VALUE...]", 1, UINT32_MAX, true, true, add},
    {"remove", "FILE OBJECT...", 1, UINT32_MAX, .run = remove_all},
    {"import", "FILE MODEL [KEY=VALUE...]", 1, UINT32_MAX, true, true, import},
};

static const struct Action *choose(const RgArguments *arguments) {
    const struct Action *action = actions;
    while (action < actions + RG_COUNT(actions) && !rg_text_matches(arguments->operand, action->name)) action++;
    uint32_t count = arguments->more.count;
    bool ok = action < actions + RG_COUNT(actions) ||
              rg_usage_error(arguments->command, "\"%s\" is not an action; choose list, set, add, remove or import",
                             arguments->operand);
    if (ok && (!count || count - 1 < action->least || count - 1 > action->most))
        ok = rg_usage_error(arguments->command, "write it as: redgem scene %s %s", action->name, action->form);
    for (uint32_t i = 2; ok && action->assigns && i < count; i++)
        if (!strchr(arguments->more.items[i], '=') || *arguments->more.items[i] == '=')
            ok = rg_usage_error(arguments->command, "\"%s\" is not KEY=VALUE; put a value with spaces in quotes",
                                arguments->more.items[i]);
    return ok ? action : NULL;
}

// Notes are about how a level will play.
static void print_faults(void *user, RgSeverity severity, const char *text) {
    (void)user;
    if (severity != RG_NOTE) fprintf(stderr, "%s: %s\n", rg_severity_name(severity), text);
}

static RgExitStatus scene(const RgArguments *arguments) {
    const struct Action *action = choose(arguments);
    if (!action) return RG_EXIT_USAGE;
    const char *path = arguments->more.items[0];
    Words words = {arguments->more.items + 1, arguments->more.count - 1, rg_option_text(arguments, "--json")};
    RgReport report = {print_faults};
    RgError err;
    RgDocIds shown = {0};
    RgDoc *doc = rg_doc_open(path, &(RgDocOptions){!rg_folder_exists(path), action->creates}, &report, &err);
    bool ok = doc && action->run(doc, words, &shown, &err) && (!rg_doc_is_dirty(doc) || rg_doc_save(doc, false, &err));
    if (!ok) rg_report_error(&report, RG_PROBLEM, &err);
    if (ok)
        RG_EACH (id, shown) print_path(doc, *id);
    free(shown.items);
    rg_doc_close(doc);
    rg_report_free(&report);
    return ok ? RG_EXIT_SUCCESS : RG_EXIT_FAILURE;
}

const RgCommand rg_command_scene = {
    "scene",
    "ACTION",
    "Lists or changes the objects of a level or a prefab, in place.",
    options,
    scene,
    "actions:\n"
    "  list FILE\n"
    "  set FILE OBJECT KEY=VALUE...\n"
    "  add FILE WHAT [KEY=VALUE...]      WHAT is a kind such as empty, cube or sun, a prefab file, or JSON\n"
    "  remove FILE OBJECT...\n"
    "  import FILE MODEL [KEY=VALUE...]\n\n"
    "OBJECT is a name, or a path as list prints it. KEY is name, position, rotation, scale, enabled, parent,\n"
    "sibling_index, a component's field such as Light.color, or else a custom property. VALUE is JSON if it\n"
    "parses, and else text; null takes a value away.\n"};
