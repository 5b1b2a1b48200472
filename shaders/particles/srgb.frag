// Lays particles that were blended as sRGB numbers over a picture, as an 8-bit target would.

#include "lib/color.glsl"

uniform sampler2D layer;

vec4 effect(vec4 color, vec2 pixel) {
    vec4 above = gfx_texel(layer, pixel), below = gfx_unpremultiply(color);
    below.rgb = gfx_linear_to_srgb(below.rgb);
    vec4 sum = above + vec4(below.rgb, 1.0) * below.a * (1.0 - above.a);
    sum = gfx_unpremultiply(vec4(min(sum.rgb, max(below.rgb, 1.0)), sum.a), true);
    return above == vec4(0.0) ? color : vec4(gfx_srgb_to_linear(sum.rgb), 1.0) * sum.a;
}
