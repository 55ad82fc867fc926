// Blends this frame's jittered samples into the picture that earlier frames built up.
#include "screen.glsl"
#include "color.glsl"
#include "view.glsl"

layout(binding = 0) uniform sampler2D current;
layout(binding = 1) uniform sampler2D motion; // Pixels moved, the distance that it had, and 1, or 0.5 for water, or 0.
layout(binding = 2) uniform sampler2D depth;
layout(binding = 3) uniform sampler2D history;
layout(binding = 4) uniform sampler2D history_facts; // The distance of what each pixel showed, and its frames' weight.
#if PARTICLES
layout(binding = 5) uniform sampler2D particle_presence;
#endif
layout(std140, binding = 3) uniform Temporal {
    vec4 setup; // x: 0 starts over. y: 1 if nothing at all has changed since the last frame. z: 0 once settled.
};
layout(location = 0) out vec4 color;
layout(location = 1) out vec2 facts;

const float FAR = 6e4;
const float BRIGHT = 8.0;

// Light is averaged in this form, or one very bright sample would flicker through a pixel's whole history.
vec4 squeezed(vec4 light) {
    return vec4(light.rgb / (BRIGHT + rg_brightest(light.rgb)), light.a);
}

// Catmull-Rom from five bilinear taps. Plain bilinear would blur the picture a little more with every frame.
vec4 sharp_history(vec2 pixel) {
    vec2 center = floor(pixel - 0.5) + 0.5, t = pixel - center;
    vec2 before = t * (t * (1.0 - 0.5 * t) - 0.5), after = t * t * (0.5 * t - 0.5), middle = 1.0 - before - after;
    vec2 low = (center - 1.0) * rg_picture.zw, high = (center + 2.0) * rg_picture.zw;
    vec2 mid = (center + t * (0.5 + t * (2.0 - 1.5 * t)) / middle) * rg_picture.zw;
    vec4 sum = textureLod(history, mid, 0.0) * (middle.x * middle.y) +
               textureLod(history, vec2(low.x, mid.y), 0.0) * (before.x * middle.y) +
               textureLod(history, vec2(high.x, mid.y), 0.0) * (after.x * middle.y) +
               textureLod(history, vec2(mid.x, low.y), 0.0) * (middle.x * before.y) +
               textureLod(history, vec2(mid.x, high.y), 0.0) * (middle.x * after.y);
    return max(sum / (1.0 - (1.0 - middle.x) * (1.0 - middle.y)), 0.0);
}

vec3 motion_at(ivec2 pixel) {
    vec4 stored = texelFetch(motion, pixel, 0);
    vec2 now = (vec2(pixel) + 0.5) * rg_picture.zw * 2.0 - 1.0;
    vec4 sky = rg_to_previous_clip * vec4(rg_unproject(now, 1.0), rg_forward.w);
    vec2 sky_moved = (now - rg_jitter.xy - sky.xy / max(sky.w, 1e-6)) * 0.5 * rg_picture.xy;
    return stored.a > 0.0 ? stored.xyz : vec3(sky_moved, FAR);
}

void main() {
    rg_compile_once();
    ivec2 pixel = ivec2(gl_FragCoord.xy), last = ivec2(rg_picture.xy) - 1, nearest = pixel, farthest = pixel;
    vec4 fresh = vec4(0.0), low = vec4(1.0), high = vec4(0.0);
    float fresh_weight = 0.0, near_depth = -1.0, far_depth = 2.0;
    for (int i = 0; i < 9; i++) {
        ivec2 step = ivec2(i % 3, i / 3) - 1, at = clamp(pixel + step, ivec2(0), last);
        vec4 sampled = squeezed(texelFetch(current, at, 0));
        vec2 off = vec2(step) - rg_jitter.xy * 0.5 * rg_picture.xy;
        float weight = exp(-2.8 * dot(off, off)), stored = texelFetch(depth, at, 0).r;
        fresh += sampled * weight;
        fresh_weight += weight;
        low = min(low, sampled);
        high = max(high, sampled);
        nearest = stored > near_depth ? at : nearest;
        farthest = stored < far_depth ? at : farthest;
        near_depth = max(near_depth, stored);
        far_depth = min(far_depth, stored);
    }
    fresh /= fresh_weight;

    // An edge moves with its nearer side.
    vec3 moved = motion_at(nearest), behind = motion_at(farthest);
    vec2 was = gl_FragCoord.xy - moved.xy;
    vec4 old = squeezed(sharp_history(was));
    float kept = textureLod(history_facts, was * rg_picture.zw, 0.0).y;

    // History belongs to this surface if some pixel around its old place had about the distance that one of the
    // pixels here should have had. At a silhouette both sides pass, so it keeps its history.
    vec4 stored = textureGather(history_facts, (was - 0.5) * rg_picture.zw, 0);
    vec4 more = textureGather(history_facts, (was + 0.5) * rg_picture.zw, 0);
    vec4 nearer = min(stored, more), farther = max(stored, more);
    float old_near = min(min(nearer.x, nearer.y), min(nearer.z, nearer.w));
    float old_far = max(max(farther.x, farther.y), max(farther.z, farther.w));
    float trust = float(old_far > moved.z * 0.95 && old_near < behind.z * 1.05);
    trust *= float(all(greaterThanEqual(was, vec2(0.0))) && all(lessThanEqual(was, rg_picture.xy)));
    float speed = length(moved.xy);
    trust *= 1.0 - smoothstep(16.0, 32.0, speed);
    trust *= 1.0 - 0.8 * smoothstep(0.5, 4.0, length(moved.xy - behind.xy));

    // While anything changes, history is held among this frame's colors, so that it leaves no trail. Once all is still
    // there is nothing to trail, and detail finer than a pixel may build up.
    vec4 held = clamp(old, low, high);
    kept = min(kept * trust, mix(12.0, 5.0, min(speed, 1.0)));
    // What water shows does not move with its surface, so a long history would smear it.
    if (texelFetch(motion, pixel, 0).a == 0.5) kept = min(kept, 3.0);
    if (setup.y > 0.0) {
        held = squeezed(texelFetch(history, pixel, 0));
        fresh_weight *= setup.z;
        kept = min(texelFetch(history_facts, pixel, 0).y, 1000.0);
    }
    kept = setup.x > 0.0 ? kept : 0.0; // A new texture may hold NaN.
#if PARTICLES
    // Particles have no motion vectors, so history would smear them.
    kept = mix(kept, min(kept, 0.7), texelFetch(particle_presence, pixel, 0).r);
#endif
    vec4 blended = kept > 0.0 ? mix(held, fresh, fresh_weight / (kept + fresh_weight)) : fresh;
    color = vec4(blended.rgb * BRIGHT / max(1.0 - rg_brightest(blended.rgb), 2e-4), blended.a);
    facts = vec2(min(rg_view_distance(texelFetch(depth, pixel, 0).r), FAR), kept + fresh_weight);
}
