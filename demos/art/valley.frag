// A snowfield under the moon, with misty woods and mountains behind it. It never changes.

#include "lib/hash.glsl"
#include "lib/perlin.glsl"

uniform vec2 moon = vec2(400.0, 100.0);  // Where it stands.
uniform vec2 door = vec2(905.0, 500.0);  // Where the footprints lead.

const float HORIZON = 300.0;
const vec3 MIST = vec3(0.6, 0.78, 0.8);

float inside(float distance) {
    return clamp(0.5 - distance * gfx_zoom, 0.0, 1.0);
}

vec3 sky(vec2 p) {
    float away = distance(p, moon), low = clamp(p.y / 380.0, 0.0, 1.0);
    vec3 color = mix(vec3(0.03, 0.06, 0.12), 0.7 * MIST, low * low);
    float cloud = smoothstep(-0.15, 0.5, gfx_perlin_fbm(p / vec2(420.0, 90.0), 6, 4u));
    color += MIST * exp(-away / 170.0) * (0.5 + 1.3 * cloud) + 2.2 * MIST * exp(-away / 36.0);
    float seas = smoothstep(-0.1, 0.3, gfx_perlin_fbm(p / 24.0, 4, 9u));
    return color + vec3(6.0, 3.6, 1.2) * (1.0 - 0.65 * seas) * pow(inside(0.5 * (away - 27.0)), 3.0);
}

// Ridged noise makes the skyline, and the gullies that run down from it.
vec3 mountains(vec3 color, vec2 p) {
    float top = 165.0 + 55.0 * exp(-pow(abs(p.x - moon.x) / 240.0, 2.0));
    for (float wave = 330.0; wave > 4.0; wave /= 2.1) {
        top += 0.34 * wave * (abs(gfx_perlin(vec2(p.x / wave, 0.4), 3u)) - 0.25);
    }
    vec2 face = vec2(p.x - 0.6 * p.y * clamp((moon.x - p.x) / -300.0, -1.0, 1.0), 0.6 * p.y);
    float snow = smoothstep(-0.03, 0.1, gfx_perlin_fbm(face / 46.0, 6, 2u));
    vec3 rock = mix(vec3(0.08, 0.13, 0.19), vec3(0.36, 0.48, 0.52), snow);
    return mix(color, mix(rock, 0.85 * MIST, smoothstep(190.0, 350.0, p.y)), inside(top - p.y));
}

// How much a row of spruces covers a point, which is measured from their feet.
float woods(vec2 p, float height, uint seed) {
    float cover = inside(-p.y), gap = 0.16 * height;
    for (int i = -3; i <= 3; i++) {
        float cell = floor(p.x / gap) + float(i);
        uint tree = gfx_hash(uint(int(cell)), seed);
        float x = p.x - gap * (cell + gfx_unit(tree));
        float below = p.y + height * mix(0.45, 1.0, gfx_unit(tree << 10));
        float bough = fract(13.0 * below / height + gfx_perlin(p / 5.0, tree));
        cover = max(cover, inside(max(abs(x) - below * (0.13 + 0.12 * bough), -below)));
    }
    return cover;
}

// The height of the snow, in perspective.
float drifts(vec2 p) {
    vec2 ground = vec2(p.x - 640.0, 900.0) / max(p.y - HORIZON + 160.0, 1.0);
    float height = 34.0 * gfx_perlin_fbm(ground * vec2(1.7, 2.2), 2, 6u);
    height += 0.8 * gfx_perlin_fbm(ground * vec2(14.0, 16.0), 4, 7u);
    for (float i = 0.0; i < 22.0; i++) {
        float size = 1.0 + 0.04 * i, side = 2.0 * mod(i, 2.0) - 1.0;
        vec2 print = door + i * vec2(-3.0 - 0.5 * i, 7.0 + 0.17 * i) + side * size * vec2(5.0, 2.0);
        height -= 3.0 * smoothstep(-1.3, -0.4, -length((p - print) / (size * vec2(6.0, 3.0))));
    }
    return height;
}

vec4 effect(vec4 nothing, vec2 pixel) {
    vec2 p = gfx_world(pixel);
    vec3 color = mountains(sky(p), p);
    for (uint row = 0u; row < 4u; row++) {
        float near = float(row) / 3.0, height = 26.0 + 70.0 * near * near;
        float feet = HORIZON + 10.0 + 75.0 * near + 60.0 * gfx_perlin(vec2(p.x / 420.0, 0.3), row);
        vec3 trees = MIST * mix(vec3(0.5), vec3(0.08, 0.11, 0.15), near);
        float mist = smoothstep(-0.7 * height, 36.0, p.y - feet);
        color = mix(color, mix(trees, 0.8 * MIST, mist), woods(p - vec2(0.0, feet), height, row));
    }

    float edge = 408.0 + 14.0 * sin(p.x / 190.0 + 1.0);
    float slope = drifts(p + vec2(0.3, 1.0)) - drifts(p);
    vec3 snow = vec3(0.62, 0.72, 0.74) * (1.0 + 0.45 * tanh(1.5 * slope));
    uint grain = gfx_hash(uint(int(p.x)), uint(int(p.y)));
    snow *= 0.96 + 0.08 * gfx_unit(grain) + 1.2 * step(0.998, gfx_unit(grain));
    return vec4(mix(color, snow, smoothstep(-8.0, 14.0, p.y - edge)), 1.0);
}
