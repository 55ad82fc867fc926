// One step down or up the chain of ever smaller pictures that spreads bright light.
#include "screen.glsl"
#include "color.glsl"

layout(std140, binding = 3) uniform Bloom {
    vec4 setup; // xy: from the center to a tap. z: the brightness below which nothing glows. w: a factor.
};
layout(binding = 0) uniform sampler2D source;
out vec4 color;

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 light = textureLod(source, uv + setup.xy * (vec2(i & 1, i >> 1) * 2.0 - 1.0), 0.0).rgb;
        // Only what is over the threshold glows, and no more than a limit, or a glint would flash the whole picture.
        float brightest = max(rg_brightest(light), 1e-6), over = max(brightest - setup.z, 0.0);
        sum += light * (setup.z > 0.0 ? min(over, 60.0 * setup.z) / brightest : 1.0);
    }
    color = vec4(sum * (0.25 * setup.w), 1.0);
}
