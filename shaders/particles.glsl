// Particles: quads that face the camera, lit at their corners. They test the scene's depth themselves, to fade near it.
#include "color.glsl"
#include "view.glsl"

layout(std140, binding = 3) uniform Emitter {
    vec4 anchor; // w: seconds back to the moment that this frame shows.
    vec4 first_color, last_color;
    vec4 shape; // Width at birth and at death, stretch, spin in radians a second.
    vec4 book;  // Columns, rows, frames a second, 1 / softness.
};

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif
VARYING vec4 tint;
VARYING vec3 place; // In the texture, and the distance along the view.

#ifdef VERTEX
#include "ambient.glsl"
#include "shadows.glsl"

// Mirrors RgParticle.
layout(location = 0) in vec4 position_age;
layout(location = 1) in vec4 velocity_lifetime;
layout(location = 2) in vec2 scale_chance;

struct Shading {
    vec3 position, geometry_normal;
    float shadow_strength;
};

// A cloud scatters light from any side about as a matte ball does on its lit one.
vec3 rg_direct(Shading at, vec3 toward, float spread) {
    return vec3(0.6 / RG_PI);
}

#include "lamps.glsl"

// Its corners may reach through a wall, so the light from all around is that at its center.
vec3 light_at(vec3 center, vec3 position, vec2 pixel) {
#if BAKED
    rg_read_probes(center, vec3(0.0), true);
#endif
    vec3 light = rg_ambient(center, normalize(vec3(0.0, 1.001, 0.0) - rg_forward.xyz));
    for (int i = 0; i < SUNS; i++) {
        vec3 sun = rg_sun_light[i].rgb * (0.6 / RG_PI);
#if CASCADES
        if (i == 0) sun *= rg_sun_visibility(position, rg_sun_toward[0].xyz);
#endif
        light += sun;
    }
#if LAMPS
    light += rg_lamp_light(Shading(position, vec3(0.0), 1.0), pixel);
#endif
    return light;
}

void main() {
    const int CORNERS[6] = {0, 1, 2, 2, 1, 3};
    vec2 corner = vec2(CORNERS[gl_VertexID] & 1, CORNERS[gl_VertexID] >> 1);
    float rewind = min(anchor.w, position_age.w), age = position_age.w - rewind, life = min(age / velocity_lifetime.w, 1.0);
    vec3 center = anchor.xyz + position_age.xyz - velocity_lifetime.xyz * rewind;
    float distance = dot(center, rg_forward.xyz), true_width = mix(shape.x, shape.y, life) * scale_chance.x;
    // One thinner than a pixel and a half is drawn that wide and fainter, or it would flicker between pixels.
    float width = max(true_width, 1.5 * rg_eye.w * mix(distance, 1.0, rg_forward.w) + 1e-6);

    vec2 streak = vec2(dot(velocity_lifetime.xyz, rg_right.xyz), dot(velocity_lifetime.xyz, rg_up.xyz)) * shape.z;
    float angle = shape.w > 0.0 ? scale_chance.y * 97.0 + (scale_chance.y * 2.0 - 1.0) * shape.w * age : 0.0;
    vec2 along = length(streak) > 1e-5 ? normalize(streak) : vec2(-sin(angle), cos(angle));
    vec2 offset = vec2(along.y, -along.x) * (corner.x - 0.5) * width + along * (corner.y - 0.5) * (width + length(streak));
    vec3 position = center + rg_right.xyz * offset.x + rg_up.xyz * offset.y;
    gl_Position = rg_to_clip * vec4(position, 1.0);

    float frames = book.x * book.y, frame = book.z > 0.0 ? mod(floor(age * book.z), frames) : min(floor(life * frames), frames - 1.0);
    float row = floor((frame + 0.5) / book.x);
    place = vec3((vec2(frame - row * book.x, row) + vec2(corner.x, 1.0 - corner.y)) / book.xy, distance);

    tint = mix(first_color, last_color, life);
    tint.a *= min(life * 16.0 + 0.25, 1.0) * true_width * (true_width + length(streak)) / (width * (width + length(streak)));
#if !GLOW
    tint.rgb *= light_at(center, position, clamp(gl_Position.xy / max(gl_Position.w, 1e-4) * 0.5 + 0.5, 0.0, 1.0) * rg_picture.xy);
#endif
#if FOG
    tint.rgb = mix(GLOW != 0 ? vec3(0.0) : rg_fog.rgb, tint.rgb, exp(-rg_fog.w * length(center)));
#endif
}
#else
layout(binding = 0) uniform sampler2D scene_depth;
#if TEXTURED
layout(binding = 1) uniform sampler2D picture;
#endif
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 presence; // For temporal.glsl.

void main() {
#if TEXTURED
    vec4 texel = texture(picture, place.xy);
    texel.rgb = rg_from_srgb(texel.rgb);
#else
    vec2 outward = fract(place.xy * book.xy) * 2.0 - 1.0;
    float inside = max(1.0 - dot(outward, outward), 0.0);
    vec4 texel = vec4(1.0, 1.0, 1.0, inside * inside);
#endif
    float gap = rg_view_distance(texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r) - place.z;
    // It also fades as it nears the camera, where it would otherwise fill the picture and vanish.
    float near_fade = clamp((place.z - rg_view_distance(1.0)) * book.w, 0.0, 1.0);
    float cover = texel.a * tint.a * clamp(min(gap, 1e6) * book.w, 0.0, 1.0) * near_fade;
    color = vec4(min(texel.rgb * tint.rgb * cover, 1e3), GLOW != 0 ? 0.0 : cover);
    presence = vec4(min(3.0 * cover, 1.0));
}
#endif
