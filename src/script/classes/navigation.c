// What ruby/on_demand/navigation.rb asks, and Scene's questions about what is near.
#include "script/vm.h"
#include "world/object.h"
#include "world/transform.h"

static RgNav *nav_of(mrb_state *mrb) {
    return rg_rb_host(mrb)->nav;
}

// An object, a radius, or nil.
static RgNavSize to_size(mrb_state *mrb, mrb_value walker) {
    RgNavSize size = rg_nav_size_of(NULL);
    if (rg_rb_peek_object(walker).generation)
        size = rg_nav_size_of(&rg_object_get(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, walker))->settings);
    else if (!mrb_nil_p(walker)) size.radius = (float)rg_rb_to_number_in(mrb, walker, "agent", 0.05, 6);
    return size;
}

RgPoint rg_rb_to_place(mrb_state *mrb, mrb_value value) {
    if (!rg_rb_peek_object(value).generation) return rg_rb_to_point(mrb, value);
    return rg_transform_position(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, value));
}

mrb_value rg_rb_points(mrb_state *mrb, const RgNavPoints *points) {
    if (!points) return mrb_nil_value();
    mrb_value list = mrb_ary_new_capa(mrb, points->count);
    int mark = mrb_gc_arena_save(mrb);
    RG_EACH (point, *points) {
        mrb_ary_push(mrb, list, rg_rb_point(mrb, *point));
        mrb_gc_arena_restore(mrb, mark);
    }
    return list;
}

static mrb_value path(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value walker, from, to;
    mrb_bool partial;
    mrb_get_args(mrb, "ooob", &walker, &from, &to, &partial);
    return rg_rb_points(mrb, rg_nav_path(nav_of(mrb), to_size(mrb, walker), rg_rb_to_place(mrb, from),
                                         rg_rb_to_place(mrb, to), partial));
}

typedef struct {
    RgNavSize size;
    RgPoint center;
    float radius;
} Circle;

static Circle circle_arguments(mrb_state *mrb, const char *name) {
    mrb_value walker, center, radius;
    mrb_get_args(mrb, "ooo", &walker, &center, &radius);
    return (Circle){to_size(mrb, walker), rg_rb_to_place(mrb, center),
                    (float)rg_rb_to_number_in(mrb, radius, name, 0, RG_NAV_MAX_RADIUS)};
}

static mrb_value nearest(mrb_state *mrb, mrb_value self) {
    (void)self;
    Circle circle = circle_arguments(mrb, "within");
    RgPoint point;
    bool found = rg_nav_nearest(nav_of(mrb), circle.size, circle.center, circle.radius, &point);
    return found ? rg_rb_point(mrb, point) : mrb_nil_value();
}

static mrb_value random_point(mrb_state *mrb, mrb_value self) {
    (void)self;
    Circle circle = circle_arguments(mrb, "radius");
    RgRandom random = rg_random_start(rg_random_bits(&rg_rb_script(mrb)->random));
    RgPoint point;
    bool found = rg_nav_random_point(nav_of(mrb), circle.size, circle.center, circle.radius, &random, &point);
    return found ? rg_rb_point(mrb, point) : mrb_nil_value();
}

static mrb_value build(mrb_state *mrb, mrb_value self) {
    (void)self;
    Circle circle = circle_arguments(mrb, "radius");
    return mrb_int_value(mrb, rg_nav_build(nav_of(mrb), circle.size, circle.center, circle.radius));
}

// Whether it gets there, and how far it gets.
static mrb_value line(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value walker, from, to;
    mrb_get_args(mrb, "ooo", &walker, &from, &to);
    RgPoint end;
    bool clear =
        rg_nav_line(nav_of(mrb), to_size(mrb, walker), rg_rb_to_place(mrb, from), rg_rb_to_place(mrb, to), &end);
    return mrb_assoc_new(mrb, mrb_bool_value(clear), rg_rb_point(mrb, end));
}

static mrb_value stats(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgNavStats now = rg_nav_stats(nav_of(mrb));
    return rg_rb_take_json(mrb, json_pack("{sisisIsisisi}", "tiles", now.tiles, "polygons", now.polygons, "tiles_built",
                                          (json_int_t)now.tiles_built, "agents", now.agents, "walking", now.walking,
                                          "waiting", now.waiting));
}

typedef struct {
    RgScript *script;
    RgObjectId asker;
} Asking;

static bool is_another_living(void *user, RgObjectId id) {
    const Asking *asking = user;
    return !rg_object_same(id, asking->asker) && rg_script_is_alive(asking->script, id);
}

static mrb_value nearby(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgScript *script = rg_rb_script(mrb);
    mrb_value tag, center, within;
    mrb_bool only_nearest;
    mrb_get_args(mrb, "ooob", &tag, &center, &within, &only_nearest);
    Asking asking = {script, rg_rb_peek_object(center)};
    RgNearbyQuery query = {rg_rb_to_text(mrb, tag),
                           rg_rb_to_place(mrb, center),
                           mrb_nil_p(within) ? INFINITY : rg_rb_to_number_in(mrb, within, "within", 0, 1e15),
                           only_nearest,
                           is_another_living,
                           &asking};
    if (!script->nearby) script->nearby = rg_nearby_create(script->host.world);
    RgObjectIds *ids = &script->scratch_ids;
    ids->count = 0;
    rg_nearby_find(script->nearby, &query, ids);
    if (only_nearest) return ids->count ? rg_rb_object(mrb, ids->items[0]) : mrb_nil_value();
    mrb_value list = mrb_ary_new_capa(mrb, ids->count);
    int mark = mrb_gc_arena_save(mrb);
    RG_EACH (id, *ids) {
        mrb_ary_push(mrb, list, rg_rb_object(mrb, *id));
        mrb_gc_arena_restore(mrb, mark);
    }
    return list;
}

void rg_rb_define_navigation(mrb_state *mrb) {
    static const RgMethod functions[] = {
        {"__nav_path", path}, {"__nav_nearest", nearest}, {"__nav_random", random_point}, {"__nav_build", build},
        {"__nav_line", line}, {"__nav_stats", stats},     {"__nearby", nearby},           {0},
    };
    rg_rb_add_class_methods(mrb, mrb_module_get(mrb, "Scene"), functions);
}
