// Debug lines, and a tool's shading.
#include "view.glsl"
#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 in_color;
out vec4 line_color;

void main() {
    line_color = in_color;
    gl_Position = rg_to_clip * vec4(position, 1.0);
    gl_Position.z *= 1.002; // So that a line drawn on a surface shows.
}
#else
in vec4 line_color;
out vec4 color;

void main() {
    color = vec4(line_color.rgb, 1.0) * line_color.a;
}
#endif
