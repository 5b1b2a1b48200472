// Lights the source from the grid of cells. Each pixel blends the four cells round it, leaving out
// any that it cannot see, so that light stops at a wall however coarse the grid is.

#include "lib/centered.glsl"
#include "lib/color.glsl"
#include "medium.glsl"

uniform sampler2D medium;
uniform sampler2D light;
uniform sampler2D spilled;  // The light, blurred into the walls.
uniform sampler2D emissive;
uniform vec2 margin;
uniform int spacing;
uniform float rim;
uniform float intensity;
uniform vec3 ambient;
uniform float strength;

const float LEAST_WEIGHT = 1e-4;

// How like a pixel the middle of a cell is: 0 if there is a wall on the way.
float similarity(ivec2 pixel, vec4 here, ivec2 cell) {
    ivec2 corner = cell * spacing;
    vec2 way = vec2(clamp(pixel, corner + (spacing - 1) / 2, corner + spacing / 2) - pixel);
    float steps = max(max(abs(way.x), abs(way.y)), 1.0), taken = 0.0;
    vec4 there;
    do {
        there = texelFetch(medium, pixel + ivec2(round(way * ++taken / steps)), 0);
    } while (taken < steps && !is_wall(there));
    return is_wall(there) ? 0.0 : 1.0 + LEAST_WEIGHT - abs(there.a - matter(here).a);
}

vec3 incoming(vec2 place, float glowing) {
    ivec2 pixel = ivec2(place);
    vec4 here = texelFetch(medium, pixel, 0);
    vec2 grid = place / float(spacing) - 0.5;
    vec4 total = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        ivec2 cell = clamp(ivec2(floor(grid)) + corner, ivec2(0), textureSize(light, 0) - 1);
        vec2 share = abs(1.0 - vec2(corner) - fract(grid));
        float weight = (share.x * share.y + LEAST_WEIGHT) * similarity(pixel, here, cell);
        total += weight * vec4(texelFetch(light, cell, 0).rgb, 1.0);
    }
    // Cells measure from the edge of a pixel, so half of its own matter is still to be crossed.
    vec4 own = stretched(matter(here), 0.5);
    vec3 arriving = own.rgb + transmittance(own) * total.rgb / max(total.a, 1e-20);
    // At a wall's face, half of the blur lies in the dark.
    vec3 spill = 2.0 * textureLod(spilled, place / vec2(textureSize(medium, 0)), 0.0).rgb;
    return arriving + (rim > 0.0 ? own.a * (1.0 - glowing) * spill : vec3(0.0));
}

vec4 effect(vec4 color, vec2 pixel) {
    vec4 glow = matter(gfx_finite(gfx_centered(emissive, ivec2(pixel), ivec2(gfx_size))));
    vec3 lit = color.rgb * (ambient + intensity * incoming(pixel + margin, glow.a)) + glow.rgb;
    float alpha = color.a + glow.a * (1.0 - color.a);
    return mix(color, vec4(min(lit, GFX_BRIGHTEST), alpha), strength);
}
