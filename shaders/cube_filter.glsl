// Blurs one face of a cube as a surface of some roughness would reflect it.
#include "screen.glsl"
#include "cube.glsl"

layout(std140, binding = 3) uniform Filter {
    vec4 setup;    // x: the face. y: how many taps.
    vec4 taps[64]; // A direction around +Z whose length is its weight, and the level to read it from.
};
layout(binding = 0) uniform samplerCube source;
out vec4 color;

void main() {
    rg_compile_once();
    vec3 normal = normalize(cube_direction(int(setup.x), uv * 2.0 - 1.0));
    vec3 across = normalize(cross(abs(normal.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), normal));
    mat3 frame = mat3(across, cross(normal, across), normal);
    vec4 ground = ground_below(source);
    color = vec4(0.0);
    int i = 0;
    do {
        vec4 tap = taps[i];
        vec3 direction = frame * tap.xyz;
        color += with_ground(textureLod(source, direction, tap.w), ground, direction) * length(tap.xyz);
    } while (++i < int(setup.y));
}
