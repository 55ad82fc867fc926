float rg_luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

float rg_brightest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// A polynomial within 0.003 of the sRGB curve, and exact at both ends.
vec3 rg_from_srgb(vec3 encoded) {
    return encoded * (0.04873 + encoded * (0.45718 + encoded * (0.70311 - encoded * 0.20902)));
}

vec3 rg_to_srgb(vec3 linear) {
    return mix(linear * 12.92, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, greaterThan(linear, vec3(0.0031308)));
}

