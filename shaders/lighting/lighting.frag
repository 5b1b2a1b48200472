// Multiplies a picture by the ambient light and the light map, then adds what shines by itself.

#include "lib/color.glsl"

uniform sampler2D light_map;
uniform sampler2D gloss_map;
uniform sampler2D emissive;
uniform sampler2D unlit;
uniform sampler2D figure_glow;
uniform sampler2D figure_unlit;
uniform vec3 base;  // The light where no light reaches.
uniform float haze;
uniform float specular;
uniform int bands;
uniform float pixel_size;

vec3 read(sampler2D map, vec2 pixel) {
#ifdef RESOLUTION
    return gfx_filtered(map, pixel).rgb;
#else
    return gfx_texel(map, pixel).rgb;
#endif
}

// Steps brightness and keeps hue. Even steps of its square root look even.
vec3 banded(vec3 light) {
    float level = max(max(abs(light.r), abs(light.g)), max(abs(light.b), 1e-12));
    float root = floor(sqrt(level) * float(bands) + 0.5) / float(bands);
    return light * (root * root / level);
}

vec4 effect(vec4 color, vec2 pixel) {
    vec4 source = color;
    vec2 place = pixel;
#ifdef PIXEL_SIZE
    place = gfx_pixel((floor(gfx_world(pixel) / pixel_size) + 0.5) * pixel_size);
    // Nudged, so that a middle that falls between two pixels always takes the same one.
    place = clamp(place + 1.0 / 64.0, vec2(0.5), gfx_size - 0.5);
#endif
    vec3 light = read(light_map, place);
#ifdef BANDS
    light = banded(light);
#endif
    vec3 sheen = haze * light;
#ifdef SPECULAR
    sheen += specular * read(gloss_map, place);
#endif
    color.rgb = color.rgb * max(base + light, 0.0) + color.a * max(sheen, 0.0);
#ifdef EMISSIVE
    vec4 glow = gfx_texel(emissive, pixel);
    float cover = clamp(max(glow.r, max(glow.g, glow.b)), 0.0, glow.a);
    color += vec4(glow.rgb, cover * (1.0 - color.a));
#endif
#ifdef UNLIT
    color = mix(color, source, clamp(gfx_texel(unlit, pixel).a, 0.0, 1.0));
#endif
#ifdef FIGURE_GLOW
    color = mix(color, source, gfx_texel(figure_unlit, pixel).a);
    color.rgb += gfx_texel(figure_glow, pixel).rgb;
#endif
    return vec4(min(color.rgb, GFX_BRIGHTEST), color.a);
}
