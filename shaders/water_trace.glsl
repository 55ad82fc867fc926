// Follows rays through the picture of the solid surfaces. A spot is a place in it, from 0 to 1, and a depth.
#include "view.glsl"

layout(binding = 0) uniform sampler2D rg_solid_depth;
layout(binding = 17) uniform sampler2D rg_solid_light;

const float RG_FARTHEST = 3e4; // Meters: where the sky counts as being.

vec3 rg_spot_of(vec3 position) {
    vec4 clip = rg_to_clip * vec4(position, 1.0);
    return clip.xyz / max(clip.w, 1e-4) * vec3(0.5, 0.5, 1.0) + vec3(0.5, 0.5, 0.0);
}

float rg_depth_at(vec2 place) {
    return textureLod(rg_solid_depth, place, 0.0).r;
}

float rg_distance_of(float depth) {
    return depth > 0.0 ? min(rg_view_distance(depth), RG_FARTHEST) : RG_FARTHEST;
}

vec3 rg_position_of(vec2 place, float depth) {
    return rg_unproject(place * 2.0 - 1.0, rg_distance_of(depth));
}

// The share of `travel` that stays in the picture. It may be above 1.
float rg_room_for(vec2 from, vec2 travel) {
    vec2 room = mix(from, 1.0 - from, step(0.0, travel)) / max(abs(travel), 1e-6);
    return min(room.x, room.y);
}

// The spot where a ray ends, if it stops short of the camera's plane.
vec3 rg_ray_end(vec3 position, vec3 direction, float reach) {
    float closing = -dot(direction, rg_forward.xyz) * (1.0 - rg_forward.w);
    return rg_spot_of(position + direction * min(reach, 0.9 * dot(position, rg_forward.xyz) / max(closing, 1e-6)));
}

// Closes in on where the ray goes behind the picture, between two shares of `travel`. Returns false if it does so at a
// silhouette, far behind what is there. Depth changes evenly across the picture, along a ray as on a plane.
bool rg_narrow(vec3 from, vec3 travel, float before, inout float after) {
    for (int i = 0; i < 3; i++) {
        float middle = 0.5 * (before + after);
        vec3 spot = from + travel * middle;
        bool met = rg_depth_at(spot.xy) > spot.z;
        before = met ? before : middle;
        after = met ? middle : after;
    }
    vec3 near = from + travel * before, far = from + travel * after;
    float met = rg_depth_at(far.xy), short_by = max(near.z - rg_depth_at(near.xy), 0.0), past_by = max(met - far.z, 1e-12);
    // Across a silhouette there is nothing between the two to find.
    if (short_by < 8.0 * past_by) after = mix(before, after, short_by / (short_by + past_by));
    return rg_distance_of(met) > 0.95 * rg_distance_of(max(near.z, far.z));
}

// Returns the share of `travel` at which the ray first meets a surface, or 2 if it meets none.
float rg_trace(vec3 from, vec3 travel) {
    const int STEPS = 14;
    float before = 0.0, start = rg_distance_of(from.z), reached = start;
    int i = 0;
    // The steps have a loop of their own, so that neighboring pixels all narrow down together.
    while (i < STEPS) {
        float after = 0.0;
        bool behind = false;
        while (i < STEPS && !behind) {
            before = after > 0.0 ? after : before;
            after = float(++i) / float(STEPS);
            after *= 0.25 + 0.75 * after;
            vec3 spot = from + travel * after;
            float depth = rg_depth_at(spot.xy), now = rg_distance_of(spot.z), nearest = min(now, reached);
            behind = depth > max(spot.z, 0.0) && rg_distance_of(depth) > max(0.9 * nearest, 0.995 * min(start, nearest));
            reached = now;
        }
        if (!behind) break;
        float share = after;
        if (rg_narrow(from, travel, before, share)) return share;
        before = after;
    }
    return 2.0;
}

// The same for a ray in the water, which passes behind all that is above `level`.
float rg_trace_under(vec3 from, vec3 travel, float level) {
    float before = 0.0, after = 2.0;
    for (int i = 1; i <= 5; i++) {
        float share = float(i * (i + 1)) / 30.0;
        vec3 spot = from + travel * share;
        float depth = rg_depth_at(spot.xy);
        if (depth > spot.z && rg_position_of(spot.xy, depth).y < level) {
            after = share;
            break;
        }
        before = share;
    }
    if (after <= 1.0) rg_narrow(from, travel, before, after);
    return after;
}

// What a ray that leaves the surface meets in the picture, and in alpha how far to trust that. `blur` is in radians.
vec4 rg_traced_reflection(vec3 position, vec3 direction, float blur, out vec3 target) {
    vec3 from = rg_spot_of(position), travel = rg_ray_end(position, direction, RG_FARTHEST) - from;
    // Past the picture's sides its last column stands in, which is nearer the truth than the sky would be.
    float room = rg_room_for(vec2(0.25 + 0.5 * from.x, from.y), travel.xy * vec2(0.5, 1.0)), start = dot(position, rg_forward.xyz);
    travel *= min(room, 1.0);
    float share = rg_trace(from, travel);
    vec2 place = from.xy + travel.xy * min(share, 1.0);
    target = rg_position_of(place, rg_depth_at(place));
    // A ray that meets nothing ends on the sky, unless something near hides that.
    bool sees_far = room > 1.0 && rg_forward.w == 0.0 && dot(direction, rg_forward.xyz) > 0.0 &&
                    dot(target, rg_forward.xyz) > 2.0 * start;
    vec2 inside = (min(place, 1.0 - place) + vec2(0.5, 0.0)) / clamp(abs(place - from.xy), vec2(0.3, 1e-4), vec2(0.3, 0.08));
    float trust = float(share <= 1.0 || sees_far) * smoothstep(0.0, 1.0, min(inside.x, inside.y));

    // Rough water draws a reflection out toward the eye, and far less sideways. Halfway there lies the waterline.
    vec2 along = (place - from.xy) * rg_picture.xy;
    float span = max(length(along), 1e-3), way = distance(target, position);
    float radius = min(blur * way / (rg_eye.w * mix(start + way, 1.0, rg_forward.w)), 0.45 * span);
    vec2 tap = along * (0.5 * radius / span) * rg_picture.zw;
    float level = log2(max(radius * max(0.45, abs(direction.y)), 1.0));
    vec4 light = 0.4 * textureLod(rg_solid_light, place, level) +
                 0.3 * (textureLod(rg_solid_light, place + tap, level) + textureLod(rg_solid_light, place - tap, level));
    return vec4(light.rgb / max(light.a, 1e-3), trust * light.a);
}
