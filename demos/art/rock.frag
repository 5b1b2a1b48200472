// Rock in slanted slabs, each of which is pale at its top and dark underneath.

#include "lib/hash.glsl"
#include "lib/perlin.glsl"

float slabs(vec2 p, uint seed) {
    float shade = 0.0;
    for (int i = 0; i < 9; i++) {
        vec2 cell = floor(p) + vec2(i % 3 - 1, 1 - i / 3);
        uint own = gfx_hash(gfx_hash(uint(int(cell.x) + 99), uint(int(cell.y) + 99)), seed);
        vec2 away = p - cell - vec2(gfx_unit(own), gfx_unit(gfx_hash(own)));
        float reach = max(max(abs(away.x), abs(away.y)), 0.72 * (abs(away.x) + abs(away.y)));
        float edge = (0.62 - reach) * 40.0 * gfx_zoom, cover = clamp(edge + 0.5, 0.0, 1.0);
        shade *= mix(0.45, 1.0, smoothstep(0.6, 0.95, reach));
        shade = mix(shade, (0.6 + 0.4 * gfx_unit(gfx_hash(own, 1u))) * (0.75 - 0.7 * away.y), cover);
    }
    return shade;
}

vec4 effect(vec4 nothing, vec2 pixel) {
    vec2 p = gfx_world(pixel);
    float rough = gfx_perlin_fbm(p / 34.0, 4, 5u);
    p = mat2(0.96, -0.28, 0.28, 0.96) * p + 9.0 * rough;
    float shade = (0.2 + slabs(p / vec2(84.0, 40.0), 1u)) * (0.6 + 0.7 * slabs(p / vec2(30.0, 17.0), 2u));
    return vec4(vec3(0.24, 0.24, 0.28) * shade * (1.0 + 0.4 * rough), 1.0);
}
