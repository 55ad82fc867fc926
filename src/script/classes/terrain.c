// What ruby/on_demand/terrain.rb stands on. They are methods of Scene, since a game may have a Terrain of its own.
// Where the object is nil, they work on all the terrains together.
#include "world/terrain.h"

#include "script/vm.h"
#include "world/object.h"

static const RgTerrain *terrain_of(mrb_state *mrb, mrb_value object) {
    const RgTerrain *terrain = rg_terrain_of(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, object));
    if (!terrain) mrb_raise(mrb, E_RUNTIME_ERROR, "the object has no terrain any more; set its `terrain` property");
    return terrain;
}

static mrb_value objects(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value list = mrb_ary_new(mrb);
    RG_EACH (terrain, *rg_world_terrains(rg_rb_host(mrb)->world))
        if (rg_object_get(rg_rb_host(mrb)->world, (*terrain)->id)->active)
            mrb_ary_push(mrb, list, rg_rb_object(mrb, (*terrain)->id));
    return list;
}

static mrb_value samples(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgTerrain *terrain = rg_terrain_of(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, mrb_get_arg1(mrb)));
    if (!terrain) return mrb_nil_value();
    return mrb_assoc_new(mrb, mrb_int_value(mrb, terrain->heights->columns),
                         mrb_int_value(mrb, terrain->heights->rows));
}

static bool find_ground(mrb_state *mrb, RgTerrainHit *hit) {
    mrb_value object, east, south;
    mrb_get_args(mrb, "ooo", &object, &east, &south);
    const RgWorld *world = rg_rb_host(mrb)->world;
    double x = rg_rb_to_number(mrb, east), z = rg_rb_to_number(mrb, south);
    if (mrb_nil_p(object)) return rg_terrains_ground(world, x, z, hit);
    const RgTerrain *terrain = terrain_of(mrb, object);
    RgTerrainFrame frame = rg_terrain_frame(world, terrain);
    return rg_terrain_ground(terrain, &frame, x, z, hit);
}

static mrb_value height_at(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgTerrainHit hit;
    return find_ground(mrb, &hit) ? mrb_float_value(mrb, hit.point.y) : mrb_nil_value();
}

static mrb_value normal_at(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgTerrainHit hit;
    return find_ground(mrb, &hit) ? rg_rb_vec3(mrb, hit.normal) : mrb_nil_value();
}

static mrb_value layer_at(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgWorld *world = rg_rb_host(mrb)->world;
    RgTerrainHit hit;
    if (!find_ground(mrb, &hit)) return mrb_nil_value();
    RgVec4 shares = rg_terrain_shares(rg_terrain_of(world, hit.terrain),
                                      &rg_object_get(world, hit.terrain)->settings.terrain, &hit);
    int most = 0;
    for (int i = 1; i < RG_TERRAIN_LAYERS; i++)
        if (shares.raw[i] > shares.raw[most]) most = i;
    return mrb_int_value(mrb, most + 1);
}

static mrb_value brush(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value object, center, radius, strength, layer, level;
    mrb_int kind;
    mrb_get_args(mrb, "oiooooo", &object, &kind, &center, &radius, &strength, &layer, &level);
    bool in_meters = kind == RG_BRUSH_RAISE || kind == RG_BRUSH_LOWER;
    RgBrush dab = {(RgBrushKind)kind,
                   rg_rb_to_point(mrb, center),
                   (float)rg_rb_to_number_in(mrb, radius, "radius", 0, 1e6),
                   (float)rg_rb_to_number_in(mrb, strength, "strength", 0, in_meters ? 1e6 : 1),
                   (int)rg_rb_to_number_in(mrb, layer, "layer", 1, RG_TERRAIN_LAYERS) - 1,
                   !mrb_nil_p(level)};
    if (dab.use_center) dab.center.y = rg_rb_to_number(mrb, level);
    rg_terrain_brush(rg_rb_host(mrb)->world, mrb_nil_p(object) ? (RgObjectId){0} : terrain_of(mrb, object)->id, &dab);
    return mrb_nil_value();
}

// The block takes a sample's x and z in the world, and gives its y. It may do anything, such as destroy the terrain, so
// the heights gather in a Ruby string and are written at the end.
static mrb_value shape(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value object, block;
    mrb_get_args(mrb, "o&!", &object, &block);
    const RgTerrain *terrain = terrain_of(mrb, object);
    RgTerrainFrame frame = rg_terrain_frame(rg_rb_host(mrb)->world, terrain);
    RgTerrainRect whole = {0, 0, terrain->heights->columns, terrain->heights->rows};
    mrb_value store = mrb_str_new(mrb, NULL, (size_t)whole.width * (size_t)whole.depth * sizeof(uint16_t));
    uint16_t *heights = (uint16_t *)(void *)RSTRING_PTR(store);
    int mark = mrb_gc_arena_save(mrb);
    for (int i = 0; i < whole.width * whole.depth; i++) {
        div_t at = div(i, whole.width);
        RgPoint point = rg_terrain_to_world(&frame, (RgPoint){at.rem, 0, at.quot});
        mrb_value place[] = {mrb_float_value(mrb, point.x), mrb_float_value(mrb, point.z)};
        point.y = rg_rb_to_number(mrb, mrb_yield_argv(mrb, block, 2, place));
        heights[i] = (uint16_t)fmin(fmax(rg_terrain_to_map(&frame, point).y + 0.5, 0), RG_HEIGHT_TOP);
        mrb_gc_arena_restore(mrb, mark);
    }
    terrain = terrain_of(mrb, object);
    if (terrain->heights->columns != whole.width || terrain->heights->rows != whole.depth)
        mrb_raise(mrb, E_RUNTIME_ERROR,
                  "the terrain got another picture while it was being shaped; change it afterwards");
    rg_terrain_write_heights(rg_rb_host(mrb)->world, terrain->id, whole, heights);
    return mrb_nil_value();
}

void rg_rb_define_terrain(mrb_state *mrb) {
    rg_rb_add_class_methods(mrb, mrb_module_get(mrb, "Scene"),
                            (RgMethod[]){{"__terrains", objects},
                                         {"__terrain_samples", samples},
                                         {"__terrain_height", height_at},
                                         {"__terrain_normal", normal_at},
                                         {"__terrain_layer", layer_at},
                                         {"__terrain_brush", brush},
                                         {"__terrain_shape", shape},
                                         {0}});
}
