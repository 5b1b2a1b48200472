// What a particle looks like at some age.

#include "lib/color.glsl"

#define SIZES row(11)  // At birth, and at death unless that is negative.
#define ROTATION_AND_SPIN row(12)
#define INTENSITY_AND_OPACITY row(13)
#define STYLE row(14).x
#define LOOPS row(14).y  // Of a flipbook, a second; or one of the two below.
#define STRETCH row(14).z
#define ALIGNED row(14).w

const float ONCE_IN_A_LIFE = -1.0, NO_IMAGE = -2.0;
const int COLOR = 0, TINT = 1, SIZE = 2, VARIANCE = 3;

const int CURVE_SPANS = 256;  // Between a curve's samples.

uniform sampler2D curves;  // Those four for each look, one after another.

// Blended here, because a GPU's filtering has only 8 bits.
vec4 curve(int look, int which, float x) {
    float along = x * float(CURVE_SPANS);
    int span = min(int(along), CURVE_SPANS - 1), at = (4 * look + which) * (CURVE_SPANS + 1) + span;
    return mix(gfx_fetch(curves, at), gfx_fetch(curves, at + 1), along - float(span));
}

vec4 color_at(int look, float share, uint key, float tint) {
    vec4 color = curve(look, COLOR, share);
#ifdef VARIED
    vec4 early = vec4(random(key, 8), random(key, 9)), late = vec4(random(key, 10), random(key, 11));
    vec4 straight = gfx_unpremultiply(color);
    straight.rgb = gfx_encode_srgb(straight.rgb);
    straight += (1.0 - share) * (2.0 * early - 1.0) * curve(look, VARIANCE, 0.0);
    straight = clamp(straight + share * (2.0 * late - 1.0) * curve(look, VARIANCE, 1.0), 0.0, 1.0);
    color = vec4(gfx_decode_srgb(straight.rgb), 1.0) * straight.a;
#endif
    vec2 drawn = pick(INTENSITY_AND_OPACITY, key, 12);
    return color * curve(look, TINT, tint) * vec4(drawn.xxx, 1.0) * drawn.y;
}

float size_at(int look, float share, uint key) {
    vec2 sizes = pick(SIZES, key, 13);
    return (sizes.y < 0.0 ? sizes.x : mix(sizes.x, sizes.y, share)) * curve(look, SIZE, share).x;
}

float style_at(float age, float share, uint key) {
    float phase = LOOPS == ONCE_IN_A_LIFE ? share : fract(random(key, 14).x + age * LOOPS);
    return STYLE + (LOOPS == NO_IMAGE ? 0.0 : min(phase, 0.99999));
}

// Its angle, and how much longer than wide it is. `turn` is the angle of its coordinates.
vec2 shape_at(float age, vec2 velocity, vec2 turn, uint key) {
    vec2 drawn = pick(ROTATION_AND_SPIN, key, 15);
    bool follows = ALIGNED > 0.0 || STRETCH > 0.0;
    vec2 ahead = follows && velocity != vec2(0.0) ? velocity : turn;
    float own = STRETCH > 0.0 ? 0.0 : mod(drawn.x + drawn.y * age, GFX_TAU);
    return vec2(atan(ahead.y, ahead.x) + own, STRETCH * length(velocity));
}
