// Drains the color from what lies far below the fight, so that planes and shots stand out against it.
uniform float drain = 0.55; // The share of its color that the ground loses.
uniform float depth = 45.0; // Meters below the planes at which it has lost that much.

const vec3 haze = vec3(0.035, 0.05, 0.075);

void surface(inout Surface s) {
    float share = drain * clamp(-s.position.y / depth, 0.0, 1.0);
    float gray = dot(s.color, vec3(0.2126, 0.7152, 0.0722));
    s.color = mix(s.color, vec3(gray), share) * (1.0 - 0.7 * share);
    s.emission += haze * share;
}
