// Baked light: blends the eight probes around a place. BAKED is 1 for one volume, and 2 for several.
// world/baked_light.h describes the data, and render/probe_atlas.c how it lies in the texture.
layout(binding = 22) uniform usampler2D rg_probe_atlas;

struct ProbeVolume {
    vec4 into[3]; // Rows that take a position to the volume's finest cells.
    vec4 size;    // In those cells. w: 1 / the width of its fading edge.
    vec4 scale;   // x: how many cells behind a wall a probe counts.
    ivec4 table;  // Blocks along x and y; the first texel of its index, and of its probes.
};

layout(std140, binding = 5) uniform Probes {
    int rg_volume_count;
    float rg_lift; // Meters off a surface at which its light is read.
    ProbeVolume rg_volumes[16]; // Each covers those after it.
};

// What was read last. Light for surfaces that face +X, -X, +Y, -Y and +Z, with that for -Z in the first three w.
vec4 rg_baked_faces[5];
float rg_unbaked; // The share of the place that no volume covers.

#ifdef VERTEX
const int RG_PROBES_EACH = 8;
#define rg_quad_lane() 0
#define rg_quad_sum(value) (value)
#else
// The four pixels of a quad share one blend, and each reads two of its probes. That is a quarter of the work.
const int RG_PROBES_EACH = 2;

int rg_quad_lane() {
    return (int(gl_FragCoord.x) & 1) + 2 * (int(gl_FragCoord.y) & 1);
}

vec4 rg_quad_sum(vec4 value) {
    vec2 toward_other = 1.0 - 2.0 * vec2(ivec2(gl_FragCoord.xy) & 1);
    value = 2.0 * value + dFdxFine(value) * toward_other.x;
    return 2.0 * value + dFdyFine(value) * toward_other.y;
}
#endif

#define rg_atlas_texel(number) texelFetch(rg_probe_atlas, ivec2((number) & 2047, (number) >> 11), 0)

int rg_index_entry(int first, int number) {
    uvec4 four = rg_atlas_texel(first + (number >> 2));
    uvec2 two = (number & 2) == 0 ? four.xy : four.zw;
    return int((number & 1) == 0 ? two.x : two.y);
}

vec3 rg_into_volume(ProbeVolume volume, vec4 point) {
    return vec3(dot(volume.into[0], point), dot(volume.into[1], point), dot(volume.into[2], point));
}

// From 0 at the volume's edge to 1 well inside it.
float rg_volume_depth(ProbeVolume volume, vec3 place) {
    vec3 inside = min(place, volume.size.xyz - place);
    return clamp(min(min(inside.x, inside.y), inside.z) * volume.size.w, 0.0, 1.0);
}

// The four bytes of a word, each times its place value. That spares the shifts, and the blend divides it out once.
#define rg_bytes(word) vec4(ivec4((word) & 0xffu, (word) & 0xff00u, (word) & 0xff0000u, (word) >> 24))
const vec4 RG_PLACE_VALUES = vec4(1.0, 256.0, 65536.0, 1.0);

// How far before the wall the offset lies. The lower bytes under each are too small to matter.
float rg_room_before(uint wall, vec3 offset) {
    vec4 plane = vec4(ivec4(wall << 24, wall << 16, wall << 8, wall));
    return plane.w - dot(plane.xyz, offset);
}

void rg_read_volume(ProbeVolume volume, vec3 position) {
    vec3 place = rg_into_volume(volume, vec4(position, 1.0));
    float share = smoothstep(0.0, 1.0, rg_volume_depth(volume, place)) * rg_unbaked;
    place = clamp(place, vec3(0.0), volume.size.xyz - 0.01);

    ivec3 finest = ivec3(place) >> 2, block = finest >> 4;
    int entries = rg_index_entry(volume.table.z, (block.z * volume.table.y + block.y) * volume.table.x + block.x);
    ivec3 entry = (finest & 15) >> (entries & 7);
    int side = 16 >> (entries & 7);
    int brick = rg_index_entry(volume.table.z, (entries >> 3) + (entry.z * side + entry.y) * side + entry.x);
    float per_cell = intBitsToFloat((127 - (brick & 15)) << 23);
    place *= per_cell;
    vec3 within = fract(place);
    ivec3 cell = ivec3(place) & 3;
    int first = volume.table.w + (brick >> 4) * 256 + 2 * (cell.x + 5 * cell.y + 25 * cell.z);

    // As rg_cell_visibility.
    float depth = volume.scale.x * per_cell, ramp = 1.0 / (0.2 + depth), total = 1e-30;
    vec4 sums[5] = {vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0)};
    for (int step = 0; step < RG_PROBES_EACH; step++) {
        int i = rg_quad_lane() * 2 + step;
        ivec3 corner = ivec3(i & 1, i >> 1 & 1, i >> 2);
        int number = first + 2 * (corner.x + 5 * corner.y + 25 * corner.z);
        uvec4 a = rg_atlas_texel(number), b = rg_atlas_texel(number + 1);
        vec3 offset = (within - vec3(corner)) * (64.0 / 127.0), near = mix(1.0 - within, within, bvec3(corner));
        float room = min(min(rg_room_before(a.x, offset), rg_room_before(a.y, offset)), rg_room_before(a.z, offset));
        float seen = clamp(room * (ramp / 1073741824.0) + depth * ramp, 0.0, 1.0);
        float weight = near.x * near.y * near.z * (seen * seen + 1e-7) * float(int(b.w >> 24));
        total += weight;
        weight *= uintBitsToFloat(((b.z >> 24) + 380u) << 21);
        uint words[5] = {a.w, b.x, b.y, b.z, b.w};
        for (int face = 0; face < 5; face++) {
            vec4 roots = rg_bytes(words[face]);
            sums[face] += roots * roots * weight;
        }
    }
    sums[4].w = total;
    for (int face = 0; face < 5; face++) sums[face] = rg_quad_sum(sums[face]);
    vec4 scale = share / (sums[4].w * 65025.0) / (RG_PLACE_VALUES * RG_PLACE_VALUES);
    for (int face = 0; face < 5; face++) rg_baked_faces[face] += sums[face] * scale;
    rg_unbaked -= share;
}

// A whole quad must call it, so before any discard. `counts` is false for a pixel that shows nothing.
void rg_read_probes(vec3 position, vec3 normal, bool counts) {
    for (int face = 0; face < 5; face++) rg_baked_faces[face] = vec4(0.0);
    rg_unbaked = 1.0;
    // Also toward the eye, which leads out of a corner.
    vec3 to_eye = -normalize(mix(position, rg_forward.xyz, rg_forward.w));
    float distance = dot(position, rg_forward.xyz), pixel = rg_eye.w * mix(distance, 1.0, rg_forward.w);
    position += (normal + 0.7 * to_eye) * rg_lift;
#ifndef VERTEX
    // Where walls cross, a part of the quad is hidden inside the other one.
    position += to_eye * (pixel + min(fwidth(distance), 8.0 * pixel));
    // All take the place of the first pixel that is on the surface. In whole steps, so that they agree exactly.
    int present = int(rg_quad_sum(vec4(counts && !gl_HelperInvocation ? 1 << rg_quad_lane() : 0)).x);
    bool leads = (present & -present) == 1 << rg_quad_lane();
    position = rg_quad_sum(vec4(leads ? floor(position * 512.0 + 0.5) : vec3(0.0), 0.0)).xyz / 512.0;
#endif
#if BAKED == 1
    rg_read_volume(rg_volumes[0], position);
#else
    int around = 0;
    for (int i = 0; i < rg_volume_count; i++)
        around |= int(rg_volume_depth(rg_volumes[i], rg_into_volume(rg_volumes[i], vec4(position, 1.0))) > 0.0) << i;
    do {
        rg_read_volume(rg_volumes[max(findLSB(around), 0)], position);
        around &= around - 1;
    } while (around != 0 && rg_unbaked > 0.0);
#endif
}

// As rg_cube_weights.
vec3 rg_baked_light(vec3 normal) {
    vec3 with = 0.5 * normal * (normal + 1.0), against = with - normal;
    vec3 last = vec3(rg_baked_faces[0].w, rg_baked_faces[1].w, rg_baked_faces[2].w);
    return max(rg_baked_faces[0].rgb * with.x + rg_baked_faces[1].rgb * against.x + rg_baked_faces[2].rgb * with.y +
                   rg_baked_faces[3].rgb * against.y + rg_baked_faces[4].rgb * with.z + last * against.z, 0.0);
}
