#include "asset/gltf/geometry.h"
#include "asset/gltf/sections.h"

static RgBox bounds_of(const RgVec3 *positions, uint32_t count) {
    RgBox box = rg_box_empty();
    for (uint32_t i = 0; i < count; i++) box = rg_box_add(box, positions[i]);
    return box;
}

static void read_attributes(RgGltf *gltf, const RgGltfGeometry *geometry, RgPrimitive *out) {
    const json_t *attributes = geometry->attributes;
    out->vertex_count = geometry->positions.count;
    out->positions = (const RgVec3 *)geometry->positions.floats;
    out->bounds = bounds_of(out->positions, out->vertex_count);
    out->stated_bounds = rg_gltf_accessor_box(gltf, attributes, "POSITION", out->bounds);
    out->normals = rg_gltf_geometry_attribute(gltf, geometry, attributes, "NORMAL", RG_USE_NORMALS);
    if (out->normals)
        out->tangents = rg_gltf_geometry_attribute(gltf, geometry, attributes, "TANGENT", RG_USE_TANGENTS);
    out->colors = rg_gltf_geometry_attribute(gltf, geometry, attributes, "COLOR_0", RG_USE_COLORS);
    char name[] = "TEXCOORD_0";
    for (int map = 0; map < RG_MAX_UV_MAPS; map++, name[sizeof name - 2]++)
        out->uvs[map] = rg_gltf_geometry_attribute(gltf, geometry, attributes, name, RG_USE_VEC2);
}

static const RgShapeKey *read_shape_keys(RgGltf *gltf, const RgGltfGeometry *geometry, uint32_t count) {
    RgShapeKey *keys = count ? RG_GLTF_NEW(gltf, RgShapeKey, count) : NULL;
    for (uint32_t i = 0; keys && i < count; i++) {
        const json_t *target = json_array_get(json_object_get(geometry->primitive, "targets"), i);
        keys[i].positions = rg_gltf_geometry_attribute(gltf, geometry, target, "POSITION", RG_USE_VEC3);
        keys[i].normals = rg_gltf_geometry_attribute(gltf, geometry, target, "NORMAL", RG_USE_VEC3);
    }
    return keys;
}

static const int32_t *read_variant_materials(RgGltf *gltf, const json_t *primitive, int32_t usual) {
    const RgModel *model = gltf->model;
    const json_t *extension = rg_gltf_extension(primitive, "KHR_materials_variants");
    uint32_t mapping_count = rg_gltf_count(gltf, extension, "mappings");
    int32_t *materials = mapping_count ? RG_GLTF_NEW(gltf, int32_t, model->variant_count) : NULL;
    if (!materials) return NULL;
    for (uint32_t i = 0; i < model->variant_count; i++) materials[i] = usual;
    for (uint32_t i = 0; i < mapping_count; i++) {
        const json_t *mapping = json_array_get(json_object_get(extension, "mappings"), i);
        const json_t *variants = json_object_get(mapping, "variants");
        int32_t material = rg_gltf_index(gltf, mapping, "material", model->material_count);
        for (size_t k = 0; k < json_array_size(variants); k++) {
            int32_t variant = rg_gltf_index_value(gltf, json_array_get(variants, k), "variant", model->variant_count);
            if (variant >= 0) materials[variant] = material;
        }
    }
    return materials;
}

// Returns whether it has anything to draw.
static bool read_primitive(RgGltf *gltf, const json_t *json, uint32_t shape_key_count, uint32_t *joints_needed,
                           RgPrimitive *out) {
    RgGltfGeometry geometry = rg_gltf_geometry_open(gltf, json);
    uint64_t vertices = (uint64_t)geometry.positions.count * (1 + shape_key_count);
    *out = (RgPrimitive){.material = rg_gltf_index(gltf, json, "material", gltf->model->material_count)};
    if (vertices && rg_gltf_tally(gltf, &gltf->vertex_total, vertices, RG_MAX_VERTICES, "vertices"))
        rg_gltf_geometry_connect(gltf, &geometry, out);
    if (out->index_count) {
        read_attributes(gltf, &geometry, out);
        uint32_t joints = rg_gltf_geometry_skin(gltf, &geometry, out);
        if (joints > *joints_needed) *joints_needed = joints;
        out->shape_keys = read_shape_keys(gltf, &geometry, shape_key_count);
        out->variant_materials = read_variant_materials(gltf, json, out->material);
    }
    rg_gltf_geometry_close(&geometry);
    return out->index_count > 0;
}

// A primitive that has fewer than the others is taken not to move with the rest.
static void name_shape_keys(RgGltf *gltf, const json_t *json, RgMesh *mesh) {
    const json_t *primitives = json_object_get(json, "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        uint32_t count = rg_gltf_count(gltf, json_array_get(primitives, i), "targets");
        if (count > mesh->shape_key_count) mesh->shape_key_count = count;
    }
    if (mesh->shape_key_count > RG_MAX_SHAPE_KEYS)
        rg_gltf_fail(gltf, "has %u shape keys and the limit is %d; remove some", mesh->shape_key_count,
                     RG_MAX_SHAPE_KEYS);
    const char **names = RG_GLTF_NEW(gltf, const char *, mesh->shape_key_count);
    for (uint32_t i = 0; names && i < mesh->shape_key_count; i++) {
        const char *name = json_string_value(json_array_get(json_object_get(mesh->extras, "targetNames"), i));
        names[i] = name ? name : "";
    }
    mesh->shape_key_names = names;
}

static RgMesh read_mesh(RgGltf *gltf, const json_t *json, uint32_t *joints_needed) {
    RgMesh mesh = {.name = rg_gltf_text(json, "name", ""), .bounds = rg_box_empty(), .extras = rg_gltf_extras(json)};
    uint32_t count = rg_gltf_count(gltf, json, "primitives");
    name_shape_keys(gltf, json, &mesh);
    RgPrimitive *primitives = RG_GLTF_NEW(gltf, RgPrimitive, count);
    for (uint32_t i = 0; primitives && i < count && !gltf->failed; i++) {
        RgPrimitive *next = &primitives[mesh.primitive_count];
        const json_t *primitive = rg_gltf_enter_part(gltf, json, "primitives", i);
        if (!read_primitive(gltf, primitive, mesh.shape_key_count, joints_needed, next)) continue;
        mesh.bounds = rg_box_join(mesh.bounds, next->bounds);
        mesh.primitive_count++;
    }
    mesh.primitives = primitives;
    if (primitives && !gltf->failed) mesh.fingerprint = rg_mesh_fingerprint(&mesh);
    return mesh;
}

void rg_gltf_read_meshes(RgGltf *gltf) {
    uint32_t count = gltf->model->mesh_count = rg_gltf_count(gltf, gltf->root, "meshes");
    RgMesh *meshes = RG_GLTF_NEW(gltf, RgMesh, count);
    gltf->joints_needed = RG_ARENA_NEW(&gltf->scratch, uint32_t, count);
    for (uint32_t i = 0; meshes && i < count && !gltf->failed; i++)
        meshes[i] = read_mesh(gltf, rg_gltf_enter(gltf, gltf->root, "meshes", i), &gltf->joints_needed[i]);
    gltf->model->meshes = meshes;
}
