// What stroke.vert tells stroke.frag of one segment: a circular arc, in pixels. Each defines
// SHARED as its end of a flat varying.

SHARED vec4 chord;      // Its middle, then its direction.
SHARED vec4 arc;        // Half the chord; the cosine and sine of half the turn; the curvature.
SHARED vec4 footprint;  // Of a pixel, seen along the chord.
SHARED vec3 stroke;     // The radius at the middle; its growth to the end; the twist.
SHARED vec4 tint;       // Linear and premultiplied, with its intensity.
// The depth of a fragment of no coverage, and what each level of coverage adds. Then the normal of
// the quad's edge at its start.
SHARED vec4 depth_and_seam;
const float DEPTH_LEVELS = 8.0;
uniform float layers;  // Into how many parts an opaque path is split, each over the last.

#ifndef PLAIN
// The pre-pass keeps the greatest coverage at each pixel. Paths use its four channels in turn, and
// in each channel the last path at a pixel wins.
SHARED vec4 channel;
SHARED float path_key;  // What the path writes there for no coverage.
uniform int prepass;
const int WRITE_PREPASS = 1, READ_PREPASS = 2;
const float PREPASS_LEVELS = 1024.0;  // These and 13 bits of the path's index fit in a float.
#endif

#if defined(COLOR_ALONG) || defined(DASH) || defined(IMAGE)
#define PLACED 1
SHARED vec4 place;         // The shares of the path at the two ends, then those of the plant.
SHARED vec2 path;          // Its length in world units, and 1 if it is closed and whole.
#else
#define PLACED 0
#endif

#ifdef CORNERS
// One for each end. `heading` is the tangent that leaves it, then the mean of that and the way the
// path goes on. `cut` is the normal and distance of the line that squares it off, then its kind.
SHARED vec4 heading[2];
SHARED vec4 cut[2];
#endif

uniform int cap;
const int ROUND = 0, BUTT = 1, MITER = 1;  // As `Cap` and `Join` list them.
const float ROUND_JOIN = 0.0, ROUND_CAP = 1.0, FLAT_JOIN = 2.0, FLAT_CAP = 3.0;

// Neighbours overlap by this many pixels, so that no rasteriser's snapping opens a crack.
const float OVERLAP = 0.07;

float cross2(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

// A square pixel, seen along an edge so that its sides look this long, is a trapezoid. These are
// half its base, half its top, its height and half the slope of its flanks.
vec4 footprint_of(vec2 sides) {
    float wide = max(sides.x, sides.y), narrow = max(min(sides.x, sides.y), 1e-4);
    return vec4(0.5 * (wide + narrow), 0.5 * (wide - narrow), vec2(narrow, 0.5) / (wide * narrow));
}
