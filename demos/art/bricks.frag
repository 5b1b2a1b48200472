// [data] The heights of an old brick wall.

#include "lib/hash.glsl"
#include "lib/perlin.glsl"

vec4 effect(vec4 nothing, vec2 pixel) {
    vec2 p = gfx_world(pixel);
    float rough = gfx_perlin_fbm(p / 11.0, 3, 1u);
    vec2 size = vec2(66.0, 24.0);
    p.x += 0.5 * size.x * floor(p.y / size.y);
    ivec2 brick = ivec2(floor(p / size));
    float own = gfx_unit(gfx_hash(uint(brick.x), uint(brick.y)));
    vec2 corner = max(abs(mod(p, size) - 0.5 * size) - 0.5 * size + 6.0, 0.0);
    float face = 1.0 - smoothstep(2.4, 5.6, length(corner) + 1.8 * rough);
    return vec4(vec3(face * (0.55 + 0.3 * own) + 0.16 * rough + 0.08), 1.0);
}
