// The Image tab as Shadertoy's page shows it: opaque, clipped at white, with y up.

#include "lib/color.glsl"

uniform sampler2D image;

vec4 effect(vec4 nothing, vec2 pixel) {
    vec4 color = gfx_filtered(image, vec2(pixel.x, gfx_size.y - pixel.y));
    return vec4(min(gfx_positive(color).rgb, 1.0), 1.0);
}
