// One step of a particle's motion. Gravity, drag and orbit are integrated exactly, so a step of any
// length is right for them. The other accelerations are taken at the step's middle: the leapfrog.

// What one particle has drawn from the ranges, with its scale applied.
struct Traits {
    float scale, drag, bounce, along, orbit;
    vec2 radial_and_tangential;
};

Traits traits_of(uint key) {
    float scale = SCALE * BURST_SCALE;
    vec2 a = pick(DRAG, BOUNCE, key, 5), b = pick(ACCELERATION, ORBIT, key, 6);
    vec2 c = pick(RADIAL_ACCELERATION, TANGENTIAL_ACCELERATION, key, 7);
    return Traits(scale, a.x, a.y, b.x * scale, radians(b.y), c * scale);
}

#ifdef LOCAL
#define AXES FRAME
#define ACTING_AXES ACTING_FRAME
#else
const vec4 AXES = vec4(0.0, 0.0, 1.0, 0.0), ACTING_AXES = AXES;
#endif

vec2 to_world(vec2 point, vec4 axes) {
    return axes.xy + turned(point, axes.zw);
}

vec4 turned(vec4 motion, vec2 turn) {
    return vec4(turned(motion.xy, turn), turned(motion.zw, turn));
}

#ifdef COLLIDES
#include "walls.glsl"
#endif

uniform bool settles;  // Whether a particle with no speed has been stopped by a wall.

bool has_settled(vec4 motion) {
    return settles && motion.zw == vec2(0.0);
}

#ifdef TURBULENT
#include "lib/simplex.glsl"

// The root mean square of simplex noise's slope in a plane.
const float TYPICAL_SLOPE = 2.0;

// Curl noise (Bridson, Hourihan and Nordenstam, 2007): a wind that nowhere gathers or thins what it
// carries. Time is the third axis, counted in integers; three cells of it are (1, 1, 4) skewed.
vec2 curl(vec2 place, uint phase) {
    vec3 p = vec3(place, float(int(phase & 262143u)) * (3.0 / 262144.0));
    vec2 slope = gfx_simplex(int(phase >> 18) * ivec3(1, 1, 4), gfx_skew(p), 0u).xy;
    return vec2(slope.y, -slope.x) / TYPICAL_SLOPE;
}

vec2 wind(vec2 position, float scale, int when) {
    vec2 place = position / (TURBULENCE_SCALE * scale);
    float pace = floor(TURBULENCE_SPEED * (TICK * 262144.0 / 3.0) + 0.5);
#ifdef LOOPED
    // Over a lap, the wind fades into the one that led up to the lap's start.
    float ticks = LAP / TICK, into = mod(float(when << 2 >> 2), ticks);
    vec2 fade = unit(0.25 * GFX_TAU * into / ticks);
    vec2 gust = fade.x * curl(place, uint(mod((into + ticks) * pace, 4e9)));
    gust += fade.y * curl(place, uint(mod(into * pace, 4e9)));
#else
    vec2 gust = curl(place, uint(when) * uint(pace));
#endif
    return gust * (TURBULENCE * scale);
}
#endif

#ifdef ATTRACTORS
uniform sampler2D attractors;  // A count, and then two texels to each.

// Their pull at the middle of a straight step, and whether one swallows the particle on the way.
vec2 pull(vec2 origin, vec2 middle, vec2 half_path, inout bool swallowed) {
    vec2 sum = vec2(0.0);
    for (int i = PULLS + 1, end = i + 2 * int(gfx_fetch(attractors, PULLS).x); i < end; i += 2) {
        vec4 attractor = gfx_fetch(attractors, i);
        vec2 place = turned(attractor.xy - ACTING_AXES.xy, ACTING_AXES.zw * vec2(1.0, -1.0));
        vec2 toward = place - origin - middle;
        sum += direction_of(toward) * attractor.z * max(1.0 - length(toward) * attractor.w, 0.0);
        float along = dot(toward, half_path) / max(dot(half_path, half_path), 1e-12);
        float nearest = distance(toward, half_path * clamp(along, -1.0, 1.0));
        swallowed = swallowed || nearest < gfx_fetch(attractors, i + 1).x;
    }
    return sum;
}
#endif

// Moves `motion` on by `h` seconds, in the tick that ends at `when`. `carried` is the velocity that
// the wind and the orbit add. `during` is the part of the walls' move that the step lasts for.
// Returns the share of the step at which the particle died, or 1.
float take_step(
    inout vec4 motion, vec2 origin, Traits traits, float h, int when, vec2 during, out vec2 carried
) {
    vec4 before = motion;
    vec2 velocity = motion.zw, middle = motion.xy + 0.5 * h * velocity;
    vec2 push = GRAVITY * traits.scale + turned(direction_of(middle), traits.radial_and_tangential);
    push += direction_of(velocity) * max(traits.along, -length(velocity) / max(h, 1e-9));
    bool swallowed = false;
#ifdef ATTRACTORS
    push += pull(origin, middle, 0.5 * h * velocity, swallowed);
#endif

    // The decay, its integral and its second integral; as series where the differences would cancel.
    float x = traits.drag * h, decay = exp(-x);
    float second = x < 0.25 ? 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x / 720.0)))
                            : (1.0 - (1.0 - decay) / x) / x;
    float first = x < 0.25 ? 1.0 - x * second : (1.0 - decay) / x;
    motion.xy += (velocity * first + push * (h * second)) * h;
    motion.zw = velocity * (x < 0.25 ? 1.0 - x * first : decay) + push * (h * first);

    carried = vec2(0.0);
    if (traits.orbit != 0.0) {
        float angle = traits.orbit * h;  // A GPU's sine is only good near 0, and never exact.
        vec2 turn = normalize(unit(angle - GFX_TAU * round(angle / GFX_TAU)));
        motion = turned(motion, turn);
        carried = vec2(-motion.y, motion.x) * traits.orbit;
    }
#ifdef TURBULENT
    vec2 gust = has_settled(before) ? vec2(0.0) : wind(origin + middle, traits.scale, when);
    motion.xy += gust * h;
    carried += gust;
#endif
    float share = 1.0;
#ifdef COLLIDES
    vec4 unhindered = turned(motion, ACTING_AXES.zw), after = unhindered;
    vec2 kept = vec2(1.0 - FRICTION, traits.bounce);
    vec2 base = to_world(origin, ACTING_AXES);
    share = collide(base, turned(before, ACTING_AXES.zw), after, h, during, kept, DIES_ON_HIT > 0.0);
    if (after != unhindered) motion = turned(after, ACTING_AXES.zw * vec2(1.0, -1.0));
#endif
    return swallowed ? min(share, 0.5) : share;
}
