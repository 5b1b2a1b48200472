// Covers a span of slots: exactly if it lies within a line, else with whole lines.

#include "lib/table.glsl"

#define VARYING out
#include "span.glsl"

uniform sampler2D rows;
uniform int row_texels;

void main() {
    first_texel = gl_InstanceID * row_texels;
    for (int i = 0; i < HANDED_TEXELS; i++) {
        handed[i] = gfx_fetch(rows, first_texel + min(i, row_texels - 1));
    }
    int first = int(handed[0].x), last = first + int(handed[0].y) - 1;
    ivec2 low = ivec2(first & 1023, first >> 10), high = ivec2(last & 1023, last >> 10);
    if (high.y > low.y) {
        low.x = 0;
        high.x = 1023;
    }
    vec2 corner = mix(vec2(low), vec2(high + 1), vec2(gl_VertexID & 1, gl_VertexID >> 1));
    gl_Position = vec4(2.0 * corner / gfx_target_size - 1.0, 0.0, 1.0);
}
