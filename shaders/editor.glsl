// The editor's interface. The inputs mirror RgGuiVertex.
#ifdef VERTEX
layout(std140, binding = 3) uniform Editor {
    vec4 area; // The viewport's left, top, width and height, in points.
};
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 in_paint;
out vec2 uv;
out vec4 paint;

void main() {
    uv = place.zw;
    paint = in_paint;
    gl_Position = vec4(((place.xy - area.xy) / area.zw * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
#else
layout(binding = 0) uniform sampler2D picture;
in vec2 uv;
in vec4 paint;
out vec4 color;

void main() {
    color = paint * textureLod(picture, uv, 0.0);
    color.rgb *= color.a;
}
#endif
