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
    vec3 encoded = gfx_encode_srgb(straight.rgb);
    // Viewers blend the encoded numbers, so light gets the alpha that those need over black.
    float alpha = max(min(color.a, 1.0), straight.a * max(encoded.r, max(encoded.g, encoded.b)));
#ifdef SHOWN
    straight.a *= float(alpha >= 0.5 / 255.0);  // A pixel that is stored as clear has no colour.
#endif
    color = vec4(encoded * (straight.a / max(alpha, 1e-12)), alpha);
#else
    color.rgb /= color.a > 0.0 ? color.a : 1.0;
#endif
#ifdef DITHER
    float noise = fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
    color.rgb += (noise - 0.5) * (DITHER_SPAN / 255.0);
#endif
    return color;
}
