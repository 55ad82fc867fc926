// Adds the glowing particles' summed light to the picture. Its brightest channel approaches the limit and the others
// keep their ratios, so stacked flames stay orange.
#include "screen.glsl"
#include "color.glsl"

layout(std140, binding = 3) uniform Limit {
    vec4 limit;
};
layout(binding = 0) uniform sampler2D summed;
out vec4 color;

void main() {
    vec3 light = min(texelFetch(summed, ivec2(gl_FragCoord.xy), 0).rgb, 6e4);
    float brightest = max(rg_brightest(light), 1e-6);
    color = vec4(light * min(limit.x * (1.0 - exp(-brightest / limit.x)) / brightest, 1.0), 0.0);
}
