// The vertex stage of a pass that covers the picture with one triangle at the far plane.
#ifdef VERTEX
layout(location = 0) noperspective out vec2 uv;
out gl_PerVertex {
    vec4 gl_Position;
};

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
#else
layout(location = 0) noperspective in vec2 uv;
// Discards nothing. Mesa's software renderer compiles a second copy of any shader that fills every pixel, and for a
// long one that costs more at the first frame than it saves in thousands.
#define rg_compile_once() if (uv.x < -1.0) discard
#endif
