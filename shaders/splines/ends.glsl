// Caps and joins: how the ends of a segment are finished, and the room that they need in its quad.

uniform int join;
uniform float miter_limit;

const float GENTLE = 0.985;  // The cosine of 10 degrees. A gentler joint is cut on its bisector.
const float HAIRPIN = 0.6;   // The cosine below which a tangent points too far from the chord.
const float NO_CUT = 1e20;

struct End {
    vec4 heading;  // These two are as in segment.glsl.
    vec4 cut;
    vec2 facing;   // The normal of the quad's edge,
    float beyond;  // and how far past the end it lies.
};

// `tangent` leaves the segment, and `onward` is how the path goes on from there, or zero.
End make_end(vec2 tangent, vec2 onward, bool capped, float radius, float fringe) {
#ifdef CORNERS
    if (capped && cap != ROUND) {
        float extension = cap == BUTT ? 0.0 : radius;
        vec4 line = vec4(tangent, extension, FLAT_CAP);
        return End(vec4(tangent, 0.0, 0.0), line, tangent, extension + fringe);
    }
    if (!capped && onward != tangent) {
        vec2 mean = unit(tangent + onward), outward = unit(tangent - onward);
        float cosine = 0.5 * length(tangent + onward);  // Of half the turn.
        bool mitered = join == MITER && cosine * miter_limit >= 1.0;
        float bevel = join == ROUND || mitered ? NO_CUT : radius * cosine;
        vec4 line = vec4(outward, bevel, join == ROUND ? ROUND_JOIN : FLAT_JOIN);
        if (dot(tangent, onward) > GENTLE) return End(vec4(tangent, mean), line, mean, OVERLAP);
        float extension = (radius + fringe) * dot(outward, tangent) / (mitered ? cosine : 1.0);
        return End(vec4(tangent, mean), line, tangent, extension + fringe);
    }
#endif
    vec4 line = vec4(0.0, 0.0, NO_CUT, capped ? ROUND_CAP : ROUND_JOIN);
    return End(vec4(tangent, 0.0, 0.0), line, tangent, capped ? radius + fringe : OVERLAP);
}

// A corner of the quad, from its end of the chord: on along `outward`, and out to the `side`.
vec2 corner(End end, vec2 outward, vec2 side, float reach, float bulge) {
    float cosine = dot(end.facing, outward), sine = dot(end.facing, side);
    float extension = end.cut.w < FLAT_JOIN ? 0.0 : end.beyond;
    // At a cusp the curve ends up facing another way than the chord, and a box takes in the disc.
    if (cosine < HAIRPIN) return (outward + side) * (reach + extension) + side * bulge;
    float across = reach + bulge + extension * max(sine, 0.0);
    return outward * (end.beyond - across * sine) / cosine + side * across;
}
