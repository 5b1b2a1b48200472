// Copies a host's texture, or a region of it, as the numbers that it stores, top row first.

#include "lib/color.glsl"

uniform sampler2D image;
uniform vec2 corner;  // The top left one, in the host's axes.

out vec4 color;

void main() {
    color = gfx_texel(image, corner + gl_FragCoord.xy * vec2(1.0, -1.0));
#ifdef SRGB
    color.rgb = gfx_encode_srgb(color.rgb);  // The sampler has decoded them.
#endif
}
