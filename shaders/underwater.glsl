// Takes the solid surfaces' light through the water that the camera is in.
#include "screen.glsl"
#include "water_depths.glsl"
#include "water_trace.glsl"

out vec4 color;

void main() {
    // A camera at the surface has part of its picture in the air.
    vec3 lens = rg_position_of(uv, 1.0);
    if (lens.y > rg_water_level.x + dot(rg_water_level.yz, lens.xz)) discard;
    vec4 solid = textureLod(rg_solid_light, uv, 0.0);
    vec3 position = rg_position_of(uv, rg_depth_at(uv));
    solid.rgb *= rg_caustic(position, rg_depth_under(position));
    color = vec4(rg_through_water(rg_dimmed_by_depth(solid.rgb, position), lens, position) * solid.a, solid.a);
}
