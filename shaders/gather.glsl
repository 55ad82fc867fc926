// What pass_gather.c keeps of a pixel, in eight bytes. GATHERS writes it, and GATHERED reads it.

// A direction as a place on an unfolded octahedron, with straight up exactly in its middle.
vec2 rg_fold(vec3 direction) {
    vec2 place = direction.xz / (abs(direction.x) + abs(direction.y) + abs(direction.z));
    vec2 outer = (1.0 - abs(place.yx)) * (step(0.0, place) * 2.0 - 1.0);
    return ((direction.y < 0.0 ? outer : place) * 127.0 + 128.0) / 255.0;
}

vec3 rg_unfold(vec2 stored) {
    vec2 place = (stored * 255.0 - 128.0) / 127.0;
    float up = 1.0 - abs(place.x) - abs(place.y);
    place -= (step(0.0, place) * 2.0 - 1.0) * max(-up, 0.0);
    return normalize(vec3(place.x, up, place.y));
}

#if GATHERS
layout(location = 1) out vec4 rg_out_normals;

// A roughness of 0 is a pixel with nothing in it.
void rg_gather(Surface s, vec3 geometry_normal) {
    rg_out = vec4(sqrt(s.color), max(s.roughness, 0.02));
    rg_out_normals = vec4(rg_fold(s.normal), rg_fold(geometry_normal));
}
#else
layout(binding = 0) uniform sampler2D rg_gathered_colors;
layout(binding = 1) uniform sampler2D rg_gathered_normals;
layout(binding = 2) uniform sampler2D rg_gathered_depths;

vec3 rg_gathered_position() {
    float depth = texelFetch(rg_gathered_depths, ivec2(gl_FragCoord.xy), 0).r;
    return rg_unproject(gl_FragCoord.xy * rg_picture.zw * 2.0 - 1.0, rg_view_distance(depth));
}

// Returns the geometry's normal.
vec3 rg_gathered_surface(inout Surface s) {
    vec4 color = texelFetch(rg_gathered_colors, ivec2(gl_FragCoord.xy), 0);
#if BAKED
    if (rg_quad_sum(color).a == 0.0) discard; // An empty pixel still helps its neighbors to read probes.
#else
    if (color.a == 0.0) discard;
#endif
    vec4 normals = texelFetch(rg_gathered_normals, ivec2(gl_FragCoord.xy), 0);
    s.color = color.rgb * color.rgb;
    s.roughness = color.a;
    s.normal = rg_unfold(normals.xy);
    return rg_unfold(normals.zw);
}
#endif
