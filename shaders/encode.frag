// Turns the inside form of a pixel into the outside form: straight alpha and, for colour, sRGB.
// The dither is Jorge Jimenez's interleaved gradient noise.

#include "lib/color.glsl"

uniform bool glows;

// In levels, peak to peak. Just under one, so that a value already on a level stays there.
const float DITHER_SPAN = 0.85;

vec4 effect(vec4 color, vec2 pixel) {
#ifdef SRGB
    color = gfx_positive(color);
    vec4 straight = gfx_unpremultiply(color, glows);
    straight.rgb = gfx_encode_srgb(straight.rgb);
    float alpha = min(color.a, 1.0);
    if (straight.a > alpha) {
        // Viewers blend the encoded numbers, so light gets the alpha that those need over black.
        vec3 over_black = straight.rgb * straight.a;
        alpha = max(alpha, max(over_black.r, max(over_black.g, over_black.b)));
        straight.rgb = over_black / max(alpha, 1e-12);
    }
    color = vec4(straight.rgb, alpha);
#else
    color.rgb /= color.a > 0.0 ? color.a : 1.0;
#endif
#ifdef DITHER
    float noise = fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
    color.rgb += (noise - 0.5) * (DITHER_SPAN / 255.0);
#endif
#if defined(SRGB) && defined(SHOWN)
    if (color.a < 0.5 / 255.0) color = vec4(0.0);
#endif
    return color;
}
