// The camera. Every position in a shader is measured from it, along the world's axes. Mirrors RgViewUniforms.
layout(std140, binding = 0) uniform View {
    mat4 rg_to_clip;          // With this frame's jitter.
    mat4 rg_to_previous_clip; // Without jitter.
    vec4 rg_right, rg_up;     // w: half the view's width and height, at 1 m unless it is orthographic.
    vec4 rg_forward;          // w: 1 if orthographic.
    vec4 rg_depth_terms;      // Distance along the view is (x * depth + y) / (z * depth + w).
    vec4 rg_picture;          // Width, height and their inverses.
    vec4 rg_clock;            // Seconds, the previous frame's seconds, wind, and a number that varies the noise.
    vec4 rg_eye;              // The camera in the world. w: meters that a pixel covers, at 1 m unless orthographic.
    vec4 rg_jitter;           // xy: in clip space. zw: see push_back in surface_vertex.glsl.
};

const float RG_PI = 3.14159265;

float rg_view_distance(float depth) {
    return (rg_depth_terms.x * depth + rg_depth_terms.y) / (rg_depth_terms.z * depth + rg_depth_terms.w);
}

// Where a point in clip space lies at that distance along the view.
vec3 rg_unproject(vec2 clip, float distance) {
    clip -= rg_jitter.xy;
    vec3 across = rg_right.xyz * (clip.x * rg_right.w) + rg_up.xyz * (clip.y * rg_up.w);
    return across * mix(distance, 1.0, rg_forward.w) + rg_forward.xyz * distance;
}

// From 0 to 1, unlike its neighbors', so that a few pixels together cover the range evenly.
float rg_pixel_noise(vec2 pixel) {
    return fract(dot(pixel, vec2(0.7548777, 0.5698403)) + rg_clock.w);
}
