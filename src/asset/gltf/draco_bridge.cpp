#include "asset/gltf/draco_bridge.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

struct RgDraco {
    draco::Mesh mesh;
};

namespace {

draco::DecoderBuffer open_buffer(const uint8_t *data, size_t size) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(data), size, draco::kDracoMeshBitstreamVersion);
    return buffer;
}

bool peek(draco::DecoderBuffer buffer, RgDracoSize *out) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
        header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 || header.version_minor != 2)
        return false;
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) && !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))
        return false;
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING)
        return draco::DecodeVarint(&out->triangles, &buffer) && draco::DecodeVarint(&out->vertices, &buffer);
    uint8_t traversal = 0;
    return buffer.Decode(&traversal) && draco::DecodeVarint(&out->vertices, &buffer) &&
           draco::DecodeVarint(&out->triangles, &buffer);
}

template <typename Number> void copy_values(const draco::PointAttribute &attribute, uint32_t count, float *out) {
    for (draco::PointIndex point(0); point < count; ++point) {
        const uint8_t *in = attribute.GetAddressOfMappedIndex(point);
        for (size_t i = 0; i < attribute.num_components(); i++) {
            Number number;
            memcpy(&number, in + i * sizeof number, sizeof number);
            *out++ = static_cast<float>(number);
        }
    }
}

// A corrupt stream can decode to a mesh whose vertices name values that it lacks.
bool has_value_for_each(const draco::PointAttribute &attribute, uint32_t count) {
    if (!attribute.buffer() || attribute.byte_offset() != 0 ||
        attribute.byte_stride() != draco::DataTypeLength(attribute.data_type()) * attribute.num_components() ||
        attribute.buffer()->data_size() < attribute.size() * attribute.byte_stride() ||
        (!attribute.is_mapping_identity() && attribute.indices_map_size() < count))
        return false;
    for (draco::PointIndex point(0); point < count; ++point)
        if (attribute.mapped_index(point).value() >= attribute.size()) return false;
    return true;
}

} // namespace

bool rg_draco_peek(const uint8_t *data, size_t size, RgDracoSize *out) try {
    return peek(open_buffer(data, size), out);
} catch (const std::exception &) {
    return false;
}

RgDraco *rg_draco_decode(const uint8_t *data, size_t size) try {
    draco::DecoderBuffer buffer = open_buffer(data, size);
    auto decoded = std::make_unique<RgDraco>();
    return draco::Decoder().DecodeBufferToGeometry(&buffer, &decoded->mesh).ok() ? decoded.release() : nullptr;
} catch (const std::exception &) {
    return nullptr;
}

void rg_draco_free(RgDraco *draco) {
    delete draco;
}

RgDracoSize rg_draco_size(const RgDraco *draco) {
    return {draco->mesh.num_points(), draco->mesh.num_faces()};
}

void rg_draco_copy_indices(const RgDraco *draco, uint32_t *out) {
    for (draco::FaceIndex face(0); face < draco->mesh.num_faces(); ++face)
        for (const draco::PointIndex &corner : draco->mesh.face(face)) *out++ = corner.value();
}

bool rg_draco_copy_attribute(const RgDraco *draco, uint32_t id, uint32_t width, float *out) {
    const draco::PointAttribute *attribute = draco->mesh.GetAttributeByUniqueId(id);
    uint32_t count = draco->mesh.num_points();
    if (!attribute || attribute->num_components() != width || !has_value_for_each(*attribute, count)) return false;
    switch (attribute->data_type()) {
    case draco::DT_INT8: copy_values<int8_t>(*attribute, count, out); return true;
    case draco::DT_UINT8: copy_values<uint8_t>(*attribute, count, out); return true;
    case draco::DT_INT16: copy_values<int16_t>(*attribute, count, out); return true;
    case draco::DT_UINT16: copy_values<uint16_t>(*attribute, count, out); return true;
    case draco::DT_UINT32: copy_values<uint32_t>(*attribute, count, out); return true;
    case draco::DT_FLOAT32: copy_values<float>(*attribute, count, out); return true;
    default: return false;
    }
}
