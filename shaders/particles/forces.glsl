// One step of a particle's motion. Gravity, drag and orbit are integrated exactly, so a step of any
// length is right for them. The other accelerations are taken at the step's middle: the leapfrog.

#define ACTING_FRAME row(3)  // The origin, cosine and sine of the particles' coordinates.
#define GRAVITY row(6).xy
#define DRAG row(6).zw
#define ALONG_AND_ORBIT row(7)
#define RADIAL_AND_TANGENTIAL row(8)
#define TURBULENCE row(9)    // Its speed, swirls to a unit, and changes a second.
#define BOUNCE row(10).xy
#define FRICTION row(10).z
#define DIES_ON_HIT row(10).w

// What one particle has drawn from the ranges.
struct Traits {
    float drag, bounce, along, orbit, radial, tangential;
    vec2 origin;
};

Traits traits_of(uint key, vec2 origin) {
    vec2 a = pick(vec4(DRAG, BOUNCE), key, 5), b = pick(ALONG_AND_ORBIT, key, 6);
    vec2 c = pick(RADIAL_AND_TANGENTIAL, key, 7);
    return Traits(a.x, a.y, b.x, b.y, c.x, c.y, origin);
}

vec4 to_world(vec4 motion, vec4 frame) {
    return vec4(frame.xy + turned(motion.xy, frame.zw), turned(motion.zw, frame.zw));
}

vec4 from_world(vec4 motion, vec4 frame) {
    vec2 back = vec2(frame.z, -frame.w);
    return vec4(turned(motion.xy - frame.xy, back), turned(motion.zw, back));
}

#ifdef WALLS
#include "walls.glsl"
#endif

#ifdef TURBULENT
#include "lib/simplex.glsl"

// The root mean square of simplex noise's slope in a plane.
const float TYPICAL_SLOPE = 2.0;

// Curl noise (Bridson, Hourihan and Nordenstam, 2007): a wind that nowhere gathers or thins what it
// carries. Time is the third axis, counted in integers; three cells of it are (1, 1, 4) skewed.
vec2 wind(vec2 position, int when) {
    uint phase = uint(when) * uint(TURBULENCE.z * (TICK * 262144.0 / 3.0) + 0.5);
    vec3 p = vec3(position * TURBULENCE.y, float(int(phase & 262143u)) * (3.0 / 262144.0));
    vec2 slope = gfx_simplex(int(phase >> 18) * ivec3(1, 1, 4), gfx_skew(p), 0u).xy;
    return vec2(slope.y, -slope.x) * (TURBULENCE.x / TYPICAL_SLOPE);
}
#endif

#ifdef ATTRACTORS
uniform sampler2D attractors;  // A count, and then two texels to each.

// Their pull at the middle of a straight step, and whether one swallows the particle on the way.
vec2 pull(int first, vec2 middle, vec2 half_path, inout bool swallowed) {
    vec2 sum = vec2(0.0);
    for (int i = first + 1, end = i + 2 * int(gfx_fetch(attractors, first).x); i < end; i += 2) {
        vec4 attractor = gfx_fetch(attractors, i);
        vec2 toward = from_world(vec4(attractor.xy, 0.0, 0.0), ACTING_FRAME).xy - middle;
        sum += direction_of(toward) * attractor.z * max(1.0 - length(toward) * attractor.w, 0.0);
        float along = dot(toward, half_path) / max(dot(half_path, half_path), 1e-12);
        float nearest = distance(toward, half_path * clamp(along, -1.0, 1.0));
        swallowed = swallowed || nearest < gfx_fetch(attractors, i + 1).x;
    }
    return sum;
}
#endif

// Moves `motion` on by `h` seconds, in the tick that ends at `when`. `carried` is the velocity that
// the wind and the orbit add. Returns the share of the step at which the particle died, or 1.
float take_step(inout vec4 motion, Traits traits, float h, int when, int pulls, out vec2 carried) {
    vec4 before = motion;
    vec2 velocity = motion.zw, middle = motion.xy + 0.5 * h * velocity;
    vec2 out_from_origin = direction_of(middle - traits.origin);
    vec2 push = GRAVITY + turned(out_from_origin, vec2(traits.radial, traits.tangential));
    push += direction_of(velocity) * max(traits.along, -length(velocity) / max(h, 1e-9));
    bool swallowed = false;
#ifdef ATTRACTORS
    push += pull(pulls, middle, 0.5 * h * velocity, swallowed);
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
        vec2 arm = turned(motion.xy - traits.origin, turn);
        motion = vec4(traits.origin + arm, turned(motion.zw, turn));
        carried = vec2(-arm.y, arm.x) * traits.orbit;
    }
#ifdef TURBULENT
    vec2 gust = wind(middle, when);
    motion.xy += gust * h;
    carried += gust;
#endif
    float share = 1.0;
#ifdef WALLS
    vec4 after = to_world(motion, ACTING_FRAME);
    vec2 kept = vec2(1.0 - FRICTION, traits.bounce);
    share = collide(to_world(before, ACTING_FRAME), after, kept, DIES_ON_HIT > 0.0);
    motion = from_world(after, ACTING_FRAME);
#endif
    return swallowed ? min(share, 0.5) : share;
}
