// Lists what may shade each cell, in two draws.
//
// The first writes how many casters a cell has, or that it is wholly dark. If they do not all fit,
// it also writes where in the trees its pixels must walk on by themselves: no shadow is dropped.
// The second, which is given those `counts`, writes the casters, four to a texel.

#include "casters.glsl"

uniform int pages;  // A cell has room for four times so many casters.

out uvec4 result;

int count = 0, first_wanted = 0;
uvec4 page = uvec4(0u);
bool dark = false;

void take(uint caster, bool blocks_all) {
    page += caster * uvec4(equal(ivec4(count - first_wanted), ivec4(0, 1, 2, 3)));
    dark = dark || blocks_all;
    count++;
}

// The light that a cell belongs to.
int owner_of(int index) {
    int low = 0, high = first_place < 0 ? light_count : 1;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (int(row_end(middle).y) <= index) low = middle; else high = middle;
    }
    vec2 grid = row_end(0).zw;
    return first_place < 0 ? low : index / int(grid.x * grid.y);
}

void main() {
    view = read_view();
    int index = gfx_table_index(gl_FragCoord.xy), enough = 1 << 30;
#ifdef COUNTS
    first_wanted = 4 * (index / cell_count);
    enough = first_wanted + 4;
    index %= cell_count;
    uvec4 counted = gfx_fetch(counts, index);
    if (counted.x == DARK || int(counted.x) <= first_wanted) discard;
    int owner = int(counted.z);
#else
    if (index >= cell_count) discard;
    int owner = owner_of(index);
#endif
    Light light = light_of(row_at(owner));
    vec2 corner = first_corner(light) + cell_place(light, index) * cell_side();
    vec2 center = corner + 0.5 * cell_side();
    Hull hull = hull_of(light, center, 0.7072 * cell_side());
    dark = distance(center, light.place.xy) > light.place.z + hull.radius;

    GfxWalk walk = first_walk(), rest = walk;
    if (light.shade.x == 0.0) walk = rest = GfxWalk(GFX_TREES, 1);
    // A light at the border of the region has cells beyond it, which are left unlisted.
    if (any(greaterThan(corner + 0.01 * cell_side(), region.zw))) walk.tree = GFX_TREES;
    int listed = 0;
    while (walk.tree < GFX_TREES && !dark && count < enough) {
        take_next_leaf(hull, walk);
        if (count <= 4 * pages) {
            listed = count;
            rest = walk;
        }
    }
#ifdef COUNTS
    result = page;
#else
    result = uvec4(dark ? DARK : uint(listed), packed_walk(rest), owner, 0u);
#endif
}
