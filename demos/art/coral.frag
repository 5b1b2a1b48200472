// Gray-Scott reaction-diffusion, shown as glazed coral.

#include "lib/hash.glsl"

uniform sampler2D chemicals;  // [feedback] [repeat 8]
uniform float feed = 0.034;   // [0.01, 0.08] How fast the food is renewed.
uniform float kill = 0.0605;  // [0.05, 0.07] How fast the coral dies: more gives spots.
uniform float tide = 0.0024;  // [0, 0.01] By how much that drifts from place to place.
uniform float relief = 7.0;   // [0, 30] How high it stands, in texels.
uniform vec3 deep = vec3(0.02, 0.07, 0.16);   // [color] The water.
uniform vec3 warm = vec3(1.0, 0.7, 0.3);    // [color] Where it grows in ridges.
uniform vec3 rose = vec3(0.95, 0.2, 0.55);    // [color] In between.
uniform vec3 cool = vec3(0.15, 0.8, 1.0);     // [color] Where it grows in spots.

const float SEED_SPACING = 30.0;  // In texels.
const float STEP = 1.8;           // Of time. Much longer ones are unstable.

// From -1 to 1, in slow swirls.
float current(vec2 uv) {
    vec2 p = (uv - 0.5) * vec2(7.0, 4.0);
    return sin(1.1 * p.x + 0.15 * gfx_time + 1.5 * sin(0.9 * p.y + 0.4 * p.x - 0.1 * gfx_time));
}

vec2 seeded(vec2 pixel) {
    uvec2 cell = uvec2(pixel / SEED_SPACING);
    uint hash = gfx_hash(cell.x, cell.y);
    vec2 place = 0.2 + 0.6 * vec2(gfx_unit(hash), gfx_unit(gfx_hash(hash, 1u)));
    float away = distance(pixel, (vec2(cell) + place) * SEED_SPACING);
    return away < 3.5 ? vec2(0.5) : vec2(1.0, 0.0);
}

// Red is the food and green the coral. Each of the four taps is the mean of 2 by 2 texels.
vec4 next_chemicals(vec4 color, vec2 pixel) {
    vec4 own = gfx_texel(chemicals, pixel);
    if (own.a == 0.0) return vec4(seeded(pixel), 0.0, 1.0);
    vec2 around = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        around += gfx_sample(chemicals, pixel + vec2(i & 1, i >> 1) - 0.5).rg;
    }
    vec2 spread = (0.25 * around - own.rg) * vec2(0.6, 0.3);
    float eaten = own.r * own.g * own.g, dying = feed + kill + tide * own.b;
    vec2 change = vec2(feed * (1.0 - own.r) - eaten, eaten - dying * own.g);
    return vec4(own.rg + STEP * (spread + change), current(pixel / gfx_size), 1.0);
}

// The coral's amount and its slope, through a cubic B-spline, so that no texel shows.
vec3 surface(vec2 uv) {
    vec2 size = vec2(textureSize(chemicals, 0)), at = uv * size - 0.5, corner = floor(at);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 16; i++) {
        vec2 texel = corner + vec2(i & 3, i >> 2) - 1.0, x = at - texel;
        vec2 outer = max(2.0 - abs(x), 0.0), inner = max(1.0 - abs(x), 0.0);
        vec2 weight = (outer * outer * outer - 4.0 * inner * inner * inner) / 6.0;
        vec2 slope = sign(x) * (2.0 * inner * inner - 0.5 * outer * outer);
        float amount = texelFetch(chemicals, ivec2(clamp(texel, vec2(0.0), size - 1.0)), 0).g;
        sum += amount * vec3(weight.x * weight.y, slope * weight.yx);
    }
    return sum;
}

vec4 effect(vec4 color, vec2 pixel) {
    const vec3 SUN = normalize(vec3(-0.55, -0.65, 0.6));
    vec2 uv = pixel / gfx_size;
    vec3 here = surface(uv);
    float coral = smoothstep(0.15, 0.19, here.x), top = smoothstep(0.17, 0.38, here.x);
    vec3 normal = normalize(vec3(-relief * here.yz * (2.0 - 1.4 * top), 1.0));

    float way = current(uv);
    vec3 glaze = mix(rose, way < 0.0 ? warm : cool, smoothstep(0.0, 1.0, abs(way)));
    float lit = max(dot(normal, SUN), 0.0), shine = dot(normal, normalize(SUN + vec3(0, 0, 1)));
    vec3 solid = glaze * (0.08 + 1.5 * lit * lit) * (0.45 + 0.75 * top);
    solid += 1.3 * pow(max(shine, 1e-4), 90.0);

    float shadow = smoothstep(0.05, 0.3, gfx_sample(chemicals, pixel + 7.0 * gfx_zoom * SUN.xy).g);
    vec3 water = (deep + 0.25 * glaze * here.x) * (1.0 - 0.8 * shadow);
    return vec4(mix(water, solid, coral), 1.0);
}
