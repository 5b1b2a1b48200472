// What stroke.vert tells stroke.frag of one segment: a circular arc, in pixels. Each defines
// SHARED as its end of a flat varying.

SHARED vec4 chord;      // Its middle, then its direction.
SHARED vec4 arc;        // Half the chord; the cosine and sine of half the turn; the curvature.
SHARED vec4 footprint;  // Of a pixel, seen along the chord.
SHARED vec3 stroke;     // The radius at the middle; its growth to the end; the twist.
SHARED vec4 tint;
// The depth of a fragment of no coverage, and what each grade of coverage adds. Then the normal of
// the quad's edge at its start.
SHARED vec4 depth_and_seam;
const float GRADES = 8.0;

#ifndef PLAIN
// Paths take turns at the survey's four channels, and the last at a pixel has its channel.
SHARED vec4 channel;
SHARED vec2 tally;      // The stage of the survey, and the path's key there for no coverage.
const float SURVEYING = 1.0, SURVEYED = 2.0;
const float SURVEY_LEVELS = 1024.0;  // These and 13 bits of the path's index fit in a float.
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
// path goes on. `cut` is the normal and distance of the line that squares it off, then its finish.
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
