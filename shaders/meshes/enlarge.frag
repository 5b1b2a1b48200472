// Starts the layer that meshes are drawn in: a window of the picture, several samples to a pixel.

uniform sampler2D image;
uniform vec2 corner;
uniform int samples;

out vec4 color;

void main() {
    color = gfx_texel(image, min(corner + gl_FragCoord.xy / float(samples), gfx_size - 0.5));
}
