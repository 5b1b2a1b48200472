// The slope of the water: two octaves of Perlin noise, and rings that spread from raindrops.

#include "lib/hash.glsl"
#include "lib/perlin.glsl"

uniform vec2 phase;  // Of the waves and of the rain, in cycles.
uniform float rain;
uniform uint seed;

const ivec3 PERIOD = ivec3(1 << 16, 1 << 16, 256);
const float FLATNESS = 4.0;       // How many times as wide as high a wave looks.
const float RING_FLATNESS = 2.2;
const float RING_CELL = 1.3;      // In waves. Each cell has one drop at a time.

vec2 octave(vec3 p, uint salt) {
    return gfx_perlin(ivec3(floor(p)), fract(p), PERIOD, seed + salt).xy;
}

vec2 rings(vec2 p, uint layer) {
    uvec2 cell = uvec2(ivec2(floor(p)));
    uint place = gfx_hash(gfx_hash(cell.x, cell.y), seed + layer);
    float cycle = phase.y + gfx_unit(place), age = fract(cycle);
    uint drop = gfx_hash(place, uint(cycle) % uint(PERIOD.z));
    vec2 chance = vec2(gfx_unit(gfx_hash(drop)), gfx_unit(gfx_hash(drop, 1u)));
    vec2 away = fract(p) - 0.35 - 0.3 * chance;
    float radius = max(length(away), 1e-4), behind = radius - 0.35 * sqrt(age);
    float train = smoothstep(-0.16, -0.04, behind) * (1.0 - smoothstep(-0.04, 0.0, behind));
    float falls = step(gfx_unit(drop), 0.999 * rain);
    return away / radius * sin(50.0 * behind) * train * (1.0 - age) * falls;
}

// `p` is in waves. xy is the slope, about -1 to 1, and z is how much of it is a ring.
vec3 slope_at(vec2 p) {
    vec2 q = p * vec2(1.0, FLATNESS);
    vec2 slope = 0.65 * octave(vec3(q, phase.x), 0u);
    slope += 0.35 * octave(vec3(q * vec2(2.1, 1.7) + 0.37, 2.0 * phase.x), 1u);
    vec2 ring = vec2(0.0);
    if (rain > 0.0) {
        q = p * vec2(1.0, RING_FLATNESS) / RING_CELL;
        ring = rings(q, 2u) + rings(q + 0.5, 3u);
    }
    return vec3(slope + 2.0 * ring, length(ring));
}
