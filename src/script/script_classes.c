// From the name of a script, as a level gives it, to the class that its file defines.
#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "script/vm.h"
#include "world/object.h"

typedef struct {
    const char *name;
    struct RClass *base;
    RgWhere asker; // The object whose property names it. All zeroes for a level's own script, which is optional.
    const char *path;
    struct RClass *found;
} Lookup;

// "camera_follow.rb" gives "CameraFollow".
static const char *usual_class_name(mrb_state *mrb, const char *path) {
    const char *name = rg_path_name(path), *end = name + strlen(name) - strlen(".rb");
    mrb_value result = mrb_str_new_lit(mrb, "");
    for (bool word_starts = true; name < end; name++) {
        char letter = (char)(word_starts ? toupper((unsigned char)*name) : *name);
        word_starts = strchr("_- ", letter);
        if (!word_starts) mrb_str_cat(mrb, result, &letter, 1);
    }
    return mrb_string_cstr(mrb, result);
}

static bool descends_from(struct RClass *class, const struct RClass *base) {
    for (class = class->super; class; class = class->super)
        if (class == base) return true;
    return false;
}

// Letter case is free, so that hud.rb may define HUD.
static int consider_constant(mrb_state *mrb, mrb_sym name, mrb_value value, void *user) {
    Lookup *lookup = user;
    if (mrb_class_p(value) && descends_from(mrb_class_ptr(value), lookup->base) &&
        rg_script_names_match(mrb_sym_name(mrb, name), rg_path_name(lookup->path)))
        lookup->found = mrb_class_ptr(value);
    return lookup->found != NULL;
}

// A hook with a slip in its name would silently never run. Short names are left alone: `state` is near `start`.
static int warn_of_misspelt_hook(mrb_state *mrb, mrb_sym method, mrb_method_t body, void *user) {
    (void)body;
    const Lookup *lookup = user;
    const char *name = mrb_sym_name(mrb, method), *meant = NULL;
    for (RgHook hook = 0; hook < RG_HOOK_COUNT; hook++) {
        const char *right = rg_hook_name(hook);
        if (strcmp(name, right) == 0) return 0;
        if (rg_script_names_match(name, right) || (strlen(right) > 10 && rg_text_distance(name, right) <= 2))
            meant = right;
    }
    if (meant)
        rg_report(rg_world_report(rg_rb_host(mrb)->world), RG_WARNING, (RgWhere){.file = lookup->path},
                  "the engine never calls `%s`; did you mean `%s`?", name, meant);
    return 0;
}

// mruby looks a constant up afresh at each use, through every ancestor. Scripts name Vector3 far more than any other,
// and finding it in their own class saves a twentieth of their time.
static void keep_vector_near(mrb_state *mrb, struct RClass *class) {
    mrb_sym name = mrb_intern_lit(mrb, "Vector3");
    mrb_iv_set(mrb, mrb_obj_value(class), name, mrb_const_get(mrb, mrb_obj_value(class), name));
}

static mrb_value load_class(mrb_state *mrb, void *user) {
    Lookup *lookup = user;
    const char *class_name = usual_class_name(mrb, lookup->path);
    mrb_value top = mrb_obj_value(mrb->object_class), before = mrb_iv_get(mrb, top, mrb_intern_cstr(mrb, class_name));
    if (mrb_class_p(before) && MRB_INSTANCE_TT(mrb_class_ptr(before)) != MRB_TT_OBJECT &&
        !descends_from(mrb_class_ptr(before), lookup->base))
        mrb_raisef(mrb, E_NAME_ERROR, "%s is one of the engine's classes; give the script and its class another name",
                   class_name);
    rg_rb_load_file(mrb, lookup->path);
    mrb_iv_foreach(mrb, top, consider_constant, lookup);
    if (!lookup->found)
        mrb_raisef(mrb, E_NAME_ERROR, "does not define the class that its name promises; write `class %s < %C`",
                   class_name, lookup->base);
    mrb_iv_set(mrb, mrb_obj_value(lookup->found), mrb_intern_lit(mrb, "__file__"),
               mrb_cptr_value(mrb, (void *)lookup->path));
    keep_vector_near(mrb, lookup->found);
    mrb_mt_foreach(mrb, lookup->found, warn_of_misspelt_hook, lookup);
    return mrb_nil_value();
}

static void report_missing(mrb_state *mrb, const Lookup *lookup) {
    const char *ending = rg_text_ends_with(lookup->name, ".rb") ? "" : ".rb";
    RgSpelling spelling = {.typed = mrb_string_cstr(mrb, mrb_format(mrb, "%s%s", lookup->name, ending))};
    mrb_value paths = rg_rb_script_paths(mrb, "scripts");
    for (mrb_int i = 0; i < RARRAY_LEN(paths); i++)
        rg_spelling_offer(&spelling, rg_path_name(mrb_string_cstr(mrb, mrb_ary_entry(paths, i))));
    RgReport *report = rg_world_report(rg_rb_host(mrb)->world);
    if (spelling.best)
        rg_report(report, RG_PROBLEM, lookup->asker, "its script scripts/%s is missing; did you mean \"%s\"?",
                  spelling.typed, spelling.best);
    else
        rg_report(report, RG_PROBLEM, lookup->asker,
                  "its script scripts/%s is missing; add the file, or change `script`", spelling.typed);
}

static mrb_value locate(mrb_state *mrb, void *user) {
    Lookup *lookup = user;
    RgScript *script = rg_rb_script(mrb);
    mrb_value key = mrb_format(mrb, "%C %s", lookup->base, lookup->name);
    mrb_value known = mrb_hash_fetch(mrb, script->script_classes, key, mrb_undef_value());
    if (mrb_class_p(known)) lookup->found = mrb_class_ptr(known);
    if (!mrb_undef_p(known)) return known;
    mrb_hash_set(mrb, script->script_classes, key, mrb_nil_value());

    mrb_value path = rg_rb_find_script(mrb, lookup->name);
    if (mrb_nil_p(path)) {
        if (lookup->asker.object) report_missing(mrb, lookup);
        return path;
    }
    lookup->path = mrb_sym_name(mrb, mrb_intern_str(mrb, path)); // Kept once, for as long as the VM.
    const char *file_name = rg_path_name(lookup->path);
    if (lookup->asker.object && strcmp(file_name, rg_path_name(lookup->name)) != 0)
        rg_report(rg_world_report(script->host.world), RG_WARNING, lookup->asker,
                  "script is \"%s\", which is taken as \"%s\"; write it that way", lookup->name, file_name);
    return path;
}

static mrb_value remember(mrb_state *mrb, void *user) {
    const Lookup *lookup = user;
    mrb_hash_set(mrb, rg_rb_script(mrb)->script_classes, mrb_format(mrb, "%C %s", lookup->base, lookup->name),
                 mrb_obj_value(lookup->found));
    return mrb_nil_value();
}

static struct RClass *look_up(RgScript *script, Lookup lookup) {
    rg_script_call(script, lookup.asker, locate, &lookup);
    RgWhere where = {.file = lookup.path, .object = lookup.asker.object};
    if (lookup.path && rg_script_call(script, where, load_class, &lookup))
        rg_script_call(script, where, remember, &lookup);
    return lookup.found;
}

struct RClass *rg_script_behaviour_class(RgScript *script, RgObjectId id, const char *name) {
    RgWhere asker = rg_object_where(rg_object_get(script->host.world, id));
    return look_up(script, (Lookup){.name = name, .base = script->behaviour, .asker = asker});
}

struct RClass *rg_script_scene_class(RgScript *script, const char *level_name) {
    char *name = rg_format("%s_scene.rb", level_name);
    struct RClass *class = look_up(script, (Lookup){.name = name, .base = script->scene_script_class});
    free(name);
    return class;
}

const char *rg_script_class_file(RgScript *script, struct RClass *class) {
    mrb_value file = mrb_iv_get(script->mrb, mrb_obj_value(class), mrb_intern_lit(script->mrb, "__file__"));
    return mrb_cptr_p(file) ? mrb_cptr(file) : NULL;
}
