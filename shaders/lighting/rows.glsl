// The lights of one batch, as gfx/passes/lighting/batches.py uploads them.

#include "lib/table.glsl"

const int ROW_TEXELS = 6;
const float SUN_KIND = 5.0;  // The kinds before it are the falloffs.

uniform sampler2D rows;
uniform int light_count;
uniform sampler2D places;  // Lights that live on the GPU share one row, but for these two.
uniform sampler2D colors;
uniform int first_place;

struct Row {
    vec2 position;
    float radius, intensity;
    vec3 color;
    float kind;
    float flicker, flicker_speed, seed, height;
    float size, shadow_strength, layers, direction;
    float softness, cone, line, shadow_length;
    float key;   // Tells it from the other lights of its pass.
    vec3 cells;  // The number of its first cell, then its columns and rows of them.
};

Row row_at(int index) {
#ifdef PLACES
    int at = 0, width = textureSize(places, 0).x;
#else
    int at = ROW_TEXELS * index;
#endif
    vec4 a = gfx_fetch(rows, at), b = gfx_fetch(rows, at + 1), c = gfx_fetch(rows, at + 2);
    vec4 d = gfx_fetch(rows, at + 3), e = gfx_fetch(rows, at + 4), f = gfx_fetch(rows, at + 5);
#ifdef PLACES
    ivec2 texel = ivec2((first_place + index) % width, (first_place + index) / width);
    a.xyz = texelFetch(places, texel, 0).xyz;
    b.rgb = texelFetch(colors, texel, 0).rgb;
    f.y = float(index) * f.z * f.w;
#endif
    return Row(
        a.xy, a.z, a.w, b.rgb, b.w, c.x, c.y, c.z, c.w, d.x, d.y, d.z, d.w, e.x, e.y, e.z, e.w,
        f.x, f.yzw);
}

// How far from its position it gives light. Below 0 if it gives none.
float reach_of(Row row) {
    return row.radius > 0.0 ? row.radius + 0.5 * row.line : -1.0;
}
