// Weather among walls. It appears anywhere in the view, so it must be kept to the places that it
// could have come to from outside.

// The axis that it mostly moves along.
int axis_of(vec2 velocity) {
    return int(abs(velocity.y) >= abs(velocity.x));
}

// What the ground stops never comes round to the top again, which would leave the top empty. So
// births are spread as far upwind as a life reaches. This is how long one takes to get to the view.
float seconds_outside(uint key, vec2 velocity, float life) {
    float speed = abs(velocity[axis_of(velocity)]), depth = view.zw[axis_of(velocity)];
    return max(random(key, 20).x * (depth + speed * life) - depth, 0.0) / max(speed, 1e-9);
}

bool is_in_solid(vec2 point) {
    GfxWalk walk = gfx_walk();
    GfxLeaf leaf;
    int winding = 0;
    while (gfx_next_leaf(walk, vec4(-GFX_ENDLESS, point.y, point), leaf)) {
        GfxSolid solid = gfx_solid(leaf.solid);
        for (int i = 0; i < (solid.closed ? leaf.count : 0); i++) {
            winding += gfx_winding(gfx_posed(gfx_edge(leaf, i), solid.pose), point);
        }
    }
    return winding != 0;
}

// Brings a particle from the view's edge toward its place, as far as the first wall. It stays at the
// edge if it is `arriving`, or if that is in a solid, as above a cave. Then this returns false.
bool bring_in(vec2 base, inout vec2 place, vec2 velocity, bool arriving) {
    vec2 way = direction_of(velocity);
    vec2 inside = 0.5 * view.zw + sign(way) * (base + place - view.xy);
    vec2 start = place - way * (inside[axis_of(way)] / max(abs(way[axis_of(way)]), 0.5));
    bool is_open = !is_in_solid(base + start);
    place = is_open && !arriving ? sweep(base, start, place, vec2(1.0)).place : start;
    return is_open;
}
