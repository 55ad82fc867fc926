// ShapeKeys: the weights of an object's mesh and of every mesh below it, since a face is often several meshes.
#include <string.h>

#include "script/binding.h"
#include "world/animation/names.h"
#include "world/object.h"

typedef struct {
    const RgWorld *world;
    RgObjectId root;
} Family;

static uint32_t key_count(const RgObject *object) {
    return object->shape_weights && object->mesh ? object->mesh->shape_key_count : 0;
}

static uint32_t count_keys(Family family) {
    uint32_t count = 0;
    for (RgObjectId at = family.root; at.generation; at = rg_object_next_under(family.world, family.root, at))
        count += key_count(rg_object_get(family.world, at));
    return count;
}

// Keys are numbered on from mesh to mesh. This turns `*key` into its number within the object that it returns.
static const RgObject *owner_of(const Family *family, uint32_t *key) {
    for (RgObjectId at = family->root;; at = rg_object_next_under(family->world, family->root, at)) {
        const RgObject *object = rg_object_get(family->world, at);
        if (*key < key_count(object)) return object;
        *key -= key_count(object);
    }
}

static const char *key_name(const void *family, uint32_t key) {
    const RgObject *object = owner_of(family, &key);
    return object->mesh->shape_key_names[key];
}

static Family family_of(mrb_state *mrb, mrb_value self) {
    return (Family){rg_rb_host(mrb)->world, rg_rb_to_object(mrb, self)};
}

static uint32_t to_key(mrb_state *mrb, const Family *family, mrb_value name) {
    RgNames names = {key_name, family, count_keys(*family)};
    if (mrb_integer_p(name)) {
        if (mrb_integer(name) >= 0 && mrb_integer(name) < names.count) return (uint32_t)mrb_integer(name);
        mrb_raisef(mrb, E_ARGUMENT_ERROR, "there is no shape key number %v; there are %d, from 0", name,
                   (int)names.count);
    }
    RgError err;
    RgWhere where = {.object = rg_object_get(family->world, family->root)->name};
    int32_t key = rg_names_find(names, rg_rb_to_text(mrb, name), "shape key", where, &err);
    if (key < 0) rg_rb_raise(mrb, &err);
    return (uint32_t)key;
}

static mrb_value all_names(mrb_state *mrb, mrb_value self) {
    Family family = family_of(mrb, self);
    mrb_value list = mrb_ary_new(mrb);
    for (uint32_t key = 0, count = count_keys(family); key < count; key++)
        mrb_ary_push(mrb, list, mrb_str_new_cstr(mrb, key_name(&family, key)));
    return list;
}

static mrb_value weight(mrb_state *mrb, mrb_value self) {
    Family family = family_of(mrb, self);
    uint32_t key = to_key(mrb, &family, mrb_get_arg1(mrb));
    const RgObject *object = owner_of(&family, &key);
    return rg_rb_float(mrb, object->shape_weights[key]);
}

static mrb_value set_weight(mrb_state *mrb, mrb_value self) {
    mrb_value typed, value;
    mrb_get_args(mrb, "oo", &typed, &value);
    float wanted = (float)rg_rb_to_number_in(mrb, value, "a shape key's weight", -10, 10); // As in Blender.
    Family family = family_of(mrb, self);
    uint32_t key = to_key(mrb, &family, typed);
    const RgObject *first = owner_of(&family, &key);
    const char *name = first->mesh->shape_key_names[key];
    RgWorld *world = rg_rb_host(mrb)->world;
    for (RgObjectId at = family.root; at.generation; at = rg_object_next_under(world, family.root, at)) {
        const RgObject *object = rg_object_get(world, at);
        for (uint32_t i = 0; i < key_count(object); i++) {
            bool meant =
                (object == first && i == key) || (name[0] && strcmp(object->mesh->shape_key_names[i], name) == 0);
            if (meant && object->shape_weights[i] != wanted)
                rg_object_edit(world, at, RG_CHANGE_SHAPE)->shape_weights[i] = wanted;
        }
    }
    return value;
}

static mrb_value object_shape_keys(mrb_state *mrb, mrb_value self) {
    Family family = family_of(mrb, self);
    return count_keys(family) ? rg_rb_part(mrb, family.root, "ShapeKeys") : mrb_nil_value();
}

void rg_rb_define_shape_keys(mrb_state *mrb) {
    rg_rb_define_part(mrb, "ShapeKeys", (RgMethod[]){{"__names", all_names}, {"[]", weight}, {"[]=", set_weight}, {0}});
    rg_rb_add_methods(mrb, mrb_class_get(mrb, "GameObject"), (RgMethod[]){{"shape_keys", object_shape_keys}, {0}});
}
