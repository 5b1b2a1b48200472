// Each light has a grid of square cells on the ground, and each cell a list of what may shade it.

#include "world/edges.glsl"
#include "light.glsl"
#include "view.glsl"

const uint DARK = 0xffffffffu;   // In place of a cell's count: no light reaches it.
#if defined(PARTIAL) || defined(FINITE) || defined(BOXES)
#define SPLITS
const uint MOST_IN_SIMPLE_CELL = 128u;
#else
const uint MOST_IN_SIMPLE_CELL = 3u;  // They leave at most four gaps, so one sweep is enough.
#endif


uniform usampler2D counts;  // For each cell: its casters, and the packed walk that finds the rest.

// The low corner of a light's first cell. The cells of all lights line up.
vec2 first_corner(Light light) {
    vec2 offset = max(light.place.xy - light.place.z - view.lists.xy, 0.0);
    return view.lists.xy + floor(offset / cell_side()) * cell_side();
}

// The light that a cell belongs to.
int owner_of(int index) {
#ifdef PLACES
    vec3 cells = row_at(0).cells;
    return index / int(cells.y * cells.z);
#else
    int low = 0, high = light_count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (int(row_at(middle).cells.x) <= index) low = middle; else high = middle;
    }
    return low;
#endif
}

// A cell's column and row.
vec2 cell_place(Light light, int index) {
    int own = index - int(light.cells.x), columns = int(light.cells.y);
    return vec2(own % columns, own / columns);
}

// With no occluders, only the tree of figures is there.
GfxWalk first_walk() {
#ifdef EXPOSED
    return gfx_walk();
#else
    return GfxWalk(2, 1);
#endif
}

uint packed_walk(GfxWalk walk) {
    return uint(4 * walk.node + walk.tree);
}

GfxWalk unpacked_walk(uint bits) {
    return GfxWalk(int(bits & 3u), int(bits >> 2));
}
