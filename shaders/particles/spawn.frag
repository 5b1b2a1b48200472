// Newborn particles: when each is born, where in the emitter's shape, and how it sets off.

#include "common.glsl"

// In the order of `Shape` in parameters.py.
const int LINE = 1, CIRCLE = 3, RING = 4, SPLINE = 5, IMAGE = 7, VIEW = 9;

layout(location = 0) out vec4 motion;
layout(location = 1) out vec4 birth;
layout(location = 2) out vec4 origin;

#ifdef SITES
uniform sampler2D sites;  // See sites.py.
uniform int count;
uniform float site_height;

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

// An even draw from the shape, given three random numbers, and the way that is outward there.
vec2 place_in_shape(vec3 u, out vec2 outward) {
#ifdef SITES
    if (SHAPE == SPLINE) {
        float share = min(mix(SHAPE_SIZE.x, SHAPE_SIZE.y, u.z), 0.9999999);
        int index = find_site(share);
        vec4 site = gfx_fetch(sites, index), next = gfx_fetch(sites, min(index + 1, count - 1));
        outward = next.xy - site.xy;
        return site.xy + outward * min((share - site.z) / max(next.z - site.z, 1e-12), 1.0);
    }
    vec4 site = gfx_fetch(sites, find_site(u.z));
    outward = (site.xy + u.xy * vec2(site.w, site_height)) * (SHAPE == IMAGE ? SHAPE_SIZE : vec2(1.0));
#else
    outward = ((SHAPE == LINE ? u.xx : u.xy) - 0.5) * SHAPE_SIZE;
    vec2 areas = SHAPE_SIZE * SHAPE_SIZE;
    if (SHAPE == CIRCLE || SHAPE == RING) {
        outward = unit(GFX_TAU * u.x) * sqrt(mix(areas.x, areas.y, u.y));
    }
#endif
    return outward;
}

void main() {
    int particle = claim_slot() / STRIDE, nth = SOURCE + particle / BROOD;
    uvec4 halves = uvec4(NAME, NUMBER);
    uvec2 name = halves.xz << 16 | halves.yw;
    uint key = gfx_hash(gfx_hash(name.x, name.y + uint(nth)), uint(particle % BROOD));

    float time = FIRST_BIRTH + float(nth) * INTERVAL, scale = BIRTH_SCALE * BURST_SCALE;
    vec4 moved = POSE_CHANGE * (time - POSE_TIME), pose = POSE + moved;
    vec3 u = vec3(gfx_unit(gfx_hash(key, 0u)), gfx_unit(gfx_hash(key, 1u)), gfx_unit(gfx_hash(key, 2u)));
    vec2 heading = unit(radians(pose.z)), outward;
    vec2 place = place_in_shape(u, outward) + OFFSET * vec2(1.0, MIRROR);
    if (SHAPE == VIEW) {
        pose.xy = u.xy * view.zw + into_view(u.xy * view.zw);
        place = vec2(0.0);
    }

    vec2 aim = random(key, 1);
    vec2 way = unit(MIRROR * radians(pose.w + aim.x * DIRECTIONS + (aim.y - 0.5) * SPREAD));
    if (OUTWARD > 0.0 && outward != vec2(0.0)) way = turned(way, direction_of(outward));
    vec2 shares = random(key, 2), distances = pick(DISTANCE, END_DISTANCE, key, 3);
    if (GRAIN > 0) {
        uint band = (name.y + uint(nth / max(GRAIN, 1))) * 0x9e3779b1u >> 27;
        shares.x = (float(int(band)) + shares.x) / 32.0;
    }
    float life = LIFETIME.x + (LIFETIME.y - LIFETIME.x) * shares.x;
    float speed = SPEED.x + (SPEED.y - SPEED.x) * shares.y;
    if (distances.y >= 0.0) speed = (distances.y - distances.x) / max(life, 1e-6);

    motion.xy = turned(place + way * distances.x, heading) * scale;
    motion.zw = turned(way * speed, heading) * scale + POSE_CHANGE.xy * INHERIT_VELOCITY;
    birth = vec4(BLOCK, time, life, float(int(key >> 8)));
    origin = vec4(pose.xy, random(key, 4).x, life);
}
