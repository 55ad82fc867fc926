// The direction of a place, from -1 to 1, on a face of a cube map. As rg_cube_direction.
vec3 cube_direction(int face, vec2 place) {
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    return face < 2   ? vec3(side, -place.y, -place.x * side)
           : face < 4 ? vec3(place.x, side, place.y * side)
                      : vec3(place.x * side, -place.y, side);
}

// What a capture shows straight below, with an alpha of 1 if that is ground and 0 if it is mostly sky.
vec4 ground_below(samplerCube capture) {
    vec4 below = textureLod(capture, vec3(0.0, -1.0, 0.0), 16.0);
    return below * (smoothstep(0.3, 0.5, below.a) / max(below.a, 1e-3));
}

// A raised camera sees past the ground's edge, but for what stands on the ground it reaches the horizon.
vec4 with_ground(vec4 captured, vec4 ground, vec3 direction) {
    return captured + ground * (direction.y < 0.0 ? 1.0 - captured.a : 0.0);
}
