#include "asset/mesh.h"

#include "base/map.h"

uint64_t rg_mesh_fingerprint(const RgMesh *mesh) {
    uint64_t hash = mesh->primitive_count;
    for (const RgPrimitive *part = mesh->primitives; part < mesh->primitives + mesh->primitive_count; part++) {
        hash = rg_hash_bytes(hash + part->topology, part->indices, part->index_count * sizeof *part->indices);
        hash = rg_hash_bytes(hash, part->positions, part->vertex_count * sizeof *part->positions);
    }
    return hash;
}
