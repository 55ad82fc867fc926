#include "screen.glsl"

layout(binding = 0) uniform sampler2D source;
out vec4 color;

void main() {
    color = textureLod(source, uv, 0.0);
}
