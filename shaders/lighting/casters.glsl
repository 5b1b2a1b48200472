// Finds what may cast a light's shadow on a disc of ground, which is a whole cell or one pixel.
//
// Each caster is one number, which is handed to the including shader's `take`. Edges that follow on
// from each other and all face the disc hide just what their chord hides, so they are one caster.

#include "cells.glsl"
#include "figures.glsl"

uniform float tallest_figure;

// The space between the disc and the source, from the disc's centre.
struct Hull {
    vec2 center;
    float radius;
    vec2 ahead;   // Toward the light.
    float depth;  // The distance to it.
    float size;   // The source's radius, or a sun's flare.
    float front;  // No pixel's diameter of the source comes nearer than this.
    bool sun;
    int layers;
    float lowest;   // The height of the source's lowest point, or a sun's least slope.
    vec4 xs, ys;    // The outward normals of its left, right, near and far side,
    vec4 limits;    // and how far out those lie.
    bool finite;    // Whether shadows fade with distance.
};

// `blocks_all` says that it hides the whole source from the whole disc.
void take(uint caster, bool blocks_all);

// How far from the hull's centre a ray can be when it has gone a share of the way to a lamp, or a
// distance toward a sun.
float range_at(Hull hull, float way) {
    return hull.radius + (hull.sun ? way : min(way, 1.0) * (hull.depth + hull.radius + hull.size));
}

// The same hull, as far as its rays stay below a height.
Hull below(Hull hull, float height) {
    float range = range_at(hull, height / max(hull.lowest, 1e-6));
    if (hull.lowest > 1e-6) hull.limits.w = min(hull.limits.w, range);
    return hull;
}

Hull hull_of(Light light, vec2 center, float radius) {
    Hull hull;
    hull.center = center;
    hull.radius = radius += pixel_width() + 2e-7 * (abs(center.x) + abs(center.y));
    hull.sun = is_sun(light);
    hull.layers = int(light.shade.z);
    hull.finite = light.shade.y < GFX_ENDLESS;
    float flare, width, way = light.shade.y;
    vec2 extent;
    if (hull.sun) {
        hull.ahead = -light.body.xy;
        hull.depth = hull.front = 1e18;
        hull.size = flare = size_of(light);
        hull.lowest = light.body.w - flare * (1.0 + light.body.w * light.body.w);
        width = radius * sqrt(1.0 + flare * flare);
        extent = vec2(radius, hull.depth);
    } else {
        vec2 to_light = light.place.xy - center;
        hull.depth = length(to_light);
        hull.ahead = hull.depth > 1e-6 ? to_light / hull.depth : vec2(1.0, 0.0);
        hull.size = size_of(light) + light.body.z + pixel_width();
        hull.lowest = light.body.w - hull.size;
        // The sides touch both circles, unless one is nearly inside the other.
        float sine = (hull.size - radius) / max(hull.depth, 1e-6);
        bool nested = abs(sine) > 0.9;
        float secant = nested ? 1.0 : inversesqrt(1.0 - sine * sine);
        flare = nested ? 0.0 : sine * secant;
        width = nested ? max(radius, hull.size) : radius * secant;
        // Each pixel sees the diameter that is square to it, so from afar the source is flat.
        float swing = min(1.5 * radius / max(hull.depth, 1e-6), 1.0);
        float thickness = hull.size - size_of(light) * (1.0 - swing);
        hull.front = hull.depth - thickness;
        extent = max(vec2(radius), thickness + vec2(-hull.depth, hull.depth));
        way /= max(hull.depth - radius, 1e-6);
    }
    vec4 across = vec4(1.0, -1.0, 0.0, 0.0), along = vec4(-flare, -flare, -1.0, 1.0);
    hull.xs = across * hull.ahead.y + along * hull.ahead.x;
    hull.ys = along * hull.ahead.y - across * hull.ahead.x;
    hull.limits = vec4(width, width, extent.x, min(extent.y, range_at(hull, way)));
    return hull;
}

// How far a point lies outside each side.
vec4 outside(Hull hull, vec2 point) {
    return hull.xs * point.x + hull.ys * point.y - hull.limits;
}

bool meets_box(Hull hull, vec4 box) {
    vec4 least = max(hull.xs, 0.0) * box.x + min(hull.xs, 0.0) * box.z
        + max(hull.ys, 0.0) * box.y + min(hull.ys, 0.0) * box.w;
    return all(lessThanEqual(least, hull.limits));
}

float gap_to(vec4 box, vec2 point) {
    return length(max(max(box.xy - point, point - box.zw), 0.0));
}

// How far the disc's centre and the source's lie outside an edge. For a sun that is a slope.
vec2 clearances(Hull hull, vec4 ends) {
    vec2 normal = gfx_outward(ends);
    float own = -dot(ends.xy, normal), slope = dot(hull.ahead, normal);
    return vec2(own, hull.sun ? slope : own + slope * hull.depth);
}

// An edge stops the rays that pass it from its inner side to its outer side.
bool may_shade(Hull hull, vec4 ends, vec2 clearance) {
    vec4 least = min(outside(hull, ends.xy), outside(hull, ends.zw));
    return clearance.x > -hull.radius && clearance.y < hull.size
        && all(lessThanEqual(least, vec4(0.0)));
}

bool cuts_through(Hull hull, vec4 ends) {
    vec2 a = outside(hull, ends.xy).xy, b = outside(hull, ends.zw).xy;
    vec2 clearance = clearances(hull, ends);
    return max(min(a.x, b.y), min(a.y, b.x)) > 0.0 && clearance.x > hull.radius
        && clearance.y < -hull.size;
}

// Spans that follow on from each other: the texels of the first and the last, and their chord.
struct Chain {
    ivec2 texels;  // 0 if there are none.
    vec4 chord;
    bool opaque;
    bool open;     // Whether more may join it.
};

// `box` is the leaf's.
void take_edges(Hull hull, GfxLeaf leaf, vec4 box) {
    GfxSolid solid = gfx_solid(leaf.solid);
    hull = below(hull, solid.height);
    float gap = gap_to(box, vec2(0.0)) - hull.radius;
    bool clear_of_source = hull.sun || gap_to(box, hull.ahead * hull.depth) > hull.size;
    bool whole = !(solid.tinted || solid.lit_face || solid.height < GFX_ENDLESS);
    // Light stops where it leaves a solid, so faces are lit. With a depth it also stops on its way
    // in. Glass must tint it only once.
    bool entering = solid.depth < GFX_ENDLESS;
    bool leaving = !(entering && solid.tinted && solid.closed);
    int sides = (solid.layers & hull.layers) == 0 ? 0 : entering ? 2 : 1;

    // A chain that starts the leaf is held back, as the last one may lead into it. So each side
    // takes two more steps than it has spans: one for that, and one for the chain that is left.
    const Chain NONE = Chain(ivec2(0), vec4(0.0), false, false);
    Chain chain = NONE, held = NONE;
    int texel = leaf.first, end = leaf.first + GFX_EDGE_TEXELS * leaf.count, side = leaving ? 0 : 1;
    while (side < sides) {
        vec4 span = gfx_fetch(exposed, min(texel, end - 1));
        vec4 second = gfx_fetch(exposed, min(texel | 1, end - 1));
        bool empty = span.xy == span.zw;
        span -= hull.center.xyxy;
        vec4 ends = side == 0 ? span : span.zwxy;
        vec2 clearance = clearances(hull, ends);
        bool shades = !empty && may_shade(hull, ends, clearance);
        bool opaque = whole && (side == 0 || solid.depth <= max(gap, 0.0));
        // Neither a pixel nor a part of the source may lie between a chain and its chord.
        float depth = max(dot(span.xy, hull.ahead), dot(span.zw, hull.ahead));
        bool apart = gap > 0.0 && (clear_of_source || depth < hull.front);
        bool open = shades && opaque && apart && !hull.finite && clearance.x > hull.radius;
        Chain next = Chain(ivec2(shades ? texel : 0), span, opaque, open);
        if (texel == end) next = held;
        if (texel > end) next = NONE;

        if (chain.open && next.open && chain.chord.zw == next.chord.xy) {
            chain.texels.y = next.texels.y;
            chain.chord.zw = next.chord.zw;
        } else {
            if (chain.open && chain.texels.x == leaf.first && texel < end) {
                held = chain;
            } else if (chain.texels.x != 0) {
                uint run = uint((chain.texels.y >> 1) - (chain.texels.x >> 1) + 32);
                uint flags = (side == 0 ? 0u : REVERSED) | (chain.opaque ? 0u : PARTLY);
                bool blocks = chain.opaque && !hull.finite
                    && cuts_through(hull, side == 0 ? chain.chord : chain.chord.zwxy);
                take(uint(chain.texels.x) | run << RUN_SHIFT | flags, blocks);
            }
            chain = next;
        }
        texel = texel < end && second.xy == second.zw ? (texel | 1) + 1 : texel + 1;
        if (texel > end + 1) {
            texel = leaf.first;
            held = NONE;
            side++;
        }
    }
}

// `leaf` has its row and its height.
void take_figure(Hull hull, vec4 leaf) {
    Figure figure = figure_at(figure_table, int(leaf.x));
    vec2 foot = figure.foot - hull.center;
    hull = below(hull, leaf.y);
    float own = hull.sun ? 0.0 : holds(figure, hull.ahead * hull.depth - foot);
    if (own == 1.0) return;
    // A silhouette is square to the light, so it lies in this disc.
    float reach = 0.5 * (figure.turn == vec2(1.0, 0.0) ? figure.size.x : length(figure.size));
    vec4 margins = reach * sqrt(hull.xs * hull.xs + hull.ys * hull.ys);
    bool shades = all(lessThanEqual(outside(hull, foot), margins));
    uint part = uint((1.0 - own) * float(RUN_MASK) + 0.5) << RUN_SHIFT;
    int side = 0;
#ifdef BOXES
    // The edges where light enters a box matter only to the ground under it.
    bool under = length(foot) < hull.radius + length(figure.size);
    for (; side < (figure.roof < 0.0 ? 1 : under ? 8 : 4); side++) {
        if (figure.roof >= 0.0) {
            vec4 ends = box_edge(figure, side) + foot.xyxy;
            // A box that is all wall has sides of no length.
            shades = distance(ends.xy, ends.zw) > 0.01 * pixel_width()
                && may_shade(hull, ends, clearances(hull, ends));
            part = BOX_EDGE | uint(side) << RUN_SHIFT;
        }
#else
    {
#endif
        if (shades) take(FIGURE | part | uint(leaf.x), false);
    }
}

// Walks on to the next leaf that meets the hull, if there is one, and takes its casters.
void take_next_leaf(Hull hull, inout GfxWalk walk) {
    GfxWalk at = walk;
    vec4 box = vec4(0.0);
    bool found = false;
    while (!found && walk.tree < GFX_TREES) {
        at = walk;
        box = gfx_node_box(walk) - hull.center.xyxy;
#ifdef SILHOUETTES
        if (walk.tree == 2) hull = below(hull, tallest_figure);
#endif
        found = gfx_step(walk, box.x <= box.z && meets_box(hull, box));
    }
#ifdef WALLS
    if (found && at.tree < 2) take_edges(hull, gfx_leaf(at), box);
#endif
#ifdef SILHOUETTES
    if (found && at.tree == 2) take_figure(hull, gfx_tree_texel(at, at.node + first_figure_leaf));
#endif
}
