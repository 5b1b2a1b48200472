// Lays one picture over another. The modes are those of the W3C's Compositing and Blending
// Level 1, written for premultiplied colour.

#include "lib/color.glsl"

uniform sampler2D over;
uniform vec4 solid;  // In its place, if it is all one colour.
uniform float opacity;

vec3 hard_light(vec3 base, vec3 top) {
    return mix(2.0 * base * top, 1.0 - 2.0 * (1.0 - base) * (1.0 - top), step(0.5, top));
}

vec3 dodge(vec3 base, vec3 top) {
    return min(base / max(1.0 - top, 1e-12), 1.0);
}

vec3 soft_light(vec3 base, vec3 top) {
    vec3 lifted = mix(((16.0 * base - 12.0) * base + 4.0) * base, sqrt(base), step(0.25, base));
    return base + (2.0 * top - 1.0) * mix(base * (1.0 - base), lifted - base, step(0.5, top));
}

float luma(vec3 c) {
    return dot(c, vec3(0.3, 0.59, 0.11));
}

vec2 extremes(vec3 c) {
    return vec2(min(c.r, min(c.g, c.b)), max(c.r, max(c.g, c.b)));
}

// A colour with the luma of another, made only as much greyer as it must be to stay in range.
vec3 with_luma(vec3 c, vec3 other) {
    float wanted = luma(other);
    vec3 chroma = c - luma(c);
    vec2 room = vec2(wanted, 1.0 - wanted) / max(abs(extremes(chroma)), 1e-9);
    return wanted + chroma * min(1.0, min(room.x, room.y));
}

vec3 with_saturation(vec3 c, vec3 other) {
    vec2 own = extremes(c), wanted = extremes(other);
    return own.y - own.x > 1e-6 ? (c - own.x) * (wanted.y - wanted.x) / (own.y - own.x) : vec3(0.0);
}

// The modes that are defined only for straight colours from 0 to 1.
vec3 bounded(vec3 base, vec3 top) {
#if defined(MODE_IS_OVERLAY)
    return hard_light(top, base);
#elif defined(MODE_IS_HARD_LIGHT)
    return hard_light(base, top);
#elif defined(MODE_IS_SOFT_LIGHT)
    return soft_light(base, top);
#elif defined(MODE_IS_COLOR_DODGE)
    return dodge(base, top);
#elif defined(MODE_IS_COLOR_BURN)
    return 1.0 - dodge(1.0 - base, 1.0 - top);
#elif defined(MODE_IS_HUE)
    return with_luma(with_saturation(top, base), base);
#elif defined(MODE_IS_SATURATION)
    return with_luma(with_saturation(base, top), base);
#elif defined(MODE_IS_COLOR)
    return with_luma(top, base);
#elif defined(MODE_IS_LUMINOSITY)
    return with_luma(base, top);
#else
    return base + top - 2.0 * base * top;  // Exclusion.
#endif
}

vec4 blended(vec4 below, vec4 above) {
    float alpha = above.a + below.a * (1.0 - above.a);
    vec3 apart = above.rgb * (1.0 - below.a) + below.rgb * (1.0 - above.a);
#if defined(MODE_IS_ALPHA) || defined(MODE_IS_NORMAL)
    return above + below * (1.0 - above.a);
#elif defined(MODE_IS_ADD)
    return vec4(below.rgb + above.rgb, alpha);
#elif defined(MODE_IS_MULTIPLY)
    return vec4(apart + above.rgb * below.rgb, alpha);
#elif defined(MODE_IS_SCREEN)
    // Past 1 the plain formula would turn round and darken.
    vec3 dimmer = min(above.rgb, below.rgb), brighter = max(above.rgb, below.rgb);
    return vec4(brighter + dimmer * max(1.0 - brighter, 0.0), alpha);
#elif defined(MODE_IS_LIGHTEN)
    return vec4(apart + max(above.rgb * below.a, below.rgb * above.a), alpha);
#elif defined(MODE_IS_DARKEN)
    return vec4(apart + min(above.rgb * below.a, below.rgb * above.a), alpha);
#elif defined(MODE_IS_DIFFERENCE)
    return vec4(apart + abs(above.rgb * below.a - below.rgb * above.a), alpha);
#elif defined(MODE_IS_MASK)
    return below * (1.0 - opacity + above.a);
#elif defined(MODE_IS_ERASE)
    return below * (1.0 - above.a);
#else
    // The source's light above white is kept as it is, so that it still blooms.
    vec3 base = clamp(below.rgb / max(below.a, 1e-9), 0.0, 1.0);
    vec3 top = clamp(above.rgb / max(above.a, 1e-9), 0.0, 1.0), excess = below.rgb - base * below.a;
    return vec4(apart + above.a * (below.a * bounded(base, top) + excess), alpha);
#endif
}

vec4 effect(vec4 below, vec2 pixel) {
#ifdef SOLID
    vec4 above = solid;
#else
    vec4 above = gfx_texel(over, pixel);
#endif
#ifdef MIX_IS_SRGB
    return gfx_from_painted(blended(gfx_to_painted(below), gfx_to_painted(above) * opacity));
#else
    return blended(below, above * opacity);
#endif
}
