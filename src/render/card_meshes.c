#include <string.h>

#include "render/card_model.h"

// The locations in surface_vertex.glsl.
enum { POSITION, NORMAL, TANGENT, COLOR, JOINTS, WEIGHTS, UV_01, UV_23, FIRST_OF_INSTANCE };

static void add_attribute(RgLayout *layout, int location, bool present, uint8_t width, RgAttributeType type) {
    if (!present) return;
    layout->attributes[location].width = width;
    layout->attributes[location].type = (uint8_t)type;
    layout->attributes[location].offset = layout->vertex_stride;
    layout->vertex_stride += width * (type == RG_SHORTS ? sizeof(uint16_t) : sizeof(float));
}

static RgLayout layout_of(const RgPrimitive *part) {
    RgLayout layout = {.instance_stride = sizeof(RgInstanceData)};
    add_attribute(&layout, POSITION, true, 3, RG_FLOATS);
    add_attribute(&layout, NORMAL, part->normals, 3, RG_FLOATS);
    add_attribute(&layout, TANGENT, part->tangents, 4, RG_FLOATS);
    add_attribute(&layout, COLOR, part->colors, 4, RG_FLOATS);
    add_attribute(&layout, JOINTS, part->joints, RG_JOINTS_PER_VERTEX, RG_SHORTS);
    add_attribute(&layout, WEIGHTS, part->joints, RG_JOINTS_PER_VERTEX, RG_FLOATS);
    add_attribute(&layout, UV_01, part->uvs[0] || part->uvs[1], part->uvs[1] ? 4 : 2, RG_FLOATS);
    add_attribute(&layout, UV_23, part->uvs[2] || part->uvs[3], part->uvs[3] ? 4 : 2, RG_FLOATS);
    for (size_t i = 0; i < sizeof(RgInstanceData) / sizeof(RgVec4); i++) {
        layout.attributes[FIRST_OF_INSTANCE + i].width = 4;
        layout.attributes[FIRST_OF_INSTANCE + i].offset = (uint8_t)(i * sizeof(RgVec4));
        layout.attributes[FIRST_OF_INSTANCE + i].per_instance = true;
    }
    return layout;
}

RgLayout rg_layout_with_instances(RgLayout layout, uint8_t width) {
    memset(layout.attributes + FIRST_OF_INSTANCE, 0,
           (RG_MAX_ATTRIBUTES - FIRST_OF_INSTANCE) * sizeof *layout.attributes);
    layout.attributes[FIRST_OF_INSTANCE].width = width;
    layout.attributes[FIRST_OF_INSTANCE].per_instance = true;
    layout.instance_stride = width * sizeof(float);
    return layout;
}

static void interleave(const RgGeometry *geometry, uint8_t *out, int location, size_t skip, const void *values,
                       size_t size) {
    out += geometry->layout.attributes[location].offset + skip;
    for (size_t i = 0; values && i < geometry->source->vertex_count; i++)
        memcpy(out + i * geometry->layout.vertex_stride, (const uint8_t *)values + i * size, size);
}

static void write_vertices(const RgGeometry *geometry, uint8_t *out) {
    const RgPrimitive *part = geometry->source;
    interleave(geometry, out, POSITION, 0, part->positions, sizeof(RgVec3));
    interleave(geometry, out, NORMAL, 0, part->normals, sizeof(RgVec3));
    interleave(geometry, out, TANGENT, 0, part->tangents, sizeof(RgVec4));
    interleave(geometry, out, COLOR, 0, part->colors, sizeof(RgVec4));
    interleave(geometry, out, JOINTS, 0, part->joints, RG_JOINTS_PER_VERTEX * sizeof(uint16_t));
    interleave(geometry, out, WEIGHTS, 0, part->weights, sizeof(RgVec4));
    for (int map = 0; map < RG_CARD_UV_MAPS; map++)
        interleave(geometry, out, UV_01 + map / 2, map % 2 * sizeof(RgVec2), part->uvs[map], sizeof(RgVec2));
}

// In the layout that surface_vertex.glsl describes.
static RgSlice upload_shape_keys(RgCardMesh *mesh, const RgPrimitive *part) {
    size_t keys = mesh->source->shape_key_count, count = 1 + 2 * keys * part->vertex_count;
    RgVec4 *offsets = RG_NEW(RgVec4, count);
    offsets[0].x = (float)keys;
    for (size_t key = 0; key < keys; key++) {
        const RgShapeKey *shape = &part->shape_keys[key];
        for (size_t vertex = 0; vertex < part->vertex_count; vertex++) {
            RgVec4 *pair = &offsets[1 + 2 * (vertex * keys + key)];
            if (shape->positions) pair[0] = glms_vec4(shape->positions[vertex], 0);
            if (shape->normals) pair[1] = glms_vec4(shape->normals[vertex], 0);
            mesh->key_reach[key] = fmaxf(mesh->key_reach[key], glms_vec4_norm(pair[0]));
        }
    }
    RgSlice buffer = rg_gpu_buffer_create(offsets, count * sizeof *offsets);
    free(offsets);
    return buffer;
}

static void measure_joints(RgCardMesh *mesh, const RgPrimitive *part) {
    for (size_t i = 0; i < (size_t)part->vertex_count * RG_JOINTS_PER_VERTEX; i++) {
        size_t vertex = i / RG_JOINTS_PER_VERTEX;
        if (part->weights[vertex].raw[i % RG_JOINTS_PER_VERTEX] <= 0) continue;
        while (mesh->joint_bounds.count <= part->joints[i]) RG_PUSH(mesh->joint_bounds, rg_box_empty());
        RgBox *bounds = &mesh->joint_bounds.items[part->joints[i]];
        *bounds = rg_box_add(*bounds, part->positions[vertex]);
    }
}

static void add_level(RgGeometry *geometry, RgIndices *all, const uint32_t *indices, uint32_t count, float error) {
    uint32_t first = all->count;
    for (uint32_t i = 0; i < count; i++) RG_PUSH(*all, indices[i]);
    geometry->levels[geometry->level_count++] =
        (RgCardLevel){{0, first * sizeof *indices, count * sizeof *indices}, error};
}

static void add_levels(RgGeometry *geometry, RgIndices *all, const RgMesh *mesh) {
    const RgPrimitive *part = geometry->source;
    add_level(geometry, all, part->indices, part->index_count, 0);
    RgDetailLevel lighter[RG_MOST_DETAIL_LEVELS];
    uint32_t count = rg_primitive_simplify(part, lighter);
    for (uint32_t i = 0; i < count; i++) {
        add_level(geometry, all, lighter[i].indices, lighter[i].index_count,
                  lighter[i].error / glms_vec3_norm(rg_box_half_size(mesh->bounds)));
        free(lighter[i].indices);
    }
}

// Gives each part its place in the model's two buffers.
static void prepare(RgCardModel *model, RgCardMesh *mesh, RgIndices *indices) {
    mesh->parts = RG_NEW(RgGeometry, mesh->source->primitive_count);
    mesh->key_reach = RG_NEW(float, mesh->source->shape_key_count);
    for (uint32_t i = 0; i < mesh->source->primitive_count; i++) {
        const RgPrimitive *part = &mesh->source->primitives[i];
        RgGeometry *geometry = &mesh->parts[i];
        geometry->source = part;
        geometry->layout = layout_of(part);
        geometry->vertices =
            (RgSlice){0, model->vertices.size, (size_t)part->vertex_count * geometry->layout.vertex_stride};
        add_levels(geometry, indices, mesh->source);
        model->vertices.size += geometry->vertices.size;
        if (part->joints) measure_joints(mesh, part);
    }
}

RgMeshBytes rg_card_meshes_prepare(RgCardModel *model) {
    RgMeshBytes bytes = {0};
    model->meshes = RG_NEW(RgCardMesh, model->source->mesh_count);
    for (uint32_t i = 0; i < model->source->mesh_count; i++) {
        model->meshes[i].source = &model->source->meshes[i];
        prepare(model, &model->meshes[i], &bytes.indices);
    }
    bytes.vertices = rg_alloc(model->vertices.size, 1);
    for (const RgCardMesh *mesh = model->meshes; mesh < model->meshes + model->source->mesh_count; mesh++)
        for (const RgGeometry *part = mesh->parts; part < mesh->parts + mesh->source->primitive_count; part++)
            write_vertices(part, bytes.vertices + part->vertices.offset);
    return bytes;
}

void rg_mesh_bytes_free(RgMeshBytes *bytes) {
    free(bytes->vertices);
    free(bytes->indices.items);
}

void rg_card_meshes_send(RgCardModel *model, RgMeshBytes *bytes) {
    model->vertices = rg_gpu_buffer_create(bytes->vertices, model->vertices.size);
    model->indices = rg_gpu_buffer_create(bytes->indices.items, bytes->indices.count * sizeof *bytes->indices.items);
    rg_mesh_bytes_free(bytes);
    for (RgCardMesh *mesh = model->meshes; mesh < model->meshes + model->source->mesh_count; mesh++) {
        for (RgGeometry *part = mesh->parts; part < mesh->parts + mesh->source->primitive_count; part++) {
            part->vertices.buffer = model->vertices.buffer;
            for (uint32_t i = 0; i < part->level_count; i++) part->levels[i].indices.buffer = model->indices.buffer;
            if (mesh->source->shape_key_count && part->source->shape_keys)
                part->shape_keys = upload_shape_keys(mesh, part->source);
        }
    }
}

void rg_card_meshes_upload(RgCardModel *model) {
    RgMeshBytes bytes = rg_card_meshes_prepare(model);
    rg_card_meshes_send(model, &bytes);
}

void rg_card_meshes_free(RgCardModel *model) {
    for (uint32_t i = 0; i < model->source->mesh_count; i++) {
        RgCardMesh *mesh = &model->meshes[i];
        for (uint32_t part = 0; part < mesh->source->primitive_count; part++)
            rg_gpu_buffer_destroy(&mesh->parts[part].shape_keys);
        free(mesh->parts);
        free(mesh->key_reach);
        free(mesh->joint_bounds.items);
        free(mesh->faces.items);
        free(mesh->large_triangles.items);
    }
    free(model->meshes);
    rg_gpu_buffer_destroy(&model->vertices);
    rg_gpu_buffer_destroy(&model->indices);
}
