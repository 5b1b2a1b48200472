// Carries particles into new storage, moves them, and works out what is to be drawn.
//
// The stored motion only ever moves from tick to tick. The rest of the way to the frame's time is
// one more step that is shown but not kept, so the frames leave no mark on the paths.

#include "row.glsl"
#include "forces.glsl"
#include "look.glsl"

#define SOURCE int(row(0).z)      // The span's first slot in the old storage.
#define GROUP int(row(0).w)       // The first slot of its emitter in the new.
#define SETTLED int(row(1).x)     // How many ticks ago the stored motion is of.
#define STEPS int(row(1).y)
#define LOOK int(row(1).z)
#define PULLS int(row(1).w)
#define FRAME row(2)
#define NEW_POINTS int(row(4).x)  // Of a trail, since the last update.
#define NEWEST_POINT row(4).y     // Seconds since that was laid.
#define POINT_INTERVAL row(4).z
#define TRAIL row(4).w
#define FIRST_PARENT int(row(5).x)
#define LITTER int(row(5).y)      // Slots to the offspring of one parent.
#define PARENT_STRIDE int(row(5).z)
#define INHERITED row(5).w

const float DEAD = -1.0;  // A diameter.

uniform sampler2D motions, births, origins;
uniform int tick;          // The last one before the frame's time.
uniform float since_tick;

layout(location = 0) out vec4 motion;
layout(location = 1) out vec4 birth;
layout(location = 2) out vec4 origin;
layout(location = 3) out vec4 place;
layout(location = 4) out vec4 color;
layout(location = 5) out vec4 heading;

float age_at(vec4 born, int ticks_ago) {
    // The ticks wrap at 30 bits.
    int ticks = (tick - int(born.x) * BLOCK_TICKS) << 2 >> 2;
    return float(ticks - ticks_ago) * TICK - born.y;
}

#ifdef PARENT_BIRTHS
uniform sampler2D parent_births, parent_origins, parent_places, parent_headings;

// Offspring wait with a position and velocity relative to their parent's, until it is dead.
void inherit(int slot) {
    int parent = FIRST_PARENT + slot / LITTER * PARENT_STRIDE;
    vec4 born = gfx_fetch(parent_births, parent), lived = gfx_fetch(parent_origins, parent);
    if (birth.x != UNBORN || born.x == UNBORN || age_at(born, 0) + since_tick < lived.w) return;
    birth.xy = vec2(born.x, born.y + lived.w);
    origin.xyz = vec3(gfx_fetch(parent_places, parent).xy, lived.z);
    motion += vec4(origin.xy, gfx_fetch(parent_headings, parent).xy * INHERITED);
}
#endif

void main() {
    int slot = claim_slot();
    // A trail's points are the particle as it was at evenly spaced times. Each moves down the trail
    // as new ones are laid, and a new one is the particle stepped only as far as its time.
    int point = TRAIL > 0.0 ? slot & (TRAIL_SLOTS - 1) : 0, head = SOURCE + slot - point;
    float behind = point > 1 ? NEWEST_POINT + float(point - 2) * POINT_INTERVAL : 0.0;
    birth = gfx_fetch(births, head);
    origin = gfx_fetch(origins, head);
    bool laid = point > NEW_POINTS + 1 && birth.x != UNBORN;
    motion = gfx_fetch(motions, laid ? head + point - NEW_POINTS : head);
#ifdef PARENT_BIRTHS
    inherit(int(row(0).x) + slot - GROUP);
#endif

    uint key = gfx_hash(uint(int(birth.w)));
    Traits traits = traits_of(key, origin.xy);
    float age = max(age_at(birth, 0) + since_tick - behind, 0.0), life = birth.z;
    float death = origin.w, reached = max(age_at(birth, SETTLED), 0.0);
    float until = laid || birth.x == UNBORN ? 0.0 : age;
    vec4 now = motion;
    vec2 carried = vec2(0.0);
    for (int ago = STEPS - 1; ago >= -1; ago--) {
        motion = now;
        origin.w = death;
        float goal = min(min(ago >= 0 ? age_at(birth, ago) : until, until), death);
        if (goal > reached || ago < 0) {
            float h = max(goal - reached, 0.0);
            float share = take_step(now, traits, h, tick - ago, PULLS, carried);
            if (share < 1.0 && reached < death) death = reached + share * h;
            reached += h;
        }
    }
    if (point > 0) motion = now;

    float lived = min(age, death), share = lived / max(life, 1e-9), size = size_at(LOOK, share, key);
    vec4 world = to_world(now + vec4(0.0, 0.0, carried), FRAME);
    color = color_at(LOOK, share, key, origin.z);
    if (point > 0) {
        float left = clamp(1.0 - (behind + age - lived) / TRAIL, 0.0, 1.0);
        color *= left * left;
        size *= 0.25 + 0.5 * left;
    }
    bool shown = birth.x != UNBORN && (age < death || point > 0);
    place = vec4(world.xy, shown ? size : DEAD, style_at(lived, share, key));
    heading = vec4(world.zw, shape_at(lived, world.zw, FRAME.zw, key));
}
