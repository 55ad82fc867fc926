// Streaks of foam that drift downstream.
void surface(inout Surface s) {
    float across = s.position.x, along = s.position.z - s.time * 1.3;
    float ripple = sin(across * 5.0 + 1.6 * sin(along * 0.9)) * sin(along * 1.7 + 2.0 * sin(across * 2.1 + s.time * 0.4));
    s.color = mix(s.color * (1.0 + 0.1 * ripple), vec3(0.7, 0.88, 0.95), 0.45 * smoothstep(0.8, 0.95, ripple));
}
