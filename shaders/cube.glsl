// The direction of a place, from -1 to 1, on a face of a cube map. As rg_cube_direction.
vec3 cube_direction(int face, vec2 place) {
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    return face < 2   ? vec3(side, -place.y, -place.x * side)
           : face < 4 ? vec3(place.x, side, place.y * side)
                      : vec3(place.x * side, -place.y, side);
}
