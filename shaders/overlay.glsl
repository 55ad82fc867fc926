// Text and panels over the finished picture. The inputs mirror RgQuad.
layout(std140, binding = 3) uniform Overlay {
    vec4 setup; // xy: the picture's size. z: texels of distance from one end of the atlas's range to the other.
};
#ifdef VERTEX
layout(location = 0) in vec4 box;
layout(location = 1) in vec4 source;
layout(location = 2) in vec4 in_fill;
layout(location = 3) in vec4 in_outline_color;
layout(location = 4) in vec2 sizes;
layout(location = 5) in vec4 clip;
#define VARYING out
#else
#define VARYING in
#endif
VARYING vec4 place; // xy: in the atlas. zw: pixels from the quad's center.
flat VARYING vec4 fill, outline_color;
flat VARYING vec4 shape; // Half its size, its corner radius, and its outline's width.
flat VARYING float pixels_per_texel;

#ifdef VERTEX
void main() {
    const int CORNERS[6] = {0, 1, 2, 2, 1, 3};
    vec2 corner = vec2(CORNERS[gl_VertexID] & 1, CORNERS[gl_VertexID] >> 1);
    vec2 pixel = clamp(mix(box.xy, box.zw, corner), clip.xy, clip.zw);
    corner = (pixel - box.xy) / (box.zw - box.xy);
    place = vec4(mix(source.xy, source.zw, corner), pixel - (box.xy + box.zw) * 0.5);
    fill = in_fill;
    outline_color = in_outline_color;
    vec2 half_size = (box.zw - box.xy) * 0.5;
    shape = vec4(half_size, min(sizes.y, min(half_size.x, half_size.y)), sizes.x);
    pixels_per_texel = source.z > source.x ? (box.z - box.x) / (source.z - source.x) : 0.0;
    gl_Position = vec4((pixel / setup.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
#else
layout(binding = 0) uniform sampler2D picture; // The atlas, or with IMAGE the image.
out vec4 color;

vec4 covered(vec4 paint, float share) {
    return vec4(paint.rgb, 1.0) * (paint.a * share);
}

vec4 rectangle(vec4 paint) {
    vec2 past_corner = abs(place.zw) - shape.xy + shape.z;
    float inside = shape.z - length(max(past_corner, 0.0)) - min(max(past_corner.x, past_corner.y), 0.0);
    vec4 border = covered(outline_color, shape.w > 0.0 ? clamp(shape.w - inside + 0.5, 0.0, 1.0) : 0.0);
    return (border + paint * (1.0 - border.a)) * clamp(inside + 0.5, 0.0, 1.0);
}

vec4 glyph() {
    float stored = textureLod(picture, place.xy / vec2(textureSize(picture, 0)), 0.0).r;
    float inside = (stored - 128.0 / 255.0) * setup.z * pixels_per_texel;
    // The atlas holds distances only so far out, and a wider outline would fill the whole quad.
    float outline = min(shape.w, max(0.5 * setup.z * pixels_per_texel - 1.0, 0.0));
    float body = clamp(inside + 0.5, 0.0, 1.0), rim = outline > 0.0 ? clamp(inside + outline + 0.5, 0.0, 1.0) - body : 0.0;
    return stored == 0.0 ? vec4(0.0) : covered(fill, body) + covered(outline_color, rim);
}

void main() {
#ifdef IMAGE
    color = rectangle(texture(picture, place.zw / shape.xy * 0.5 + 0.5) * covered(fill, 1.0));
#else
    color = pixels_per_texel > 0.0 ? glyph() : rectangle(covered(fill, 1.0));
#endif
}
#endif
