// Copies a sheet of explored places, or the alpha of a sight map, filtered.

uniform sampler2D image;

in vec2 uv;
out vec4 color;

void main() {
    vec4 texel = textureLod(image, uv, 0.0);
#ifdef SIGHT
    color = texel.aaaa;
#else
    color = texel;
#endif
}
