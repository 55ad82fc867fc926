// What is under the pointer, and the hooks that hear of it. Nothing is picked until a game has a use for it.
#include "physics/query.h"
#include "script/vm.h"
#include "world/object.h"

static void free_trees(mrb_state *mrb, void *trees) {
    if (trees) rg_face_trees_free(trees);
    mrb_free(mrb, trees);
}

static const mrb_data_type trees_type = {"FaceTrees", free_trees};

// They are kept on Object, where a script cannot name them.
static RgFaceTrees *trees_of(mrb_state *mrb) {
    return DATA_PTR(mrb_iv_get(mrb, mrb_obj_value(mrb->object_class), mrb_intern_lit(mrb, "__face_trees__")));
}

static bool pick_at(RgScript *script, float x, float y, RgPick *pick) {
    const RgScriptHost *host = &script->host;
    const RgObject *camera = rg_object_get(host->world, rg_world_camera(host->world));
    float width = (float)host->input->view_width, height = (float)host->input->view_height;
    if (!camera || height <= 0) return false;
    float scale = rg_ui_stretch(host->ui, host->input->view_width, host->input->view_height) / height;
    RgRay ray = rg_camera_ray(host->world, camera, (2 * x - width) * scale, (height - 2 * y) * scale);
    if (rg_world_pick(host->world, trees_of(script->mrb), ray, camera->settings.camera_layers, pick)) return true;
    // A collider that is not drawn is no more than a last resort, or it would hide what is seen through it.
    RgHit hit;
    if (!rg_physics_raycast(host->physics, ray.from, ray.direction, 1000, (RgQueryFilter){0}, &hit) ||
        !rg_object_is_pickable(host->world, rg_object_get(host->world, hit.object)))
        return false;
    *pick = (RgPick){hit.object, hit.point, hit.normal, hit.distance};
    return true;
}

static bool is_free(const RgScript *script) {
    return !rg_ui_has_pointer(script->host.ui) && !script->requests.capture_mouse;
}

static bool pick_under_pointer(RgScript *script, RgPick *pick) {
    const RgInput *input = script->host.input;
    return is_free(script) && pick_at(script, input->pointer_x, input->pointer_y, pick) &&
           rg_script_is_alive(script, pick->object);
}

static bool listens(const RgBehaviour *behaviour) {
    for (RgHook hook = RG_HOOK_CLICK; hook <= RG_HOOK_HOVER_EXIT; hook++)
        if (behaviour->parameters[hook] >= 0) return true;
    return false;
}

// The thing that a mesh belongs to: the nearest of it and its ancestors that answers to the pointer, else the nearest
// that has a script or walks, else itself.
static RgObjectId whole_of(RgScript *script, RgObjectId part) {
    RgObjectId scripted = {0};
    for (RgObjectId at = part; at.generation; at = rg_object_parent(script->host.world, at)) {
        const RgObjectSettings *settings = &rg_object_get(script->host.world, at)->settings;
        const RgBehaviour *behaviour = rg_script_record(script, at)->behaviours;
        if (!scripted.generation && (behaviour || settings->nav.agent)) scripted = at;
        while (behaviour && !listens(behaviour)) behaviour = behaviour->next;
        if (behaviour || settings->hover_outline.x >= 0 || settings->pick == RG_PICK_BOX) return at;
    }
    return scripted.generation ? scripted : part;
}

static mrb_value new_hit(mrb_state *mrb, const RgPick *pick) {
    mrb_value parts[] = {rg_rb_object(mrb, whole_of(rg_rb_script(mrb), pick->object)), rg_rb_object(mrb, pick->object),
                         rg_rb_point(mrb, pick->point), rg_rb_vec3(mrb, pick->normal),
                         mrb_float_value(mrb, pick->distance)};
    return mrb_obj_new(mrb, mrb_class_get(mrb, "PointerHit"), RG_COUNT(parts), parts);
}

static mrb_value pick_method(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgScript *script = rg_rb_script(mrb);
    mrb_value pixel = mrb_get_arg1(mrb);
    RgPoint at = mrb_nil_p(pixel) ? (RgPoint){0} : rg_rb_to_point(mrb, pixel);
    RgPick pick;
    bool found =
        mrb_nil_p(pixel) ? pick_under_pointer(script, &pick) : pick_at(script, (float)at.x, (float)at.y, &pick);
    return found ? new_hit(mrb, &pick) : mrb_nil_value();
}

static mrb_value is_over_ui(mrb_state *mrb, mrb_value self) {
    (void)self;
    return mrb_bool_value(rg_ui_has_pointer(rg_rb_host(mrb)->ui));
}

void rg_rb_define_pointer(mrb_state *mrb) {
    static const RgMethod functions[] = {{"__pick", pick_method}, {"__pointer_on_ui", is_over_ui}, {0}};
    rg_rb_add_class_methods(mrb, mrb_module_get(mrb, "Scene"), functions);
    struct RData *trees = mrb_data_object_alloc(mrb, mrb->object_class, NULL, &trees_type);
    trees->data = mrb_calloc(mrb, 1, sizeof(RgFaceTrees));
    mrb_iv_set(mrb, mrb_obj_value(mrb->object_class), mrb_intern_lit(mrb, "__face_trees__"), mrb_obj_value(trees));
}

typedef struct {
    const RgBehaviour *behaviour;
    RgHook hook;
    RgObjectId object;
    const RgPick *pick; // For a click.
} News;

static mrb_value send_news(mrb_state *mrb, void *user) {
    const News *news = user;
    mrb_value argument = news->pick ? new_hit(mrb, news->pick) : rg_rb_object(mrb, news->object);
    rg_rb_send_hook(mrb, news->behaviour, news->hook, 1, &argument);
    return mrb_nil_value();
}

static void tell_one(RgScript *script, RgBehaviour *behaviour, News news) {
    news.behaviour = behaviour;
    if (behaviour && behaviour->started && behaviour->parameters[news.hook] >= 0 &&
        rg_script_is_running(script, behaviour))
        rg_script_call_for(script, behaviour, send_news, &news);
}

// The object's behaviours, and then the scene script.
static void tell(RgScript *script, News news) {
    if (!rg_object_exists(script->host.world, news.object)) news.object = (RgObjectId){0};
    else
        for (RgBehaviour *at = rg_script_record(script, news.object)->behaviours; at; at = at->next)
            tell_one(script, at, news);
    tell_one(script, script->scene_script, news);
}

static bool is_same_color(RgVec3 a, RgVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// An outline that a script has set meanwhile stays.
static void hover_over(RgScript *script, RgObjectId id) {
    RgWorld *world = script->host.world;
    RgPointerState *state = &script->pointer;
    const RgObject *old = rg_object_get(world, state->hovered), *new = rg_object_get(world, id);
    RgObjectId left = state->hovered;
    bool changes = !rg_object_same(left, id);
    if (old && state->outlined && (changes || !is_same_color(old->settings.hover_outline, state->outline))) {
        if (is_same_color(old->settings.outline, state->outline))
            rg_object_edit(world, left, RG_CHANGE_LOOK)->settings.outline = state->outline_before;
        state->outlined = false;
    }
    state->outlined &= !changes;
    state->hovered = id;
    if (new && !state->outlined &&new->settings.hover_outline.x >= 0) {
        state->outlined = true;
        state->outline_before = new->settings.outline;
        rg_object_edit(world, id, RG_CHANGE_LOOK)->settings.outline = state->outline = new->settings.hover_outline;
    }
    if (changes && left.generation) tell(script, (News){.hook = RG_HOOK_HOVER_EXIT, .object = left});
    if (changes && id.generation) tell(script, (News){.hook = RG_HOOK_HOVER_ENTER, .object = id});
}

void rg_script_note_pointer_hooks(RgScript *script, const RgBehaviour *behaviour) {
    const int8_t *parameters = behaviour->parameters;
    script->pointer.wants_hover |= parameters[RG_HOOK_HOVER_ENTER] >= 0 || parameters[RG_HOOK_HOVER_EXIT] >= 0;
    script->pointer.wants_clicks |= parameters[RG_HOOK_CLICK] >= 0 || parameters[RG_HOOK_RIGHT_CLICK] >= 0;
}

void rg_script_tell_pointer(RgScript *script) {
    const RgPointerState *state = &script->pointer;
    if (!state->wants_hover && !state->wants_clicks) return;
    const RgButtons *pressed = &script->host.input->pressed;
    bool left = rg_buttons_has(pressed, rg_button_find("mouse_left"));
    bool right = rg_buttons_has(pressed, rg_button_find("mouse_right"));
    if (!state->wants_hover && !left && !right) return;
    RgPick pick;
    RgObjectId id = pick_under_pointer(script, &pick) ? whole_of(script, pick.object) : (RgObjectId){0};
    if (state->wants_hover) hover_over(script, id);
    if (left && id.generation) tell(script, (News){NULL, RG_HOOK_CLICK, id, &pick});
    if (right && id.generation) tell(script, (News){NULL, RG_HOOK_RIGHT_CLICK, id, &pick});
}
