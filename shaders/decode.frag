// Turns the outside form of a pixel, sRGB with straight alpha, into linear and premultiplied.
// Data was never sRGB, so it is only premultiplied.

#include "lib/color.glsl"

vec4 effect(vec4 color, vec2 pixel) {
#ifdef SRGB
    color.rgb = gfx_decode_srgb(color.rgb);
#endif
    return vec4(color.rgb * color.a, color.a);
}
