// The components of a text scene. Each type is a choice of schema rows, so none has a parser of its own.
#pragma once
#include "asset/model.h"
#include "base/array.h"
#include "world/schema.h"

// Where a component's value is kept: what a glTF file would hold in a mesh, a light or a camera, or else a property.
typedef enum { RG_HOME_MESH, RG_HOME_LIGHT, RG_HOME_CAMERA, RG_HOME_PROPS, RG_HOME_COUNT } RgHome;

typedef struct {
    const RgSchema *schema;
    const char *names; // A list, in which "sound_*" takes every name that starts so. NULL takes all the rows.
    RgHome home;
} RgRowChoice;

typedef struct {
    const char *name;
    const char *aliases;      // A list.
    const char *prefix;       // That its fields leave off their properties' names. May be NULL.
    const char *lead;         // The property that the field "kind" sets. May be NULL.
    const char *lead_default; // What that is if nothing sets it. May be NULL.
    RgRowChoice rows[5];      // Ends with no schema. The first one's home marks an object as having the component.
    const char *help;
} RgComponentType;

typedef struct {
    const char *name; // As a text scene writes it.
    const RgProp *row;
    RgHome home;
} RgComponentField;

typedef RG_ARRAY(RgComponentField) RgComponentFields;

extern const RgComponentType rg_component_types[];                             // Ends with no name.
const RgComponentType *rg_component_type_find(const char *typed);              // NULL if there is none.
void rg_component_fields(const RgComponentType *type, RgComponentFields *out); // Appends.

typedef struct {
    const char *mesh;
} RgMeshChoice;

typedef struct {
    RgMaterial material;
    const char *pictures[RG_MAP_COUNT];
    float texture_scale;
} RgLookValues;

// In the units that Blender shows.
typedef struct {
    RgLight light;
    float spot_size, spot_blend;
} RgLightValues;

typedef struct {
    RgCamera camera;
    float field_of_view, height;
} RgCameraValues;

extern const RgSchema rg_mesh_schema, rg_look_schema, rg_light_schema, rg_camera_schema;

RgLightValues rg_light_values(const RgLight *light);
RgCameraValues rg_camera_values(const RgCamera *camera);
// `base`, or else a new one, with the fields in `values`, which have been checked.
RgLight rg_light_from_values(const RgLight *base, const json_t *values);
RgCamera rg_camera_from_values(const RgCamera *base, const json_t *values);
// Sets each of `values` that is a row of the schema. The texts in `target` live in `kept`, a JSON object.
void rg_component_store(const RgSchema *schema, const json_t *values, void *target, json_t *kept);
