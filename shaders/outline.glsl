// With MASK, turns depth into a silhouette. Otherwise draws a rim around that.
#include "screen.glsl"

layout(binding = 0) uniform sampler2D source;
out vec4 color;

#ifdef MASK
void main() {
    color = vec4(texelFetch(source, ivec2(gl_FragCoord.xy), 0).r > 0.0 ? 1.0 : 0.0);
}
#else
layout(std140, binding = 3) uniform Outline {
    vec4 paint; // w: the rim's width in pixels.
    vec4 area;  // The view's corner in the picture, and the inverses of its size.
};

float covered(vec2 offset) {
    return textureLod(source, (gl_FragCoord.xy - area.xy + offset) * area.zw, 0.0).r;
}

void main() {
    float around = 0.0;
    for (int i = 0; i < 8; i++) around += covered(paint.w * vec2(cos(i * 0.7853982), sin(i * 0.7853982)));
    // One more between them and the middle, or a wire would get two rims with gaps.
    around += covered(vec2(0.5)) + covered(vec2(-0.5));
    color = vec4(clamp(paint.rgb, 0.0, 1.0), 1.0) * (min(around, 1.0) * (1.0 - covered(vec2(0.0))));
}
#endif
