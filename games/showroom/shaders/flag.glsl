// A flag that waves. Its cloth lies in the object's XY plane, with the pole along x = 0.
uniform float amplitude = 0.2; // Meters, at the free end.
uniform vec3 emblem = vec3(1.0);

vec3 waved(vec2 cloth, float time, float wind) {
    float loose = 1.0 - exp(-1.2 * cloth.x); // The pole holds its edge still.
    float wave = sin(cloth.x * 4.0 - cloth.y * 1.3 - time * 4.5) + 0.35 * sin(cloth.x * 7.5 + cloth.y * 3.0 - time * 7.3);
    float sag = 0.05 * cloth.x * cloth.x / (1.0 + 2.0 * wind);
    return vec3(cloth.x, cloth.y - sag, amplitude * min(0.5 + wind, 1.5) * loose * wave);
}

void vertex(inout Vertex v) {
    vec2 cloth = v.position.xy;
    float time = v.time + v.origin.x; // So that neighbours are out of step.
    v.position = waved(cloth, time, v.wind);
    // The normal must follow the waves, or the cloth is lit as if it were flat. The engine turns it for the back.
    vec3 along = waved(cloth + vec2(0.01, 0.0), time, v.wind) - v.position;
    vec3 up = waved(cloth + vec2(0.0, 0.01), time, v.wind) - v.position;
    v.normal = normalize(cross(along, up));
}

// A cut gem between two stripes.
void surface(inout Surface s) {
    vec2 place = vec2(abs(s.uv.x - 0.5) * 1.5, 0.5 - s.uv.y);
    float gem = max(max(place.y - 0.22, (place.x - place.y - 0.26) * 0.7), (place.x + place.y - 0.42) * 0.7);
    float girdle = 0.008 - abs(place.y - 0.08);
    float outside = min(max(gem, girdle), abs(abs(place.y) - 0.4) - 0.025);
    s.color = mix(emblem, s.color, clamp(0.5 + outside / fwidth(outside), 0.0, 1.0));
}
