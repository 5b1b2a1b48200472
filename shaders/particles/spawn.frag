// Newborn particles: when each is born, where in the emitter's shape, and how it sets off.

#include "row.glsl"

#define SKIPPED row(0).z     // Births of the series that come before this span.
#define POSE_TIME row(0).w   // All times are seconds into the block.
#define POSE row(1)          // The emitter's x, y, heading and least direction, in degrees.
#define CHANGE row(2)        // How fast those change.
#define NAME row(3)          // The series and its first number, each in two halves of 16 bits.
#define BLOCK row(4).x
#define FIRST_BIRTH row(4).y
#define INTERVAL row(4).z
#define BROOD int(row(5).x)   // Particles to a birth, which for offspring is more than one.
#define STRIDE int(row(5).y)  // Slots to a particle.
#define DIRECTIONS row(5).z
#define LIFE_AND_SPEED row(6)
#define DISTANCES row(7)      // At birth, and at death unless that is negative.
#define SHAPE row(8)          // Its kind and two sizes.
#define SPREAD row(9).x
#define OUTWARD row(9).y
#define INHERITED row(9).z

const float LINE = 1.0, RING = 2.0, SPLINE = 3.0;

layout(location = 0) out vec4 motion;
layout(location = 1) out vec4 birth;
layout(location = 2) out vec4 origin;

#ifdef SITES
uniform sampler2D sites;  // Places, each with the share of births that go to those before it.
uniform int count;

int find_site(float share) {
    int low = 0, high = count - 1;
    while (low < high) {
        int middle = (low + high + 1) >> 1;
        if (gfx_fetch(sites, middle).z <= share) low = middle;
        else high = middle - 1;
    }
    return low;
}
#endif

// An even draw from the shape, and the way that is outward there.
vec2 place_in_shape(uint key, out vec2 outward) {
    vec2 u = vec2(gfx_unit(gfx_hash(key, 0u)), gfx_unit(gfx_hash(key, 1u)));
#ifdef SITES
    int index = find_site(gfx_unit(gfx_hash(key, 2u)));
    vec2 site = gfx_fetch(sites, index).xy;
    vec2 chord = gfx_fetch(sites, min(index + 1, count - 1)).xy - site;
    vec2 place = SHAPE.x == SPLINE ? site + u.x * chord : (site + u) * SHAPE.y;
    outward = SHAPE.x == SPLINE ? chord : place;
#else
    vec2 place = ((SHAPE.x == LINE ? u.xx : u) - 0.5) * SHAPE.yz;
    vec2 areas = SHAPE.yz * SHAPE.yz;
    if (SHAPE.x == RING) place = unit(GFX_TAU * u.x) * sqrt(mix(areas.x, areas.y, u.y));
    outward = place;
#endif
    return place;
}

void main() {
    int particle = claim_slot() / STRIDE, nth = int(SKIPPED) + particle / BROOD;
    uvec4 halves = uvec4(NAME);
    uvec2 name = halves.xz << 16 | halves.yw;
    uint key = gfx_hash(gfx_hash(name.x, name.y + uint(nth)), uint(particle % BROOD));

    float time = FIRST_BIRTH + float(nth) * INTERVAL;
    vec4 pose = POSE + CHANGE * (time - POSE_TIME);
    vec2 heading = unit(radians(pose.z)), outward;
    vec2 place = place_in_shape(key, outward);

    vec2 aim = random(key, 1);
    vec2 way = unit(radians(pose.w + aim.x * DIRECTIONS) + (aim.y - 0.5) * SPREAD);
    if (OUTWARD > 0.0 && outward != vec2(0.0)) way = turned(way, direction_of(outward));
    vec2 life_and_speed = pick(LIFE_AND_SPEED, key, 2), distances = pick(DISTANCES, key, 3);
    float life = life_and_speed.x, speed = life_and_speed.y;
    if (distances.y >= 0.0) speed = (distances.y - distances.x) / max(life, 1e-6);

    motion.xy = pose.xy + turned(place + way * distances.x, heading);
    motion.zw = turned(way * speed, heading) + CHANGE.xy * INHERITED;
    birth = vec4(BLOCK, time, life, float(int(key >> 8)));
    origin = vec4(pose.xy, random(key, 4).x, life);
}
