// What a particle looks like at some age.

#include "lib/color.glsl"
#include "style.glsl"

const float ONCE_IN_A_LIFE = -1.0, NO_IMAGE = -2.0;  // Values of LOOPS.
const int COLORS = 0, TINTS = 1, SIZE_COVER_EROSION = 2, VARIANCES = 3;

const int CURVE_SPANS = 256;  // Between a curve's samples.

uniform sampler2D curves;  // Those four for each look, one after another.

// Blended here, because a GPU's filtering has only 8 bits.
vec4 curve(int which, float x) {
    float along = x * float(CURVE_SPANS);
    int span = min(int(along), CURVE_SPANS - 1), at = (4 * LOOK + which) * (CURVE_SPANS + 1) + span;
    return mix(gfx_fetch(curves, at), gfx_fetch(curves, at + 1), along - float(span));
}

#ifdef VARIED
vec4 as_srgb(vec4 color) {
    vec4 straight = gfx_unpremultiply(color);
    return vec4(gfx_encode_srgb(straight.rgb), straight.a);
}

// What a particle adds to the colour at its birth (0) or its death (1), where that stays in range.
vec4 variation(uint key, int end) {
    vec4 usual = as_srgb(curve(COLORS, float(end)));
    vec4 drawn = 2.0 * vec4(random(key, 8 + 2 * end), random(key, 9 + 2 * end)) - 1.0;
    return clamp(usual + drawn * curve(VARIANCES, float(end)), 0.0, 1.0) - usual;
}
#endif

vec4 color_at(float share, uint key, float tint) {
    vec4 color = curve(COLORS, share);
#ifdef VARIED
    color = clamp(as_srgb(color) + mix(variation(key, 0), variation(key, 1), share), 0.0, 1.0);
    color = vec4(gfx_decode_srgb(color.rgb), 1.0) * color.a;
#endif
    vec2 drawn = pick(INTENSITY, OPACITY, key, 12);
    color *= curve(TINTS, tint) * vec4(drawn.xxx, 1.0) * drawn.y;
    return BURST_COLOR.a < 0.0 ? color : BURST_COLOR * vec4(vec3(brightness_of(color.rgb)), color.a);
}

float size_at(float share, uint key) {
    vec2 sizes = pick(SIZE, END_SIZE, key, 13);
    return sizes.y < 0.0 ? sizes.x : mix(sizes.x, sizes.y, share);
}

float style_at(float age, float share, uint key, float cover) {
    float phase = LOOPS == ONCE_IN_A_LIFE ? share : fract(random(key, 14).x + age * LOOPS);
    return pack_style(Style(cover, MULTIPLIES > 0.0, LOOPS == NO_IMAGE ? SOFTNESS : phase));
}

// Its angle, and how much longer than wide it is. `turn` is the angle of its coordinates.
vec2 shape_at(float age, vec2 velocity, vec2 turn, uint key) {
    vec2 drawn = radians(pick(ROTATION, SPIN, key, 15));
    bool follows = ALIGN > 0.0 || STRETCH > 0.0;
    vec2 ahead = follows && velocity != vec2(0.0) ? velocity : turn;
    float own = STRETCH > 0.0 ? 0.0 : mod(drawn.x + drawn.y * age, GFX_TAU);
    return vec2(atan(ahead.y, ahead.x) + own, STRETCH * length(velocity));
}
