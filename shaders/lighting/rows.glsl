// The lights of one batch, as gfx/passes/lighting/rows.py packs them.

#include "lib/table.glsl"

const int ROW_TEXELS = 5;
const float SUN_KIND = 5.0;  // The kinds before it are the falloffs.

uniform sampler2D places;
uniform sampler2D rows;
uniform int light_count;
// Lights that live on the GPU share one row, and have their colours in a texture like `places`.
uniform sampler2D colors;
uniform int first_place;  // Of those. It is -1 for other lights.

struct Row {
    vec3 place;
    vec3 color;
    float kind;
    float flicker, flicker_speed, seed, height;
    float size, shadow_strength, layers, direction;
    float softness, cone, line, shadow_length;
    float key;   // Tells it from the other lights of its pass.
    vec3 cells;  // The number of its first cell, then its columns and rows of them.
};

ivec2 texel_of(int index) {
    if (first_place < 0) return ivec2(index & 1023, index >> 10);
    int at = first_place + index, width = textureSize(places, 0).x;
    return ivec2(at % width, at / width);
}

// Its x and y, and how far from there it gives light.
vec3 place_at(int index) {
    return texelFetch(places, texel_of(index), 0).xyz;
}

// The `key` and `cells` of a row.
vec4 row_end(int row) {
    return gfx_fetch(rows, ROW_TEXELS * row + 4);
}

Row row_at(int index) {
    int row = first_place < 0 ? index : 0, at = ROW_TEXELS * row;
    vec4 a = gfx_fetch(rows, at), b = gfx_fetch(rows, at + 1), c = gfx_fetch(rows, at + 2);
    vec4 d = gfx_fetch(rows, at + 3), e = row_end(row);
    if (first_place >= 0) {
        a.rgb = texelFetch(colors, texel_of(index), 0).rgb;
        e.y = float(index) * e.z * e.w;
    }
    return Row(
        place_at(index), a.rgb, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w, d.x, d.y, d.z, d.w,
        e.x, e.yzw);
}
