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

// From 0 to 1. A polynomial in the square root, within an eighth of an 8-bit step.
vec3 rg_to_srgb(vec3 linear) {
    vec3 root = sqrt(linear);
    vec3 curve = -0.039474 + root * (1.503305 + root * (-1.310403 + root * (1.800939 + root * (-1.376844 + root * 0.422629))));
    return mix(linear * 12.92, curve, greaterThan(linear, vec3(0.0031308)));
}

