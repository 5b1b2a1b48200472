// The wall of a temple that is cut into a cliff: an arcade over courses of pale stone.

#include "lib/hash.glsl"
#include "lib/perlin.glsl"

const float BAY = 160.0, ARCH = 48.0, SPRING = 330.0, FRIEZE = 214.0;

float inside(float distance) {
    return clamp(0.5 - distance * gfx_zoom, 0.0, 1.0);
}

// Staggered blocks, each of its own shade, with worn joints.
float courses(vec2 p, vec2 size, float wear) {
    p.x += 0.5 * size.x * floor(p.y / size.y);
    uvec2 block = uvec2(ivec2(floor(p / size) + 999.0));
    vec2 within = mod(p, size) - 0.5 * size, corner = max(abs(within) - 0.5 * size + 4.0, 0.0);
    float joint = smoothstep(2.4, 4.2, length(corner) + 1.6 * wear);
    return (0.8 + 0.3 * gfx_unit(gfx_hash(block.x, block.y)) - 0.14 * within.y / size.y) * (1.0 - 0.5 * joint);
}

// The shade under something that juts out, `distance` away.
float shade(float distance, float reach) {
    return 1.0 - 0.62 * exp(-max(distance, 0.0) / reach);
}

vec4 effect(vec4 nothing, vec2 pixel) {
    vec2 p = gfx_world(pixel);
    float wear = gfx_perlin_fbm(p / 13.0, 3, 1u), stain = gfx_perlin_fbm(p / vec2(46.0, 210.0), 4, 2u);
    vec2 q = vec2(mod(p.x, BAY) - 0.5 * BAY, p.y - SPRING);
    float arch = length(vec2(q.x, min(q.y, 0.0))) - ARCH + 0.8 * wear;
    float round_arch = q.y < 0.0 ? ARCH * atan(q.y, q.x) : q.y;

    float stone = courses(p, vec2(53.3, 26.0), wear) * shade(arch - 15.0, 2.0);
    stone = mix(stone, 1.1 * courses(vec2(round_arch, arch), vec2(18.85, 15.0), wear), inside(arch - 15.0));
    float niche = 0.44 * courses(p, vec2(26.0, 13.0), wear) * shade(-arch, 16.0);
    stone = mix(stone, niche, inside(arch));

    float across = (0.5 * BAY - abs(q.x)) / 17.0, band = abs(q.y - 6.0) - 7.0;
    float column = (0.7 + 0.42 * sqrt(max(1.0 - across * across, 0.0))) * (0.9 + 0.1 * cos(16.0 * across));
    stone = mix(stone, column * shade(band, 5.0), inside(17.0 * across - 17.0) * step(6.0, q.y));
    stone = mix(stone, 1.05 - 0.02 * q.y, inside(max(band, 17.0 * across - 36.0 + 0.4 * q.y)));

    float frieze = abs(p.y - FRIEZE) - 17.0;
    vec2 tile = abs(vec2(mod(p.x, 32.0) - 16.0, p.y - FRIEZE));
    float carved = 0.88 + 0.2 * clamp(2.0 * sin(0.8 * (tile.x + tile.y) + wear), -1.0, 1.0);
    stone = mix(stone * shade(frieze, p.y > FRIEZE ? 7.0 : 1.5), frieze > -4.0 ? 1.1 : carved, inside(frieze));

    vec3 color = vec3(0.3, 0.29, 0.28) * stone * (1.0 + 0.22 * wear + 0.5 * stain);
    // Toward the roof the blocks have fallen, and it is clear.
    vec2 block = vec2(floor(p.x / 53.3 + 0.5 * floor(p.y / 26.0)), floor(p.y / 26.0));
    float fallen = (block.x < 8.0 ? -1.5 : 4.0) + 3.4 * gfx_unit(gfx_hash(uint(int(block.x) + 99), uint(int(block.y) + 99)));
    return vec4(color, 1.0) * step(fallen, block.y);
}
