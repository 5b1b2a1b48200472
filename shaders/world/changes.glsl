// Where the edges have changed since the exposed ones were last worked out.

#include "edges.glsl"

uniform vec4 vacated;  // A box round whatever has gone, and round what the trees no longer show.

// In the world: solids this near to each other touch. It is well above what rounding can lose.
float contact_at(vec4 box) {
    vec4 sizes = abs(box);
    return 2e-3 + 5e-7 * max(max(sizes.x, sizes.y), max(sizes.z, sizes.w));
}

vec4 with_margin(vec4 box) {
    return box + 2.0 * contact_at(box) * vec4(-1.0, -1.0, 1.0, 1.0);
}

bool has_changed(vec4 box) {
    GfxWalk moving = GfxWalk(1, 1);
    GfxLeaf leaf;
    return gfx_boxes_touch(box, vacated) || gfx_next_leaf(moving, box, leaf);
}
