// For each tile of the light map, a bit for each light that reaches it.
// With `masks`, a bit for each word of those that has any set.
//
// The first word of every tile comes first, so that neighbouring texels read the same lights.

#include "ground.glsl"
#include "rows.glsl"

uniform usampler2D masks;
uniform sampler2D bounds;
uniform ivec2 tiles;  // Columns and rows.

out uint bits;

vec4 box_of(ivec2 tile) {
#ifdef BOUNDS
    return texelFetch(bounds, tile, 0);
#else
    vec2 middle = gfx_world((vec2(tile) + 0.5) * float(TILE) * texel_size);
    vec2 sides = 0.5 * float(TILE) * texel_size;
    vec2 reach = abs(gfx_to_world[0]) * sides.x + abs(gfx_to_world[1]) * sides.y;
    return vec4(middle - reach, middle + reach);
#endif
}

void main() {
    int words = (light_count + 31) / 32, at = gfx_table_index(gl_FragCoord.xy);
#ifdef MASKS
    int items = words;
#else
    int items = light_count;
#endif
    int count = tiles.x * tiles.y, tile = at % count, first = 32 * (at / count);
    vec4 box = box_of(ivec2(tile % tiles.x, tile / tiles.x));
    bits = 0u;
    for (int i = 0; i < min(items - first, 32); i++) {
#ifdef MASKS
        bool set = gfx_fetch(masks, (first + i) * count + tile).x != 0u;
#else
        vec3 place = place_at(first + i);
        vec2 gap = place.xy - clamp(place.xy, box.xy, box.zw);
        bool set = dot(gap, gap) < place.z * place.z;
#endif
        bits |= uint(set) << i;
    }
}
