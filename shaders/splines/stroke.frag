// One segment of a stroke: the exact distance to its arc, box-filtered over the pixel.
//
// Segments overlap at corners, cusps and crossings, yet a path must blend once. Each path lies
// nearer than the one before, so the depth test lets one of its fragments through. For that to be
// the one that covers most, a pre-pass keeps the greatest coverage at each pixel.
// Opaque paths need no pre-pass: a fragment that covers more lies nearer, and paints over the other.

#include "lib/bright.glsl"
#include "lib/gradient.glsl"
#define SHARED flat in
#include "segment.glsl"
#include "coverage.glsl"

uniform sampler2D best_coverage;
uniform sampler2D color_along;
uniform sampler2D image;
uniform float image_length;  // Of one repeat, in world units; 0 to fit the path.

out vec4 fragment;

// Where a pixel lies on its segment. Lengths are in pixels.
struct Spot {
    vec2 from_start, from_end;
    float across, radius;  // Its distance from the path, and the stroke's half width there.
    float ending;          // The kind of the nearer end.
    float travelled;       // Along the path, in world units.
    bool corner;           // Whether it is in a join.
};

#ifdef CORNERS
// What is left of a pixel at `offset` from an end by the line that squares the end off.
float uncut(vec2 offset, vec4 heading, vec4 cut, float grow) {
    return dot(offset, heading.xy) < -1.0 ? 1.0 : 0.5 + below(cut.z + grow - dot(offset, cut.xy));
}
#endif

// The share of the pixel inside the stroke, with every edge moved out by `grow` pixels.
float coverage_at(Spot spot, float grow) {
#ifdef DASH
    float coverage = dashed(spot.travelled, spot.across, spot.radius, grow, spot.corner);
#else
    float coverage = band(spot.across, spot.radius + grow);
#endif
#ifdef CORNERS
    float kept = uncut(spot.from_start, heading[0], cut[0], grow) - 1.0;
    kept += uncut(spot.from_end, heading[1], cut[1], grow);
    // A cap crosses the sides, but a slight bevel runs along one.
    coverage = spot.ending == FLAT_CAP ? coverage * kept : min(coverage, kept);
#endif
    return max(coverage, 0.0);
}

#ifdef IMAGE
// Both coordinates come from the arc and not from the quad's corners, so a taper cannot skew them.
vec4 image_at(float travelled, float across, float radius) {
    vec2 span = vec2((image_length > 0.0 ? image_length : path.x) * gfx_zoom, 2.0 * radius);
    vec2 rate = 1.0 / max(span, 1e-6), texels = vec2(textureSize(image, 0));
    vec2 uv = vec2(travelled * gfx_zoom, radius + across * sign(determinant(gfx_to_pixels))) * rate;
    // An edge that meets no other repeat must not filter in the far side of the image.
    float shrunk = max(texels.x * rate.x, texels.y * rate.y);
    vec2 inset = min(max(0.5, 1.5 * shrunk - 1.0) / texels, 0.5);
    uv = mix(clamp(uv, inset, 1.0 - inset), uv, bvec2(image_length > 0.0, false));
    return textureLod(image, uv, log2(shrunk));
}
#endif

void main() {
    // The arc is symmetric, so fold it and measure from its nearer end.
    vec2 offset = gl_FragCoord.xy - chord.xy;
    vec2 from_start = offset + arc.x * chord.zw, from_end = offset - arc.x * chord.zw;
    float x = dot(offset, chord.zw), side = x < 0.0 ? -1.0 : 1.0;
    vec2 q = vec2(abs(x) - arc.x, cross2(chord.zw, offset));
    float past = dot(q, arc.yz), normal = cross2(arc.yz, q);
    // The distance to a circle, in a form that holds as it straightens.
    float power = 2.0 * normal - arc.w * dot(q, q);
    float root = sqrt(past > 0.0 ? round_end(past, normal) : abs(1.0 - arc.w * power));
    float along = x / (abs(x) - min(past, -1e-10));  // From -1 to 1.
    float twist = stroke.z * (along - along * along * along);
    float across = past > 0.0 ? root : power / (1.0 + root) - twist;
    float radius = stroke.x, ending = ROUND_JOIN;
    edge_footprint = footprint;
#ifdef WIDTH_ALONG
    radius += stroke.y * along;
#endif

#ifdef CORNERS
    vec2 from = x < 0.0 ? from_start : from_end;
    vec4 way = x < 0.0 ? heading[0] : heading[1];
    ending = x < 0.0 ? cut[0].w : cut[1].w;
    float ahead = dot(from, way.xy);
    if (ahead > OVERLAP && dot(from, way.zw) > OVERLAP) discard;  // The next segment's half.
    if (ahead > 0.0 && ending >= FLAT_JOIN) across = normal = side * cross2(way.xy, from);
    // The edges of round joins and of dots run every way, not only along the chord.
    bool rounded = ending < FLAT_JOIN && (way.zw != vec2(0.0) || arc.x == 0.0);
    if (past > 0.0 && rounded) edge_footprint = footprint_of(normalize(abs(from) + 1e-6));
#endif

    bool corner = past > OVERLAP && ending != FLAT_CAP;
    Spot spot = Spot(from_start, from_end, across, radius, ending, 0.0, corner);
    vec4 paint = vec4(1.0);
#if PLACED
    vec2 share = mix(place.xz, place.yw, 0.5 + 0.5 * along);
    float travelled = share.x * path.x;
    spot.travelled = travelled + (corner ? 0.0 : side * max(past, 0.0) / gfx_zoom);
#endif
#ifdef COLOR_ALONG
    paint *= gfx_gradient(color_along, share.y);
#endif
#ifdef IMAGE
    if (past > 0.0) across = ending == ROUND_CAP ? normal : sign(normal) * abs(across);
    paint *= image_at(travelled, across, radius);
#endif
    vec4 color = tint * paint;
    float coverage = coverage_at(spot, 0.0);
    fragment = color * coverage;
#ifndef PLAIN
    float rim = gfx_rim_share(color.rgb);
    if (max(rim, gfx_rim_share(tint.rgb)) < 1.0) {
        vec2 grow = gfx_rim_offsets(rim, radius);
        float outer = coverage_at(spot, grow.x), core = coverage_at(spot, grow.y);
        fragment.rgb = color.rgb * mix(core, outer, rim);
        coverage = 0.5 * (outer + core);  // From here on it only ranks fragments.
    }
#endif
    if (!(coverage * paint.a > 1e-4)) discard;

    // Full coverage, less some rounding, has the top level to itself. On the seam with the segment
    // before, a fragment gives up a level: the two nearly agree, and must not both be drawn.
    vec2 depth = depth_and_seam.xy, seam = depth_and_seam.zw;
    bool on_seam = abs(dot(from_start, seam)) < 1.2 * OVERLAP;
    float level = coverage * (DEPTH_LEVELS - 0.995) - float(on_seam);
    level = float(int(level));
#ifdef COLOR_ALONG
    // Layers start at odd shares of the path, where its segments are unlikely to meet.
    level += DEPTH_LEVELS * floor(clamp(share.x, 0.0, 1.0) * (layers - 1.0) + 0.618);
#endif
    gl_FragDepth = depth.x + depth.y * level;

#ifndef PLAIN
    float key = path_key + floor(min(coverage * paint.a, 1.0) * (PREPASS_LEVELS - 1.0));
    if (prepass == WRITE_PREPASS) fragment = channel * key;
    if (prepass == READ_PREPASS) {
        float best = dot(channel, gfx_texel(best_coverage, gl_FragCoord.xy));
        if (best > key + 1.0 && best < path_key + PREPASS_LEVELS) discard;
    }
#endif
}
