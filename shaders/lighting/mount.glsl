// Finds the walls that a light hangs on. The part of its source that lies in them gives no light,
// and the rest makes up for it. Otherwise a wall torch would be twice as bright straight ahead.

#include "world/edges.glsl"
#include "light.glsl"

// The cosine of the angle within which two edges belong to one wall.
const float ALIGNED = 0.7;
// In source radii: how far a wall may bend, and how far it must run to both sides to start to
// count and to count fully. Anything shorter is an obstacle, and hides the source as usual.
const float BEND = 0.25, SHORT = 0.5, LONG = 1.0;
const float SEARCHED = 1.25;  // Edges further from the light than this do not count.

// The two ends of an edge in the axes of a normal: along the wall, and out of it.
vec4 in_axes_of(vec2 normal, vec4 ends) {
    vec2 along = vec2(-normal.y, normal.x);
    return vec4(along * mat2(ends), normal * mat2(ends));
}

// How far an edge takes a wall on, to either side of the light. One that makes a corner with it
// takes it on as well.
vec2 extent_of(vec4 ends, vec2 normal, vec3 wall, float size) {
    vec4 own = in_axes_of(wall.xy, ends) + vec4(0.0, 0.0, wall.zz);
    vec2 within = clamp(own.xy, -LONG * size, LONG * size);
    if (dot(normal, wall.xy) > ALIGNED) {
        float run = own.x == own.y ? 1.0 : own.y - own.x;
        float middle = (0.5 * (within.x + within.y) - own.x) / run;
        vec4 parts = vec4(min(within, 0.0), max(within, 0.0));
        return abs(mix(own.z, own.w, middle)) < BEND * size ? abs(parts.xz - parts.yw) : vec2(0.0);
    }
    vec2 out_front = clamp(own.zw, 0.0, LONG * size);
    float side = float(own.x + own.y > 0.0);
    float faces_light = float(dot(ends.xy, normal) <= 0.0);
    return faces_light * abs(out_front.x - out_front.y) * vec2(1.0 - side, side);
}

// The nearest wall that is not aligned with `other`: its normal, its distance, and how much it
// counts. The first walk finds the nearest edge, and the second measures the wall that it is in.
vec4 nearest_wall(Light light, vec2 other) {
    float size = size_of(light), nearest = size;
    vec3 wall = vec3(0.0);
    vec2 extent = vec2(0.0);
    vec4 box = light.place.xyxy + 1.01 * SEARCHED * size * vec4(-1.0, -1.0, 1.0, 1.0);
    for (int turn = 0; turn < (nearest < size ? 2 : 1); turn++) {
        GfxWalk walk = gfx_walk();
        GfxLeaf leaf;
        while (gfx_next_leaf(walk, box, leaf)) {
            GfxSolid solid = gfx_solid(leaf.solid);
            bool blocks = (solid.layers & int(light.shade.z)) != 0 && !solid.tinted
                && solid.height >= light.body.w;
            for (int i = 0; i < (blocks ? GFX_EDGE_TEXELS * leaf.count : 0); i++) {
                vec4 ends = gfx_fetch(exposed, leaf.first + i) - light.place.xyxy;
                vec2 normal = gfx_outward(ends);
                if (!solid.closed && dot(ends.xy, normal) > 0.0) normal = -normal;
                vec4 own = in_axes_of(normal, ends);
                float gap = length(vec2(own.z, clamp(0.0, min(own.x, own.y), max(own.x, own.y))));
                gap += 1e-3 * size * dot(normal, vec2(0.6, 0.8));  // So that order breaks no tie.
                bool is_new = own.x != own.y && dot(normal, other) < ALIGNED;
                if (turn == 1) {
                    if (gap < SEARCHED * size) extent += extent_of(ends, normal, wall, size);
                } else if (gap < nearest && own.z <= 0.0 && is_new) {
                    nearest = gap;
                    wall = vec3(normal, -own.z);
                }
            }
        }
    }
    return vec4(wall, smoothstep(SHORT, LONG, min(extent.x, extent.y) / size));
}

Light mounted(Light light) {
    bool disc = size_of(light) > 0.0 && light.body.z == 0.0 && !is_sun(light);
    if (disc && light.shade.x > 0.0 && light.place.z > 0.0) {
        light.wall = nearest_wall(light, vec2(0.0));
        if (light.wall.xy != vec2(0.0)) light.corner = nearest_wall(light, light.wall.xy);
    }
    return light;
}
