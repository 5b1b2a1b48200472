// Reads the store of edges that gfx/world/store.py keeps, and finds the edges near a place.
//
// A leaf is a run of edges of one solid. Leaves hang in trees of bounding boxes: one tree for still
// solids and one for moving ones. Node n has the children 4n to 4n + 3, so a walk needs no stack.
//
// Loops over it must end at their top. After any other exit, llvmpipe 22 can give a pixel values
// from the later turns that its neighbours took.

#include "lib/table.glsl"

const int GFX_EDGE_TEXELS = 2, GFX_SOLID_TEXELS = 5;
const float GFX_ENDLESS = 1e30;  // A height or a depth that was not given.

uniform sampler2D edges;
uniform sampler2D exposed;  // In the world, at each edge's texels: see expose.frag.
uniform ivec4 edge_trees;  // Of both trees: the first texel, and the number of the first leaf.
#ifdef SILHOUETTES
uniform sampler2D figure_tree;  // A third tree, whose leaves are figures.
uniform int first_figure_leaf;
#define GFX_TREES (first_figure_leaf > 0 ? 3 : 2)
#else
#define GFX_TREES 2
#endif

struct GfxWalk {
    int tree;  // GFX_TREES when the walk is over.
    int node;
};

struct GfxLeaf {
    int first;  // The texel of its first edge.
    int count;
    int solid;
};

struct GfxSolid {
    vec4 pose;      // x, y, cosine and sine.
    vec4 before;    // The pose that it has moved from.
    int layers;
    float height;
    float depth;    // How far light goes into it. 0 for a polyline, or if it shadows itself.
    bool closed;
    bool lit_face;
    bool tinted;
    vec3 tint;
    vec3 circle;    // The centre in the world, and the radius, of a circle round it.
    GfxLeaf all;    // All of its edges.
};

// Both ends of an edge, from a solid's own space to the world.
vec4 gfx_posed(vec4 ends, vec4 pose) {
    return pose.xyxy + (ends * pose.z + ends.yxwz * vec4(-1.0, 1.0, -1.0, 1.0) * pose.w);
}

GfxSolid gfx_solid(int at) {
    vec4 pose = gfx_fetch(edges, at), matter = gfx_fetch(edges, at + 2);
    vec4 tint = gfx_fetch(edges, at + 3), circle = gfx_fetch(edges, at + 4);
    int flags = int(matter.w);
    return GfxSolid(
        pose, gfx_fetch(edges, at + 1), int(matter.x), matter.y, matter.z,
        (flags & 1) != 0, (flags & 2) != 0, (flags & 4) != 0, tint.rgb,
        vec3(gfx_posed(circle, pose).xy, circle.z), GfxLeaf(int(circle.w), int(tint.w), at));
}

// In its solid's own space: ax, ay, bx, by. The solid is on its right.
vec4 gfx_edge(GfxLeaf leaf, int index) {
    return gfx_fetch(edges, leaf.first + GFX_EDGE_TEXELS * index);
}

// The solid of the edge that a texel belongs to.
GfxSolid gfx_solid_of_edge(int at) {
    return gfx_solid(int(gfx_fetch(edges, at | 1).x));
}

GfxWalk gfx_walk() {
    return GfxWalk(0, 1);
}

int gfx_first_leaf(GfxWalk walk) {
#ifdef SILHOUETTES
    if (walk.tree == 2) return first_figure_leaf;
#endif
    return walk.tree == 0 ? edge_trees.y : edge_trees.w;
}

vec4 gfx_tree_texel(GfxWalk walk, int index) {
#if defined(SILHOUETTES) && !defined(WALLS)
    return gfx_fetch(figure_tree, index);
#elif defined(SILHOUETTES)
    if (walk.tree == 2) return gfx_fetch(figure_tree, index);
#endif
    return gfx_fetch(edges, (walk.tree == 0 ? edge_trees.x : edge_trees.z) + index);
}

// The low and the high corner of a node. An empty node has them the wrong way round.
vec4 gfx_node_box(GfxWalk walk) {
    return gfx_tree_texel(walk, walk.node) * vec4(1.0, 1.0, -1.0, -1.0);
}

GfxLeaf gfx_leaf(GfxWalk walk) {
    ivec3 leaf = ivec3(gfx_tree_texel(walk, walk.node + gfx_first_leaf(walk)).xyz);
    return GfxLeaf(leaf.x, leaf.y, leaf.z);
}

// The place of the lowest bit that is set.
int gfx_lowest_bit(uint bits) {
    return (floatBitsToInt(float(bits & (~bits + 1u))) >> 23) - 127;
}

// Goes into a node that is `wanted`, or else past it. Returns whether it was a wanted leaf.
bool gfx_step(inout GfxWalk walk, bool wanted) {
    bool is_leaf = walk.node >= gfx_first_leaf(walk);
    // After a last child comes the next sibling of an ancestor, and after the root comes 2.
    int next = walk.node + 1;
    next = wanted && !is_leaf ? 4 * walk.node : next >> (gfx_lowest_bit(uint(next)) & ~1);
    walk = next == 2 ? GfxWalk(walk.tree + 1, 1) : GfxWalk(walk.tree, next);
    return wanted && is_leaf;
}

bool gfx_boxes_touch(vec4 a, vec4 b) {
    return all(lessThanEqual(vec4(a.xy, b.xy), vec4(b.zw, a.zw)));
}

// Walks on to the next leaf of edges that touches a box, now or before its solid moved.
bool gfx_next_leaf(inout GfxWalk walk, vec4 box, out GfxLeaf leaf) {
    GfxWalk at = walk;
    bool found = false;
    while (!found && walk.tree < 2) {
        at = walk;
        found = gfx_step(walk, gfx_boxes_touch(gfx_node_box(walk), box));
    }
    leaf = GfxLeaf(0, 0, 0);
    if (found) leaf = gfx_leaf(at);
    return found;
}

float gfx_cross(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

// The unit vector that points out of the solid.
vec2 gfx_outward(vec4 ends) {
    vec2 run = ends.zw - ends.xy;
    return vec2(run.y, -run.x) * inversesqrt(max(dot(run, run), 1e-30));
}

// What an edge adds to the winding number of a point, by a ray from the point toward -x.
int gfx_winding(vec4 ends, vec2 point) {
    vec2 a = ends.xy - point, b = ends.zw - point;
    int rise = int(a.y > 0.0) - int(b.y > 0.0);
    return float(rise) * gfx_cross(a, b) > 0.0 ? rise : 0;
}
