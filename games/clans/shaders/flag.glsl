// A flag that flies along +X, in its object's tint.
uniform float emblem = 1.0; // Below 0 is a flame, and above it a snowflake.

void vertex(inout Vertex v) {
    float loose = v.uv.x, phase = loose * 7.5 - v.time * 5.5 + v.uv.y * 1.4 + v.origin.x;
    v.position.z += loose * (0.34 * sin(phase) + 0.08 * sin(phase * 2.3 + v.time));
    v.position.y += loose * (0.09 * sin(phase + 1.0) - 0.2 * loose);
    v.normal = normalize(vec3(-(0.2 + 0.75 * loose) * cos(phase), 0.35, 1.0));
}

void surface(inout Surface s) {
    vec2 at = (s.uv - 0.5) * vec2(3.4, -2.1);
    float angle = mod(atan(at.x, at.y) + 0.5236, 1.0472) - 0.5236;
    vec2 arm = length(at) * vec2(abs(sin(angle)), cos(angle));
    float snowflake = max(min(arm.x, abs(arm.y - arm.x - 0.34)) - 0.055, arm.y - 0.68);
    float rise = max(at.y + 0.22, 0.0), lick = at.x + 0.14 * rise * sin(at.y * 7.0);
    float flame = max(length(vec2(lick, min(at.y + 0.22, 0.0))) - 0.44 + 0.5 * rise * rise, 0.17 - length(at + vec2(0.0, 0.3)));
    float border = 0.88 - abs(at.y);
    s.color = mix(vec3(1.0, 0.93, 0.75), s.color, smoothstep(-0.02, 0.02, min(emblem < 0.0 ? flame : snowflake, border)));
}
