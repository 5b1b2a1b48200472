// Carries particles into new storage, moves them, and works out what is to be drawn.
//
// The stored motion only ever moves from tick to tick. The rest of the way to the frame's time is
// one more step that is shown but not kept, so the frames leave no mark on the paths.

#if defined(SHELTERED) && !defined(COLLIDES)
#undef SHELTERED
#endif

#include "common.glsl"
#include "forces.glsl"
#include "look.glsl"
#ifdef SHELTERED
#include "shelter.glsl"
#endif

const float DEAD = -1.0;  // A diameter.

uniform sampler2D motions, births, origins;
uniform int tick;          // The last one before the frame's time.
uniform float since_tick;
uniform bool wraps;        // Whether those that leave the view come back at its other side.

layout(location = 0) out vec4 motion;
layout(location = 1) out vec4 birth;
layout(location = 2) out vec4 origin;
layout(location = 3) out vec4 place;
layout(location = 4) out vec4 color;
layout(location = 5) out vec4 heading;
#ifdef DETAILED
layout(location = 6) out vec4 detail;
#endif

float age_at(vec4 born, int ticks_ago) {
    // The ticks wrap at 30 bits.
    int ticks = (tick - int(born.x) * BLOCK_TICKS) << 2 >> 2;
    return float(ticks - ticks_ago) * TICK - born.y;
}

#ifdef PARENT_BIRTHS
uniform sampler2D parent_births, parent_origins, parent_places, parent_headings;

// Offspring wait with a position and velocity relative to their parent's, until it is dead.
void inherit(int slot) {
    int parent = PARENT + slot / LITTER * PARENT_STRIDE;
    vec4 born = gfx_fetch(parent_births, parent), lived = gfx_fetch(parent_origins, parent);
    if (birth.x != UNBORN || born.x == UNBORN || age_at(born, 0) + since_tick < lived.w) return;
    birth.xy = vec2(born.x, born.y + lived.w);
    origin.xyz = vec3(gfx_fetch(parent_places, parent).xy, lived.z);
    motion.zw += gfx_fetch(parent_headings, parent).xy * INHERITED;
}
#endif

void main() {
    int slot = claim_slot();
#ifdef TRAILED
    // A trail's points are the particle as it was at evenly spaced times. Each moves down the trail
    // as new ones are laid, and a new one is the particle stepped only as far as its time.
    int point = slot & (TRAIL_SLOTS - 1);
#else
    const int point = 0;
#endif
    int head = SOURCE + slot - point;
    float behind = point > 1 ? NEWEST_POINT + float(point - 2) * POINT_INTERVAL : 0.0;
    birth = gfx_fetch(births, head);
    origin = gfx_fetch(origins, head);
    bool laid = point > 1 && point > NEW_POINTS + 1 && birth.x != UNBORN;
    motion = gfx_fetch(motions, laid ? head + point - NEW_POINTS : head);
#ifdef PARENT_BIRTHS
    inherit(slot);
#endif

    uint key = gfx_hash(uint(int(birth.w)));
    Traits traits = traits_of(key);
    float age = max(age_at(birth, 0) + since_tick - behind, 0.0), life = birth.z;
    float death = origin.w, reached = max(age_at(birth, SETTLED), 0.0);
    float until = laid || birth.x == UNBORN ? 0.0 : age;
    vec4 now = motion;
    vec2 base = origin.xy, carried = vec2(0.0);
    bool waits = false;
#ifdef COLLIDES
    // Walls can be moved between two ticks. Then they sweep in a step that takes no time.
    int steps = max(STEPS, 1);
    bool swept = STEPS == 0 && reached > 0.0 && reached < min(until, death);
#else
    int steps = STEPS;
    const bool swept = false;
#endif
    for (int ago = steps - 1; ago >= -1; ago--) {
        motion = now;
        origin.xyw = vec3(base, death);
        float goal = min(min(ago >= 0 ? age_at(birth, ago) : until, until), death);
        if (goal > reached || ago < 0 || swept) {
            float h = max(goal - reached, 0.0);
            vec2 during = ago < 0 ? vec2(1.0) : 1.0 - vec2(ago + 1, ago) / float(steps);
#ifdef SHELTERED
            // Weather has a position of 0 until it first moves.
            float late = now.xy == vec2(0.0) ? seconds_outside(key, now.zw, life) : 0.0;
            waits = reached < late;
            vec2 jump = has_settled(now) ? vec2(0.0) : into_view(base + now.xy);
            base += jump;
            bool enters = !waits && reached < death && (now.xy == vec2(0.0) || jump != vec2(0.0));
            if (enters && !bring_in(base, now.xy, now.zw, late > 0.0)) death = reached;
#endif
            float share = waits ? 1.0 : take_step(now, base, traits, h, tick - ago, during, carried);
            if (share < 1.0 && reached < death) death = reached + share * h;
            vec2 shift = wraps && !has_settled(now) ? into_view(base + now.xy) : vec2(0.0);
#ifdef SHELTERED
            // One that leaves downwind has been replaced. The others wrap before their next step.
            int axis = axis_of(now.zw);
            if (shift[axis] * now.zw[axis] < 0.0) death = min(death, reached + h);
#else
            base += shift;
#endif
            reached += h;
        }
    }
    if (point > 0) motion = now;

    float lived = min(age, death), share = lived / max(life, 1e-9);
    vec3 shapes = curve(SIZE_COVER_EROSION, share).xyz;
    float size = size_at(share, key) * shapes.x;
    size = max(size * traits.scale, min(size, MIN_SIZE));
    color = color_at(share, key, origin.z);
    if (point > 0) {
        float left = clamp(1.0 - (behind + age - lived) / TRAIL, 0.0, 1.0);
        color *= left * left;
        size *= 0.25 + 0.5 * left;
    }
    bool shown = birth.x != UNBORN && !waits && (age < death || point > 0);
    vec2 velocity = turned(now.zw + carried, AXES.zw);
    place.xy = to_world(base + now.xy, AXES);
    place.zw = vec2(shown ? size : DEAD, style_at(lived, share, key, shapes.y));
    heading = vec4(velocity, shape_at(lived, velocity, AXES.zw, key));
#ifdef DETAILED
    // The inside of a puff ages more slowly. Its colour is kept in proportion to the outside's.
    vec4 younger = color_at(0.6 * share, key, origin.z);
    vec3 inside = younger.a > 0.0 ? younger.rgb * (color.a / younger.a) : color.rgb;
    detail.x = FORM + min(share, 0.999);
    detail.y = float(int(key >> 20)) + min(shapes.z, 0.999);
    detail.z = pack_shares(inside / max(inside + brightness_of(color.rgb), 1e-12));
    detail.w = BURST_FOOT < 1e29 ? BURST_FOOT : FOOT;
#endif
}
