// Either a level's material, which all its users follow, or one object's, which is copied when first changed.
#include "world/material.h"
#include "script/vm.h"
#include "world/object.h"

typedef struct {
    RgObjectId object; // None for a shared material.
    uint32_t index;    // Of the object's primitive, or else of the world's material.
    uint32_t birth;    // Of a shared material.
} MaterialRef;

static mrb_value wrap(mrb_state *mrb, RgObjectId object, uint32_t index) {
    MaterialRef ref = {object, index, object.generation ? 0 : rg_material_get(rg_rb_host(mrb)->world, index)->birth};
    return rg_rb_inline_new(mrb, mrb_class_get(mrb, "Material"), &ref, sizeof ref);
}

static bool still_exists(const RgWorld *world, const MaterialRef *ref) {
    if (!ref->object.generation) return rg_material_get(world, ref->index)->birth == ref->birth;
    const RgObject *object = rg_object_get(world, ref->object);
    return object && object->mesh && ref->index < object->mesh->primitive_count;
}

static uint32_t index_of(mrb_state *mrb, mrb_value self, bool to_change) {
    RgWorld *world = rg_rb_host(mrb)->world;
    const MaterialRef *ref = rg_rb_inline_peek(self, mrb_class_get(mrb, "Material"));
    if (!ref || !still_exists(world, ref))
        mrb_raise(mrb, mrb_class_get(mrb, "DestroyedObjectError"), "this material went with its object or its level");
    if (!ref->object.generation) return ref->index;
    return to_change ? rg_object_own_material(world, ref->object, ref->index)
                     : rg_object_material(rg_object_get(world, ref->object), ref->index);
}

static const RgWorldMaterial *material_of(mrb_state *mrb, mrb_value self) {
    return rg_material_get(rg_rb_host(mrb)->world, index_of(mrb, self, false));
}

static RgMaterial *edit(mrb_state *mrb, mrb_value self) {
    return rg_material_edit(rg_rb_host(mrb)->world, index_of(mrb, self, true));
}

// Held to the range and not refused, since a fade may overshoot.
static float amount_argument(mrb_state *mrb, double max) {
    return (float)fmin(fmax(rg_rb_to_number(mrb, mrb_get_arg1(mrb)), 0), max);
}

static mrb_value name(mrb_state *mrb, mrb_value self) {
    return mrb_str_new_cstr(mrb, material_of(mrb, self)->values.name);
}

static mrb_value color(mrb_state *mrb, mrb_value self) {
    return rg_rb_color(mrb, material_of(mrb, self)->values.color);
}

static mrb_value set_color(mrb_state *mrb, mrb_value self) {
    RgVec4 linear = rg_rb_to_color(mrb, mrb_get_arg1(mrb));
    edit(mrb, self)->color = linear;
    return self;
}

static mrb_value emission(mrb_state *mrb, mrb_value self) {
    return rg_rb_color(mrb, glms_vec4(material_of(mrb, self)->values.emission, 1));
}

static mrb_value set_emission(mrb_state *mrb, mrb_value self) {
    RgVec3 linear = glms_vec3(rg_rb_to_color(mrb, mrb_get_arg1(mrb)));
    edit(mrb, self)->emission = linear;
    return self;
}

static mrb_value emission_strength(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, material_of(mrb, self)->values.emission_strength);
}

static mrb_value set_emission_strength(mrb_state *mrb, mrb_value self) {
    float amount = amount_argument(mrb, 1e6);
    edit(mrb, self)->emission_strength = amount;
    return self;
}

static mrb_value roughness(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, material_of(mrb, self)->values.roughness);
}

static mrb_value set_roughness(mrb_state *mrb, mrb_value self) {
    float amount = amount_argument(mrb, 1);
    edit(mrb, self)->roughness = amount;
    return self;
}

static mrb_value metallic(mrb_state *mrb, mrb_value self) {
    return rg_rb_float(mrb, material_of(mrb, self)->values.metallic);
}

static mrb_value set_metallic(mrb_state *mrb, mrb_value self) {
    float amount = amount_argument(mrb, 1);
    edit(mrb, self)->metallic = amount;
    return self;
}

static mrb_value get_prop(mrb_state *mrb, mrb_value self) {
    const char *key = rg_rb_to_text(mrb, mrb_get_arg1(mrb));
    return rg_rb_from_json(mrb, json_object_get(material_of(mrb, self)->props, key));
}

static mrb_value set_prop(mrb_state *mrb, mrb_value self) {
    mrb_value key, value;
    mrb_get_args(mrb, "oo", &key, &value);
    const char *prop_name = rg_rb_to_text(mrb, key);
    uint32_t index = index_of(mrb, self, true);
    RgError err;
    json_t *typed = rg_rb_to_json(mrb, value);
    bool ok = rg_material_set_prop(rg_rb_host(mrb)->world, index, prop_name, typed, &err);
    json_decref(typed);
    if (!ok) rg_rb_raise(mrb, &err);
    return value;
}

static mrb_value find(mrb_state *mrb, mrb_value self) {
    (void)self;
    uint32_t index;
    bool found = rg_material_find(rg_rb_host(mrb)->world, rg_rb_to_text(mrb, mrb_get_arg1(mrb)), &index);
    return found ? wrap(mrb, (RgObjectId){0}, index) : mrb_nil_value();
}

static mrb_value object_materials(mrb_state *mrb, mrb_value self) {
    const RgObject *object = rg_object_get(rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self));
    mrb_value list = mrb_ary_new(mrb);
    for (uint32_t i = 0; object->mesh && i < object->mesh->primitive_count; i++)
        mrb_ary_push(mrb, list, wrap(mrb, object->id, i));
    return list;
}

void rg_rb_define_material(mrb_state *mrb) {
    static const RgMethod methods[] = {
        {"name", name},
        {"color", color},
        {"color=", set_color},
        {"emission", emission},
        {"emission=", set_emission},
        {"emission_strength", emission_strength},
        {"emission_strength=", set_emission_strength},
        {"roughness", roughness},
        {"roughness=", set_roughness},
        {"metallic", metallic},
        {"metallic=", set_metallic},
        {"[]", get_prop},
        {"[]=", set_prop},
        {0},
    };
    struct RClass *class = rg_rb_define_class(mrb, "Material", MRB_TT_ISTRUCT, methods);
    rg_rb_add_class_methods(mrb, class, (RgMethod[]){{"find", find}, {0}});
    rg_rb_add_methods(mrb, rg_rb_script(mrb)->game_object, (RgMethod[]){{"materials", object_materials}, {0}});
}
