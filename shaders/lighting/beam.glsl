// What one edge hides of a light from a pixel.
//
// Seen from the pixel, each caster covers an interval of the source's diameter, which runs from 0
// to 1. Opaque intervals are cut out of the open gaps, of which four are kept. Casters that pass
// some light split the diameter into stretches. A sweep over the casters settles the diameter up
// to the next such split, or to where a fifth gap would be. Most pixels need only one sweep, and
// the result does not depend on the order of the casters.

#include "casters.glsl"

// Gaps this narrow are closed, so that rounding leaves no crack between two edges.
const float TOUCHING = 2e-4;
// For a caster whose opacity goes from 0 to 1 across the diameter.
const float STRETCHES = 16.0;
// In pixels: how wide an edge is blurred. Under 1, so that one on a pixel's border stays crisp.
const float RIM = 0.98;
// In pixels: half the least width of a shadow's side, which antialiases it. A source of a pixel or
// more gets less, as its penumbra soon does the job and should be the true one.
const float HARD_BLUR = 0.5, SOFT_BLUR = 0.2;
// The share of a finite shadow's length at which it starts to fade.
const float FADE_FROM = 0.25;
const float SUN_DEPTH = 1e20;

// The triangle from a pixel to the diameter.
struct Beam {
    vec2 ahead;   // Measures how far toward the light a point is.
    vec2 aside;   // Measures how far it is from the middle ray.
    float depth;  // The distance to the light.
    float flare;  // Half the beam's width, per unit of depth.
    float blur;   // Its least half width.
    float slope;  // How steeply the middle ray climbs.
    float rise;   // Half the beam's height, per unit of depth.
    float shadow_length;
    vec2 toward;  // The unit vector to the light's middle.
};

struct Sweep {
    float start;
    float least;       // It must get this far.
    vec4 lows, highs;  // The open gaps.
    float known;       // The gaps are right up to here.
    float stretch;     // The next three are right up to here.
    float veil;        // The greatest opacity of what only dims the light.
    vec3 stain;        // The product of the tints.
    vec3 rim;          // What edges that run through the pixel take away.
    float fenced;      // The sum of the silhouettes that do not turn.
};

struct Matter {
    float height;
    float opacity;
    float depth;  // How far behind it light is gone.
    bool tinted;
    vec3 tint;
    bool spares;  // Whether the pixel is on a face that it does not shade.
};

const Matter OPAQUE = Matter(GFX_ENDLESS, 1.0, 0.0, false, vec3(0.0), false);

Spot spot;
Beam beam;
Sweep sweep;

// The part of a diameter, from -1 to 1 along `aside`, that is on the open side of a wall.
vec2 clear_of(vec4 wall, vec2 aside, float size) {
    float lean = dot(aside, wall.xy) * size;
    float reach = mix(1.0, min(wall.z / max(abs(lean), 1e-12), 1.0), wall.w);
    return lean > 0.0 ? vec2(-reach, 1.0) : vec2(-1.0, reach);
}

Beam beam_to(Light light, vec2 offset) {
    float size = size_of(light), height = light.body.w;
    vec2 axis = light.body.xy;
    if (is_sun(light)) {
        float rise = size * (1.0 + height * height);
        return Beam(
            -axis, vec2(-axis.y, axis.x), SUN_DEPTH, size, HARD_BLUR * pixel_width(), height, rise,
            light.shade.y, -axis);
    }
    float depth = max(length(offset), 1e-6), width = size;
    vec2 ahead = -offset / depth, aside = vec2(ahead.y, -ahead.x);
#ifdef GROUP_IS_FEW
    const vec2 first = vec2(-1.0, 1.0), second = first;  // See light.vert.
#else
    vec2 first = clear_of(light.wall, aside, size), second = clear_of(light.corner, aside, size);
#endif
    vec2 used = 0.5 * size * vec2(max(first.x, second.x), min(first.y, second.y));
    width = used.y - used.x;
    vec2 tilt = ahead * (used.x + used.y) / depth;
#ifdef LINE
    // The line itself is the diameter, so the beam is sheared to end on it.
    const float MOST_SHEAR = 8.0;
    vec2 tip = light.body.z * (dot(axis, aside) < 0.0 ? -axis : axis);
    width += dot(tip, aside);
    ahead -= aside * clamp(dot(tip, ahead) / max(width, 1e-6), -MOST_SHEAR, MOST_SHEAR);
#endif
    float blur = pixel_width() * mix(HARD_BLUR, SOFT_BLUR, min(width / pixel_width(), 1.0));
    float slope = (height - spot.height) / depth;
    return Beam(
        ahead, aside - tilt, depth, width / depth, blur, slope, size / depth, light.shade.y,
        -offset / depth);
}

vec4 from_pixel(vec4 points) {
    return points - spot.base.xyxy - spot.step.xyxy;
}

bool is_open() {
#if defined(SILHOUETTES) && !defined(SPLITS)
    if (sweep.stain.r <= 0.0 || sweep.fenced >= 1.0) return false;
#endif
    return any(lessThan(sweep.lows, sweep.highs));
}

#ifdef GROUP_IS_FEW
// Up to three intervals need no gaps: their union follows by inclusion and exclusion.
vec2 earlier_lows = vec2(0.0), earlier_highs = vec2(0.0);

void cut(float low, float high) {
    vec2 lows = max(earlier_lows, low), highs = min(earlier_highs, high);
    vec3 overlaps = max(vec3(highs - lows, min(highs.x, highs.y) - max(lows.x, lows.y)), 0.0);
    sweep.lows.x += high - low - overlaps.x - overlaps.y + overlaps.z;
    earlier_lows = vec2(low, earlier_lows.x);
    earlier_highs = vec2(high, earlier_highs.x);
}
#else
void cut(float low, float high) {
    vec4 before = min(sweep.highs, low), after = max(sweep.lows, high);
    bvec4 left = greaterThan(before, sweep.lows + TOUCHING);
    bvec4 right = greaterThan(sweep.highs, after + TOUCHING);
    // At most one gap is split in two. This is where its upper part ends.
    float upper = dot(sweep.highs, vec4(left) * vec4(right));
    sweep.lows = mix(after, sweep.lows, left);
    sweep.highs = mix(sweep.highs * vec4(right), before, left);
    if (upper == 0.0) return;

    // It goes to the first free place. If there is none, the highest gap waits for the next sweep.
    bvec4 used = lessThan(sweep.lows, sweep.highs);
    bvec4 place = bvec4(vec4(true, used.x, all(used.xy), all(used.xyz)) * vec4(not(used)));
    if (all(used)) {
        vec2 tops = max(sweep.lows.xy, sweep.lows.zw);
        float top = max(high, max(tops.x, tops.y));
        if (top >= sweep.least) {
            sweep.known = top;
            place = equal(sweep.lows, vec4(top));
        } else {  // All lie so near the start that this one just gets narrower instead.
            sweep.highs += (upper - high) * vec4(equal(sweep.highs, vec4(low)));
        }
    }
    sweep.lows = mix(sweep.lows, vec4(high), place);
    sweep.highs = mix(sweep.highs, vec4(upper), place);
}
#endif

// How much of a shadow is left, `way` behind its caster.
float unfaded(float way) {
#ifdef FINITE
    return 1.0 - smoothstep(FADE_FROM, 1.0, way / beam.shadow_length);
#else
    return 1.0;
#endif
}

// The share of the light that a caster stops, `way` from the pixel.
float opacity_at(Matter matter, float way) {
    float share = matter.opacity * unfaded(way);
#if defined(PARTIAL) || defined(BOXES)
    // The source is as tall as it is wide, so the far end of a low wall's shadow is soft too.
    float spread = max(beam.rise * way, beam.blur * abs(beam.slope) * (1.0 - way / beam.depth));
    float above = min(matter.height, 1e20) - spot.height - beam.slope * way;
    share *= clamp(0.5 + (0.5 * above - 1e-6) / max(spread, 1e-6), 0.0, 1.0);
    share *= matter.depth > 0.0 ? smoothstep(0.0, 1.0, way / matter.depth) : 1.0;
#endif
    return share;
}

// How far from the pixel the ray to a place on the diameter meets an edge, given both its ends.
float way_of(float place, vec2 sides, vec2 depths) {
    vec2 misses = sides - (2.0 * place - 1.0) * beam.flare * depths;
    float run = depths.y - depths.x, share = misses.x / min(misses.x - misses.y, -1e-12);
    // A ray that only antialiasing takes past an end meets the edge as if it went on.
    float spare = min(4.0 * beam.blur / max(abs(run), 1e-6), 1.0);
    return max(depths.x + run * clamp(share, -spare, 1.0 + spare), 0.0);
}

// `ends` are from the pixel.
void cover(vec4 ends, Matter matter) {
    vec2 a = ends.xy, b = ends.zw, run = b - a;
    vec2 depths = vec2(dot(a, beam.ahead), dot(b, beam.ahead));
    vec2 sides = vec2(dot(a, beam.aside), dot(b, beam.aside));

    // The part between pixel and light, projected.
    vec2 clipped = clamp(depths, 0.0, beam.depth);
    float rise = sides.y - sides.x, fall = depths.y - depths.x;
    sides += (clipped - depths) * (rise / (abs(fall) < 1e-12 ? 1e-12 : fall));
    vec2 widths = max(beam.flare * clipped, beam.blur * (1.0001 - clipped / beam.depth));
    vec2 interval = clamp(0.5 + 0.5 * sides / widths, 0.0, 1.0);
    bool between = max(depths.x, depths.y) > 0.0 && min(depths.x, depths.y) < beam.depth;

    // An edge that runs through the pixel shades only the part that lies behind it.
    float per_length = inversesqrt(max(dot(run, run), 1e-30));
    float behind = 0.5 - gfx_cross(a, run) * per_length / (RIM * pixel_width());
    bool through = behind > 0.0 && behind < 1.0 && dot(a, run) <= 0.0 && dot(b, run) >= 0.0;
    float facing = clamp(0.5 + 0.5 * rise * per_length / (beam.flare + 1e-6), 0.0, 1.0);
    float rim = through ? behind * facing * opacity_at(matter, 0.0) : 0.0;
    sweep.rim = max(sweep.rim, rim * (1.0 - matter.tint));

    // The ends of an edge that faces the light come out swapped, and it hides nothing.
    bool hides = between && !through && interval.x < interval.y && !matter.spares;
#ifdef SPLITS
    vec2 ends_opacity = vec2(
        opacity_at(matter, way_of(interval.x, sides, clipped)),
        opacity_at(matter, way_of(interval.y, sides, clipped)));
    if (hides && (ends_opacity != vec2(1.0) || matter.tinted)) {
        float start = sweep.start + TOUCHING;
        if (ends_opacity == vec2(0.0) || interval.y <= start) return;
        // Where its opacity changes much, it is taken in several stretches.
        float stretches = max(ceil(STRETCHES * abs(ends_opacity.x - ends_opacity.y)), 1.0);
        float end = min(interval.y, start + (interval.y - interval.x) / stretches);
        float opacity = opacity_at(matter, way_of(0.5 * (start + end), sides, clipped));
        sweep.stretch = min(sweep.stretch, interval.x > start ? interval.x : end);
        opacity = interval.x > start ? 0.0 : opacity;
        sweep.veil = max(sweep.veil, matter.tinted ? 0.0 : opacity);
        sweep.stain *= mix(vec3(1.0), matter.tint, matter.tinted ? opacity : 0.0);
        return;
    }
#endif
    if (hides) cut(interval.x, interval.y);
}
