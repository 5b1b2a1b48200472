// Collisions. A step's whole path is tested against the walls near it, as each wall sees that path,
// so no speed of either carries a particle through one. Points count from `base`, in the world.

#include "world/edges.glsl"

uniform float wall_pace;  // One over the seconds that the solids took to move from their poses before.

const int MOST_BOUNCES = 4;        // In one step. A particle that is wedged then goes with the wall.
const float LONGEST_MOVE = 256.0;  // A solid that goes further at once has jumped, and sweeps nothing.

// How far a point goes as it rides on a solid, from one share of the solid's move to another.
vec2 ride(GfxSolid solid, vec2 base, vec2 point, float from, float to) {
    vec2 shift = solid.pose.xy - solid.before.xy;
    if (solid.pose == solid.before || from == to || length(shift) > LONGEST_MOVE) return vec2(0.0);
    vec2 first = direction_of(mix(solid.before.zw, solid.pose.zw, from));
    vec2 last = direction_of(mix(solid.before.zw, solid.pose.zw, to));
    vec2 turn = solid.pose.zw == solid.before.zw ? vec2(1.0, 0.0) : turned(last, first * vec2(1.0, -1.0));
    vec2 arm = base - solid.pose.xy + shift * (1.0 - from) + point;
    return shift * (to - from) + turned(arm, turn - vec2(1.0, 0.0));
}

struct Hit {
    float free;  // The share of the path before it, or 1.
    vec2 place, normal;
    vec2 velocity;  // Of the wall there.
    vec2 onward;    // How far the wall goes there in the rest of the step.
};

// The first wall on a path, while the solids go through the shares `during` of their move. A
// particle stops a skin short of a wall, which is far more than rounding can then lose.
Hit sweep(vec2 base, vec2 start, vec2 end, vec2 during) {
    float skin = max(0.01, 1e-6 * max(abs(base.x + start.x), abs(base.y + start.y)));
    vec4 box = base.xyxy + vec4(min(start, end) - 2.0 * skin, max(start, end) + 2.0 * skin);
    Hit hit = Hit(1.0, end, vec2(0.0), vec2(0.0), vec2(0.0));
    GfxWalk walk = gfx_walk();
    GfxLeaf leaf;
    while (gfx_next_leaf(walk, box, leaf)) {
        GfxSolid solid = gfx_solid(leaf.solid);
        vec2 from = start + ride(solid, base, start, during.x, 1.0);
        vec2 path = end + ride(solid, base, end, during.y, 1.0) - from;
        bool found = false;
        for (int i = 0; i < leaf.count; i++) {
            vec4 ends = gfx_posed(gfx_edge(leaf, i), solid.pose) - base.xyxy;
            vec2 outside = gfx_outward(ends), run = vec2(-outside.y, outside.x);
            if (!solid.closed && dot(path, outside) > 0.0) outside = -outside;
            float height = dot(from - ends.xy, outside), fall = -dot(path, outside);
            // One that is born right on a solid's face counts as outside it.
            if (height <= (solid.closed ? -skin : 0.0) || fall <= 0.0) continue;
            if (height - fall >= 0.5 * skin) continue;
            vec2 shares = clamp(vec2(height - skin, height) / fall, 0.0, 1.0);
            vec2 along = dot(from - ends.xy, run) + dot(path, run) * shares;
            float beyond = max(-max(along.x, along.y), min(along.x, along.y) - distance(ends.xy, ends.zw));
            // The order of the edges is not fixed, so a tie goes by their direction.
            bool wins = dot(outside - hit.normal, vec2(0.31, -1.0)) > 0.0 && hit.free < 1.0;
            if (beyond <= 0.4 * skin && (shares.x < hit.free || (shares.x == hit.free && wins))) {
                hit = Hit(shares.x, from + path * shares.x, outside, vec2(0.0), vec2(0.0));
                found = true;
            }
        }
        if (found) {
            float then = mix(during.x, during.y, hit.free);
            if (during.x < during.y) hit.velocity = -ride(solid, base, hit.place, 1.0, 0.0) * wall_pace;
            hit.place += ride(solid, base, hit.place, 1.0, then);
            hit.onward = ride(solid, base, hit.place, then, during.y);
        }
    }
    return hit;
}

// `kept` is the share that goes on along the wall, and the share that comes back off it. `own` is
// the wall's part in `v`, which is a velocity or a path.
vec2 rebound(vec2 v, vec2 own, vec2 normal, vec2 kept) {
    float away = dot(v - own, normal);
    return own + (v - own - away * normal) * kept.x + normal * max(away, -away * kept.y);
}

// Bounces a step of `h` seconds from `before` to `after`, each a position and a velocity. Returns
// the share of the step at which the particle died, or 1.
float collide(vec2 base, vec4 before, inout vec4 after, float h, vec2 during, vec2 kept, bool dies) {
    vec2 end = after.xy, gain = after.zw - before.zw, onward = vec2(0.0);
    vec4 now = before;
    for (int i = 0; i < MOST_BOUNCES; i++) {
        Hit hit = sweep(base, now.xy, end, during);
        if (hit.free == 1.0 && i == 0) return 1.0;
        vec2 rest = (end - now.xy) * (1.0 - hit.free);
        now = vec4(hit.place, now.zw + gain * hit.free);
        if (hit.free == 1.0 || dies) {
            after = now;
            return hit.free;
        }
        during.x = mix(during.x, during.y, hit.free);
        h *= 1.0 - hit.free;
        gain *= 1.0 - hit.free;
        onward = hit.onward;
        // A wall that is moved by hand keeps the frames' time and not the ticks'. It pushes as far as
        // it goes, but drags only for as long as the step lasts.
        vec2 own = hit.velocity * h + hit.normal * dot(onward - hit.velocity * h, hit.normal);
        end = now.xy + rebound(rest, own, hit.normal, kept);
        now.zw = rebound(now.zw, hit.velocity, hit.normal, kept);
        // The wall holds up one that is too slow to leave it.
        gain -= hit.normal * min(dot(now.zw + gain - hit.velocity, hit.normal), 0.0);
    }
    after = now + vec4(onward, 0.0, 0.0);
    return 1.0;
}
