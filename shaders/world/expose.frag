// Unites touching solids, by finding the parts of each edge that no other solid covers.
//
// An edge is cut wherever another edge meets it, and the middle of each piece is tested. Its two
// texels get its first two exposed spans, in the world. If it has more, the second span runs on
// over them, which can shade a face but leaks no light.

#include "changes.glsl"

uniform float widest;  // No solid is wider.

flat in ivec3 own;

out vec4 span;

GfxSolid self;
vec2 start, along, outward;  // The edge's first end, and its axes.
float contact;

// Whether `other` stops all the light that this edge would, so that it can stand in for it.
bool can_cover(GfxSolid other) {
    bool stronger = (self.layers & ~other.layers) == 0 && other.height >= self.height
        && other.depth <= self.depth;
    bool same = other.layers == self.layers && other.height == self.height
        && other.depth == self.depth && other.tint == self.tint;
    return other.closed && other.tinted == self.tinted && (self.tinted ? same : stronger);
}

// Both ends of another edge: how far along this one, and how far out from it.
vec4 in_own_axes(vec4 ends) {
    vec2 a = ends.xy - start, b = ends.zw - start;
    return vec4(dot(a, along), dot(a, outward), dot(b, along), dot(b, outward));
}

// The first place between `from` and `to` at which another edge meets this one, or else `to`.
float next_meeting(vec4 box, float from, float to) {
    GfxWalk walk = gfx_walk();
    GfxLeaf leaf;
    float next = to;
    while (gfx_next_leaf(walk, box, leaf)) {
        vec4 pose = gfx_fetch(edges, leaf.solid);
        for (int i = 0; i < leaf.count; i++) {
            vec4 other = in_own_axes(gfx_posed(gfx_edge(leaf, i), pose));
            bool crosses = other.y * other.w < 0.0;
            float crossing = mix(other.x, other.z, other.y / (crosses ? other.y - other.w : 1.0));
            float place = abs(other.y) <= contact ? other.x : crosses ? crossing : to;
            next = place > from + contact && place < to - contact ? min(next, place) : next;
        }
    }
    return next;
}

// Whether a solid lies just outside this edge, or an earlier edge lies on it and does its work.
bool is_covered(float place, int texel) {
    vec2 point = start + place * along + contact * outward;
    GfxWalk walk = gfx_walk();
    GfxLeaf leaf;
    int winding = 0;
    bool doubled = false;
    vec4 ray = with_margin(point.xyxy) - vec4(widest, 0.0, 0.0, 0.0);
    while (gfx_next_leaf(walk, ray, leaf)) {
        GfxSolid other = gfx_solid(leaf.solid);
        // The ray passes right through the solids that are this near.
        bool near = distance(point, other.circle.xy) <= other.circle.z + 2.0 * contact;
        int count = near && can_cover(other) ? leaf.count : 0;
        for (int i = 0; i < count; i++) {
            vec4 ends = gfx_posed(gfx_edge(leaf, i), other.pose), seen = in_own_axes(ends);
            winding += gfx_winding(ends, point);
            doubled = doubled || (leaf.first + GFX_EDGE_TEXELS * i < texel && self.tinted
                && max(abs(seen.y), abs(seen.w)) <= contact && seen.x < place && seen.z > place);
        }
    }
    return winding > 0 || doubled;
}

void main() {
    int texel = int(gl_FragCoord.y) * int(gfx_target_size.x) + int(gl_FragCoord.x);
    if (texel < own.x || texel >= own.y) discard;
    self = gfx_solid(own.z);
    vec4 ends = gfx_posed(gfx_fetch(edges, texel & ~1), self.pose);
    vec4 box = with_margin(vec4(min(ends.xy, ends.zw), max(ends.xy, ends.zw)));
    if (!has_changed(box)) discard;

    start = ends.xy;
    outward = gfx_outward(ends);
    along = vec2(-outward.y, outward.x);
    contact = contact_at(box);
    float end = distance(ends.xy, ends.zw), from = self.closed ? 0.0 : end;
    vec4 spans = vec4(0.0, from, 0.0, 0.0);
    while (from < end) {
        float to = next_meeting(box, from, end);
        if (!is_covered(0.5 * (from + to), texel & ~1)) {
            if (spans.y == 0.0 || spans.y == from) {
                spans.xy = vec2(spans.y == 0.0 ? from : spans.x, to);
            } else {
                spans.zw = vec2(spans.w == 0.0 ? from : spans.z, to);
            }
        }
        from = to;
    }
    // The far end is kept exactly, so that the next edge starts where this one stops.
    vec2 kept = (texel & 1) == 0 ? spans.xy : spans.zw;
    span = vec4(start + kept.x * along, kept.y == end ? ends.zw : start + kept.y * along);
}
