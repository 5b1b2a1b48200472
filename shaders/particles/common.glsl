// What the shaders that write particles share.
//
// A particle is one texel in each of these arrays:
//   motions    position and velocity, at its birth or at the last tick that it was moved to. The
//              position counts from its origin, so small steps are exact far out in the world.
//   births     the block of ticks that it was born in, the seconds into that, its lifetime, and a
//              key for its random numbers
//   origins    where the emitter was at its birth, its place in the tint, and the age that it
//              dies at, which a wall may bring forward
//   places     its position in the world now, its diameter, and its style (see style.glsl)
//   colors     its linear, premultiplied colour now
//   headings   its velocity in the world now, its angle, and how far it is stretched
//   details    its form plus the share of its life gone, a random whole number plus its erosion,
//              the colour of its inside, and its foot

#include "lib/hash.glsl"
#include "lib/table.glsl"
#include "rows.glsl"

#define VARYING in
#include "span.glsl"

const float TICK = 1.0 / 60.0;  // Seconds.
const int BLOCK_TICKS = 64;
const int TRAIL_SLOTS = 16;  // A particle, and then the points of its trail from newest to oldest.
const float UNBORN = -1.0;   // The block of offspring whose parent is alive.

uniform sampler2D rows;
uniform vec4 view;  // The centre and size of the box that shape "view" fills.

#define row(i) (i < HANDED_TEXELS ? handed[min(i, HANDED_TEXELS - 1)] : gfx_fetch(rows, first_texel + i))

// This fragment's place in the span.
int claim_slot() {
    int slot = int(gl_FragCoord.y) * 1024 + int(gl_FragCoord.x) - FIRST;
    if (slot < 0 || slot >= LENGTH) discard;
    return slot;
}

// The shift by whole boxes that brings a point into the view.
vec2 into_view(vec2 point) {
    return -view.zw * round((point - view.xy) / view.zw);
}

// Two independent numbers in (0, 1), which are the same whenever the key and the purpose are.
vec2 random(uint key, int purpose) {
    uint bits = gfx_hash(key + uint(purpose) * 0x9e3779b9u);
    return (vec2(ivec2(bits >> 16, bits & 0xffffu)) + 0.5) / 65536.0;
}

// A number from each of two (low, high) ranges. Equal ends give exactly that number.
vec2 pick(vec2 a, vec2 b, uint key, int purpose) {
    return vec2(a.x, b.x) + vec2(a.y - a.x, b.y - b.x) * random(key, purpose);
}

vec2 unit(float angle) {
    return vec2(cos(angle), sin(angle));
}

// `turn` is a cosine and a sine.
vec2 turned(vec2 v, vec2 turn) {
    return v * turn.x + vec2(-v.y, v.x) * turn.y;
}

vec2 direction_of(vec2 v) {
    return v * inversesqrt(max(dot(v, v), 1e-30));
}
