#include "world/water.h"
#include "script/binding.h"

// Takes a point, or an x and a z for the highest water there.
static RgWaterSurface *find(mrb_state *mrb, RgPoint *place, RgWaterSample *sample) {
    mrb_value first, second;
    if (mrb_get_args(mrb, "o|o", &first, &second) == 1) *place = rg_rb_to_point(mrb, first);
    else *place = rg_point(rg_rb_to_number(mrb, first), 1e30, rg_rb_to_number(mrb, second));
    rg_water_sync(rg_rb_host(mrb)->world);
    return rg_water_at(rg_rb_host(mrb)->world, *place, sample);
}

static mrb_value height_at(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgWaterSample sample;
    return find(mrb, &(RgPoint){0}, &sample) ? mrb_float_value(mrb, sample.height) : mrb_nil_value();
}

static mrb_value normal_at(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgWaterSample sample;
    return find(mrb, &(RgPoint){0}, &sample) ? rg_rb_vec3(mrb, sample.normal) : mrb_nil_value();
}

static mrb_value object_at(mrb_state *mrb, mrb_value self) {
    (void)self;
    const RgWaterSurface *surface = find(mrb, &(RgPoint){0}, &(RgWaterSample){0});
    return surface ? rg_rb_object(mrb, surface->object) : mrb_nil_value();
}

static mrb_value depth_at(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgPoint place = rg_rb_to_point(mrb, mrb_get_arg1(mrb));
    RgWaterSample sample;
    return mrb_float_value(mrb, find(mrb, &place, &sample) ? fmax(sample.height - place.y, 0) : 0);
}

static mrb_value ring(mrb_state *mrb, mrb_value self) {
    (void)self;
    mrb_value at, size, power;
    mrb_get_args(mrb, "ooo", &at, &size, &power);
    RgPoint place = rg_rb_to_point(mrb, at);
    float radius = (float)rg_rb_to_number_in(mrb, size, "radius", 0, 1000);
    float strength = (float)rg_rb_to_number_in(mrb, power, "strength", 0, 1);
    RgWorld *world = rg_rb_host(mrb)->world;
    rg_water_sync(world);
    RgWaterSurface *surface = rg_water_at(world, place, &(RgWaterSample){0});
    if (surface) rg_water_add_ring(world, surface, place, radius, strength);
    return mrb_bool_value(surface);
}

static mrb_value ring_count(mrb_state *mrb, mrb_value self) {
    (void)self;
    RgObjectId id = rg_rb_to_object(mrb, mrb_get_arg1(mrb));
    RgWorld *world = rg_rb_host(mrb)->world;
    rg_water_sync(world);
    const RgWaterSurfaces *surfaces = rg_water_surfaces(world);
    mrb_int count = 0;
    for (uint32_t i = 0; surfaces && i < surfaces->count; i++)
        if (rg_object_same(surfaces->items[i].object, id)) count += rg_water_ring_count(world, &surfaces->items[i]);
    return mrb_int_value(mrb, count);
}

void rg_rb_define_water(mrb_state *mrb) {
    static const RgMethod functions[] = {
        {"height_at", height_at},
        {"normal_at", normal_at},
        {"object_at", object_at},
        {"depth_at", depth_at},
        {"__ring", ring},
        {"ring_count", ring_count},
        {0},
    };
    rg_rb_define_module(mrb, "Water", functions);
}
