// Copies a sheet of explored places, or a sight map, filtered.

uniform sampler2D image;

in vec2 uv;
out vec4 color;

void main() {
    color = textureLod(image, uv, 0.0);
}
