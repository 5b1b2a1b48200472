// Bends a strip along a cubic bezier, one segment to an instance. The segment is the circular arc
// through the curve's points at its ends and middle, and its quad is cut along the curve's normals.
// PLAIN leaves out the pre-pass, bright rims, and all that needs lengths along the path.

#include "lib/bright.glsl"
#include "lib/table.glsl"
#define SHARED flat out
#include "segment.glsl"
#include "cubic.glsl"
#include "ends.glsl"
#include "spacing.glsl"
#include "sway.glsl"

in ivec4 segment;  // Its cubic and path, then the cubic's first instance and how many it has.

uniform sampler2D cubics;  // Four texels each; see layout.py.
uniform sampler2D styles;  // Three texels for each path, or for all; see style.py.
uniform int last_style;
uniform vec4 style[3];     // What all paths share. It multiplies their own.
uniform bool covering;     // Whether an opaque tint hides what is under it.
uniform int first_rank;    // The depth buffer and the pre-pass hold lower ones, of earlier draws.
uniform int first_key;

const float BRIGHTEST = 32768.0;  // Half of what a half float holds, so that blending has room.
const float DEPTH_STEP = 1.0 / 8388608.0;
const float STEEPEST_TAPER = 4.0;
const float TWIST_HEIGHT = 0.385;  // The peak of x - x^3.

#ifdef WIDTH_ALONG
uniform sampler2D profiles;
uniform ivec2 profile_shape;  // Rows, and stops in a row.

float profile_stop(int index) {
    return gfx_fetch(profiles, index >> 2)[index & 3];
}

float profile_at(float share) {
    int last = profile_shape.y - 1, row = min(segment.y, profile_shape.x - 1) * profile_shape.y;
    float x = clamp(share, 0.0, 1.0) * float(last);
    return mix(profile_stop(row + int(x)), profile_stop(row + min(int(x) + 1, last)), fract(x));
}
#endif

#ifdef PATH_SHARES
uniform sampler2D path_shares;

// From a start and an end along all the paths to those along this one.
vec2 own_part(vec2 part) {
    vec2 own = gfx_fetch(path_shares, segment.y).xy;
    if (own.y > own.x) return clamp((part - own.x) / (own.y - own.x), 0.0, 1.0);
    return vec2(0.0, part.x <= own.x && own.x <= part.y && part.x < part.y);  // A dot.
}
#endif

vec4 style_of_path(int texel) {
    return style[texel] * gfx_fetch(styles, 3 * min(segment.y, last_style) + texel);
}

mat4x2 control_points(int index) {
    return mat4x2(gfx_fetch(cubics, 4 * index), gfx_fetch(cubics, 4 * index + 1));
}

#ifdef CORNERS
// The directions in which the path arrives at a cubic and goes on from it, or zero at an open end.
vec4 joints_of(mat4x2 points) {
    ivec2 neighbours = ivec2(gfx_fetch(cubics, 4 * segment.x + 3).xy);
    mat4x2 a = control_points(neighbours.x), b = control_points(neighbours.y);
    vec2 arriving = a[3] - (a[2] != a[3] ? a[2] : a[1] != a[3] ? a[1] : a[0]);
    vec2 leaving = (b[1] != b[0] ? b[1] : b[2] != b[0] ? b[2] : b[3]) - b[0];
    return vec4(a[3] == points[0] ? arriving : vec2(0.0), b[0] == points[3] ? leaving : vec2(0.0));
}
#endif

// Sets `chord` and `arc`, and returns the twist: the multiple of x - x^3, with x from -1 to 1,
// that turns the arc's ends to the curve's own tangents.
float fit_arc(mat4x2 cubic, vec2 t, mat2 tangents) {
    vec2 a = offset_at(cubic, t.x), b = offset_at(cubic, t.y);
    vec2 m = offset_at(cubic, 0.5 * (t.x + t.y));
    vec2 direction = dot(b - a, b - a) > 1e-20 ? unit(b - a) : vec2(1.0, 0.0);
    float half_chord = 0.5 * dot(b - a, direction);
    vec2 turn = unit(vec2(dot(m - a, b - m), cross2(m - a, b - m)));
    turn = turn.x < HAIRPIN ? vec2(1.0, 0.0) : turn;
    chord = vec4(cubic[0] + 0.5 * (a + b + gfx_size), direction);
    arc = vec4(half_chord, turn, turn.y / max(half_chord, 1e-10));
    vec2 cosines = direction * tangents;
    float skew = cross2(direction, tangents[0] + tangents[1]);
    return min(cosines.x, cosines.y) < HAIRPIN ? 0.0 : -0.25 * half_chord * skew;
}

void main() {
    mat4x2 points = control_points(segment.x);
    mat4x2 cubic = points - mat4x2(vec2(0.0), points[0], points[1], points[2]);
    vec4 size = style_of_path(1);  // Width, start, end, sway.
#ifdef PATH_SHARES
    size.yz = own_part(size.yz);
#endif
    vec4 joints = vec4(0.0);
#ifdef CORNERS
    joints = joints_of(points);
#endif
    vec4 extent = vec4(0.0);
    float for_widths = 0.0;
#ifndef PLAIN
    extent = gfx_fetch(cubics, 4 * segment.x + 2);
    for_widths = gfx_fetch(cubics, 4 * segment.x + 3).z;
#endif
    int index = gl_InstanceID - segment.z;
    bvec2 outer = bvec2(index == 0, index + 1 == segment.w), cropped = bvec2(false);
    vec2 t = vec2(index, index + 1) / float(segment.w);
    t = mix(spaced(cubic, t, vec2(extent.y - extent.x, for_widths)), vec2(0.0, 1.0), outer);
    vec2 radius = vec2(0.5 * size.x * gfx_zoom);
    cubic[0] -= gfx_center;

#ifndef PLAIN
    // Lengths are those of the curve at rest, so that dashes and textures sway with it.
    vec2 travelled = extent.z > 0.0 ? lengths_to(cubic, t) / extent.z : t;
    vec2 share = mix(extent.x + travelled, extent.xy, outer);
    if (size.y > 0.0 || size.z < 1.0) {
        if (size.y >= size.z || share.y <= size.y || share.x >= size.z) radius = vec2(0.0);
        cropped = bvec2(share.x <= size.y, share.y >= size.z);
        vec2 kept = (size.yz - share.x) / max(share.y - share.x, 1e-20);
        t = trim(cubic, t, mix(vec2(0.0, 1.0), kept, cropped));
        share = mix(share, size.yz, cropped);
    }
    vec4 plant = style_of_path(2);  // The path's span in it, and the phase of its sway.
    vec2 height = mix(plant.xx, plant.yy, extent.xy);
    Bend first = bend_at(points[0], height.x, size.w, plant.z);
    Bend last = bend_at(points[3], height.y, size.w, plant.z);
    bend(cubic, joints, first, last, extent.z > 0.0 ? (plant.y - plant.x) / extent.z : 0.0);
    int key = first_key + segment.y;
    channel = vec4(equal(ivec4(key & 3), ivec4(0, 1, 2, 3)));
    path_key = float((key >> 2) & 8191) * PREPASS_LEVELS;
#ifdef WIDTH_ALONG
    radius *= vec2(profile_at(share.x), profile_at(share.y));
#endif
#if PLACED
    place = vec4(share, mix(plant.xx, plant.yy, share));
    path = vec2(extent.z, size.y > 0.0 || size.z < 1.0 ? 0.0 : extent.w);
#endif
#endif

    cubic = gfx_to_pixels * cubic;
    mat2 tangents = mat2(tangent_at(cubic, t.x), tangent_at(cubic, t.y));
    float twist = fit_arc(cubic, t, tangents);
    stroke = vec3(0.5 * (radius.x + radius.y), 0.5 * (radius.y - radius.x), twist);
    float slant = 1.0;  // A taper's edge is slanted, and so softer across the stroke.
#ifdef WIDTH_ALONG
    slant = min(length(vec2(1.0, stroke.y / max(arc.x, 0.5))), STEEPEST_TAPER);
#endif
    footprint = footprint_of(slant * abs(chord.zw));
    tint = min(style_of_path(0), BRIGHTEST);
    float fringe = footprint.x;  // How far past its edge the stroke lights pixels.
#ifndef PLAIN
    if (gfx_rim_share(tint.rgb) < 1.0) fringe += GFX_RIM_WIDTH;
#endif
    float opaque = covering && tint.a >= 1.0 ? 1.0 : 0.0;
    float rank = (float(first_rank) + float(segment.y) * layers) * DEPTH_LEVELS + 1.0;

    End ends[2];
    for (int i = 0; i < 2; i++) {
        float way = float(2 * i - 1);
        vec2 joint = i == 0 ? joints.xy : joints.zw;
        bool capped = cropped[i] || (outer[i] && joint == vec2(0.0));
        vec2 tangent = capped && tangents[i] == vec2(0.0) ? chord.zw : tangents[i];
        vec2 onward = outer[i] ? unit(gfx_to_pixels * joint) : tangent;
        ends[i] = make_end(way * tangent, way * onward, capped, radius[i], fringe);
#ifdef CORNERS
        heading[i] = ends[i].heading;
        cut[i] = vec4(slant * ends[i].cut.xyz, ends[i].cut.w);
#endif
    }
    depth_and_seam = vec4(vec2(1.0, 0.0) - vec2(rank, opaque) * DEPTH_STEP, ends[0].facing);

    End end = ends[0];
    if (gl_VertexID >= 2) end = ends[1];
    vec2 outward = gl_VertexID >= 2 ? chord.zw : -chord.zw;
    float side = float(2 * (gl_VertexID & 1) - 1), widest = max(radius.x, radius.y);
    float bulge = max(-side * arc.x * arc.z / (1.0 + arc.y), 0.0) + TWIST_HEIGHT * abs(twist);
    vec2 offset = corner(end, outward, side * vec2(-chord.w, chord.z), widest + fringe, bulge);
    gl_Position = gfx_clip(widest > 0.0 ? chord.xy + arc.x * outward + offset : vec2(-1.0));
}
