// The exact area of a pixel inside a shape, as a sum of signed areas: each edge adds, or takes
// away, the part of the pixel that lies to its left. PLAIN leaves out turned and bright shapes.

#include "lib/bright.glsl"
#include "lib/table.glsl"
#define SHARED flat in
#include "shape.glsl"

uniform sampler2D cells;
uniform sampler2D edges;
uniform sampler2D gradients;
uniform bool evenodd;

out vec4 fragment;

// Of the unit square about the origin, the area to the left of the edge from a to b.
float area_left_of(vec2 a, vec2 b) {
    vec2 y = clamp(vec2(a.y, b.y), -0.5, 0.5), way = b - a;
    vec2 x = a.x + way.x * ((y - a.y) / (y.x == y.y ? 1e15 : way.y));
    float low = min(x.x, x.y), high = max(x.x, x.y);
    vec2 within = clamp(vec2(low, high), -0.5, 0.5) + 0.5;
    float sum = 0.5 * (within.y - within.x) * (within.y + within.x) + max(high - max(low, 0.5), 0.0);
    return (y.y - y.x) * (high - low > 1e-3 ? sum / (high - low) : 0.5 * (within.x + within.y));
}

#ifndef PLAIN
// The same for a square that is turned. In its frame, "left" is aslant, so the edge sweeps out a
// band with two more sides.
float area_left_of_turned(vec2 a, vec2 b) {
    if (abs(footprint.z) < 1e-4) return area_left_of(a, b);
    mat2 turn = mat2(footprint.y, -footprint.z, footprint.z, footprint.y);
    vec2 left = -turn[0] / footprint.y, from = turn * a, to = turn * b;
    vec2 far_from = from + left * max(from.x + 1.0, 0.0), far_to = to + left * max(to.x + 1.0, 0.0);
    return area_left_of(far_from, from) + area_left_of(from, to) + area_left_of(to, far_to);
}
#endif

// From the mean winding number to the share that is filled.
float filled(float winding) {
    return evenodd ? 1.0 - abs(mod(winding, 2.0) - 1.0) : min(abs(winding), 1.0);
}

#ifdef GRADIENTS
vec4 gradient_at(vec2 local) {
    vec2 offset = (local - gradient_axes.xy) * gradient_axes.zw;
    float along = clamp(gradient_kind.y > 0.0 ? length(offset) : offset.x + offset.y, 0.0, 1.0);
    vec2 size = vec2(textureSize(gradients, 0));
    return textureLod(gradients, (vec2(along * (size.x - 1.0), gradient_kind.x) + 0.5) / size, 0.0);
}
#endif

void main() {
    vec2 from_anchor = mat2(to_local.xy, to_local.zw) * (gl_FragCoord.xy - anchor.xy);
    vec2 local = anchor.zw + from_anchor;
    vec2 place = (anchor.zw - grid_box.xy + from_anchor) * grid_box.zw;
    ivec2 cell = ivec2(clamp(place, vec2(0.0), vec2(grid.xy - 1)));
    ivec2 listed = ivec2(gfx_fetch(cells, grid.z + cell.y * grid.x + cell.x).xy);
    vec4 color = tint;
#ifdef GRADIENTS
    color *= gradient_at(local);
#endif

    float winding = 0.0, wide_winding = 0.0, rim = gfx_rim_share(color.rgb);
    for (int i = listed.x; i < listed.y; i++) {
        vec4 edge = (gfx_fetch(edges, i) - anchor.zwzw - from_anchor.xyxy) * footprint.x;
#ifdef PLAIN
        winding += area_left_of(edge.xy, edge.zw);
#else
        winding += area_left_of_turned(edge.xy, edge.zw);
        if (rim < 1.0) wide_winding += area_left_of_turned(edge.xy / 3.0, edge.zw / 3.0);
#endif
    }
    float coverage = filled(winding), light = coverage;
#ifndef PLAIN
    // As in lib/bright.glsl, a rim as bright as white carries the edge. Here it is the share of
    // the light that is averaged over 3 by 3 pixels, of which the outermost third makes the rim.
    light = mix(coverage, filled(wide_winding), min(3.0 * rim, min(2.0 - 2.0 * rim, 1.0)));
#endif
    if (!(light > 2e-4 * rim + 1e-6)) discard;
    fragment = color * vec4(vec3(light), coverage);
}
