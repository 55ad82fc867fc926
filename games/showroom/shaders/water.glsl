// Ripples on a level surface: a sum of waves that tilts only the normal.
uniform float choppiness = 0.035;

void surface(inout Surface s) {
    vec2 slope = vec2(0.0), heading = vec2(0.8, 0.6);
    float frequency = 0.7, pixel = length(fwidth(s.position.xz));
    for (int wave = 0; wave < 7; wave++) {
        float phase = dot(s.position.xz + slope * 0.35, heading) * frequency + s.time * sqrt(frequency) * 1.2;
        // A wave finer than a pixel would only shimmer.
        slope += heading * cos(phase) / (1.0 + pixel * pixel * frequency * frequency);
        heading = mat2(-0.737, 0.676, -0.676, -0.737) * heading;
        frequency *= 1.45;
    }
    s.normal = normalize(vec3(slope.x * choppiness, 1.0, slope.y * choppiness));
}
