// Lays a halo over its source.

#include "bright.glsl"

uniform sampler2D halo;
uniform vec2 to_halo;  // From pixels to its texture coordinates.
uniform sampler2D emissive;
uniform vec3 tint;
uniform float strength;

vec4 effect(vec4 color, vec2 pixel) {
    vec4 result = gfx_positive(color);
    vec3 glow = textureLod(halo, pixel * to_halo, 0.0).rgb * tint;
#ifdef MODE_IS_CONSERVE
#ifdef EMISSIVE
    vec3 scattered = bright(gfx_finite(gfx_texel(emissive, pixel)).rgb) * tint;
#else
    vec3 scattered = bright(gfx_finite(color).rgb) * tint;
#endif
    glow *= min(strength, 1.0);
    result.rgb = max(result.rgb - scattered * min(strength, 1.0), 0.0);
#else
    glow *= strength;
#endif
    result.rgb += glow;  // Light hides nothing. It gets its alpha when it is encoded.
    return strength > 0.0 ? min(result, GFX_BRIGHTEST) : color;
}
