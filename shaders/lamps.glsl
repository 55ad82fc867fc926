// Sums the lamps that reach a place. Whoever includes it first defines Shading and rg_direct.
#if LAMPS
layout(binding = 18) uniform usampler2D rg_clusters;
layout(binding = 19) uniform sampler2D rg_lamps;
#define rg_entry(table, index) texelFetch(table, ivec2((index) & 1023, (index) >> 10), 0)

// The layouts of both tables are described in clusters.c.
vec3 rg_lamp_light(Shading at, vec2 pixel) {
    const ivec3 GRID = ivec3(24, 14, 24);
    const uint LAST = 0x80000000u;
    float slice = log2(max(dot(at.position, rg_forward.xyz), 1e-3)) * rg_cluster_scale.z + rg_cluster_scale.w;
    ivec3 cell = min(ivec3(pixel * rg_cluster_scale.xy, max(slice, 0.0)), GRID - 1);
    int next = int(rg_entry(rg_clusters, (cell.z * GRID.y + cell.y) * GRID.x + cell.x).r);
    vec3 sum = vec3(0.0);
    uint entry;
    do {
        entry = rg_entry(rg_clusters, next).r;
        next++;
        int lamp = int(entry & ~LAST);
        vec4 place = rg_entry(rg_lamps, lamp), light = rg_entry(rg_lamps, lamp + 1);
        vec3 offset = place.xyz - at.position;
        float square = max(dot(offset, offset), 1e-4), inverse = inversesqrt(square), reached = square * place.w;
        float strength = max(1.0 - reached * reached, 0.0) * inverse * inverse;
        vec3 toward = offset * inverse;
#if SPOTS
        float cone = clamp(dot(rg_entry(rg_lamps, lamp + 2).xyz, toward) + light.w, 0.0, 1.0);
        strength *= cone * cone * (3.0 - 2.0 * cone);
#endif
#if LAMP_SHADOWS
        float visible = rg_lamp_visibility(-offset, at.geometry_normal, rg_entry(rg_lamps, lamp + 3),
                                           rg_entry(rg_lamps, lamp + 4).xyz);
        strength *= mix(1.0, visible, at.shadow_strength);
#endif
        sum += rg_direct(at, toward, 0.0) * light.rgb * strength;
    } while (entry < LAST);
    return sum;
}
#endif
