// Each light has a grid of square cells on the ground, and each cell a list of what may shade it.

#include "world/edges.glsl"
#include "light.glsl"
#include "view.glsl"

// A caster holds the texel of its first span, how many edges further its last is, and two flags.
// That count has 32 added, since a chord that passes the start of a loop ends at an earlier edge.
const uint SPAN_MASK = 0x7fffffu, RUN_SHIFT = 23u, RUN_MASK = 63u;
const uint REVERSED = 1u << 29;  // It stops the light that enters its solid.
const uint PARTLY = 1u << 30;    // It may let some light by.
// It holds the row of a figure instead. With `BOX_EDGE`, the count is the number of an edge of a
// box. Otherwise it is how much of its silhouette shows, which is less for a lamp that it holds.
const uint FIGURE = 1u << 31, BOX_EDGE = 1u << 30;
const uint DARK = 0xffffffffu;   // In place of a cell's count: no light reaches it.

#if defined(PARTIAL) || defined(FINITE) || defined(BOXES)
#define SPLITS  // Some casters pass part of the light.
#endif

// Four to a texel, which is a page. The first page of every cell comes first.
uniform usampler2D casters;
// For each cell: how many casters it lists, the packed walk that finds the rest, and its light.
uniform usampler2D counts;

// The low corner of a light's first cell. The cells of all lights line up.
vec2 first_corner(Light light) {
    vec2 offset = max(light.place.xy - light.place.z - view.lists.xy, 0.0);
    return view.lists.xy + floor(offset / cell_side()) * cell_side();
}

// A cell's column and row.
vec2 cell_place(Light light, int index) {
    int own = index - int(light.cells.x), columns = int(light.cells.y);
    return vec2(own % columns, own / columns);
}

uint caster_at(int cell, int index) {
    return gfx_fetch(casters, cell + (index >> 2) * all_cells())[index & 3];
}

// In the world, of a caster that is no figure.
vec4 ends_of(uint caster) {
    int first = int(caster & SPAN_MASK), run = int(caster >> RUN_SHIFT & RUN_MASK) - 32;
    int last = run == 0 ? first : (first & ~1) + GFX_EDGE_TEXELS * run;
    vec4 ends = vec4(gfx_fetch(exposed, first).xy, gfx_fetch(exposed, last).zw);
    return (caster & REVERSED) == 0u ? ends : ends.zwxy;
}

// With no occluders, only the tree of figures is there.
GfxWalk first_walk() {
    return GfxWalk(edge_trees.y > 0 ? 0 : 2, 1);
}

uint packed_walk(GfxWalk walk) {
    return uint(4 * walk.node + walk.tree);
}

GfxWalk unpacked_walk(uint bits) {
    return GfxWalk(int(bits & 3u), int(bits >> 2));
}
