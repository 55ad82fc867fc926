// Sums what the captured surroundings add to the sky's light, and take from it, as the terms of rg_harmonics.
#include "cube.glsl"
#include "lighting.glsl"

layout(local_size_x = 64) in;
layout(binding = 0) uniform samplerCube surroundings;
layout(std140, binding = 0) writeonly buffer Result {
    vec4 terms[9];
};

const int SIDE = 8, TEXELS = 6 * SIDE * SIDE;
shared vec3 lights[TEXELS], directions[TEXELS];

void main() {
    int thread = int(gl_LocalInvocationIndex);
    vec2 place = (vec2(thread % SIDE, thread / SIDE) + 0.5) * (2.0 / float(SIDE)) - 1.0;
    float level = log2(float(textureSize(surroundings, 0).x / SIDE));
    for (int face = 0; face < min(6, textureSize(surroundings, 0).x); face++) {
        vec3 direction = cube_direction(face, place);
        float inverse = inversesqrt(dot(direction, direction));
        vec4 nearby = with_ground(textureLod(surroundings, direction, level), ground_below(surroundings), direction);
        float share_of_sphere = inverse * inverse * inverse / (3.14159265 * float(SIDE * SIDE));
        nearby.rgb *= min(rg_sky.w, 1.0); // Whoever turns `ambient` down wants dark shadows, with no bounce either.
        lights[face * 64 + thread] = (nearby.rgb - nearby.a * rg_sky_reflection(direction * inverse, 0.3)) * share_of_sphere;
        directions[face * 64 + thread] = direction * inverse;
    }
    barrier();
    if (thread >= 9) return;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < TEXELS; i++) {
        vec3 n = directions[i];
        // As harmonic_weights in sky.c.
        float weights[9] = {1.0, 2.0 * n.x, 2.0 * n.y, 2.0 * n.z, 3.75 * n.x * n.y, 3.75 * n.y * n.z, 3.75 * n.x * n.z,
                            0.3125 * (3.0 * n.y * n.y - 1.0), 0.9375 * (n.x * n.x - n.z * n.z)};
        sum += lights[i] * weights[thread];
    }
    terms[thread] = vec4(sum, 0.0);
}
