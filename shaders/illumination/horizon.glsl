// The horizon is a texture of the light that enters the margin from outside. Its x is the way that
// a ray leaves, and its y the place, which runs clockwise round the margin's edge from the top left.

// Where a place is, from (-1, -1) to (1, 1).
vec2 edge_at(float place) {
    float along = 4.0 * place;
    return 2.0 * clamp(1.5 - abs(along - vec2(1.5, 2.5)), 0.0, 1.0) - 1.0;
}

// The place at which a ray leaves, with the same coordinates.
float exit_of(vec2 start, vec2 heading) {
    vec2 ways = (1.0 - start * sign(heading)) / max(abs(heading), 1e-9);
    vec2 end = start + heading * min(ways.x, ways.y);
    float along = ways.y < ways.x ? (heading.y < 0.0 ? 1.0 + end.x : 5.0 - end.x)
                                  : (heading.x > 0.0 ? 3.0 + end.y : 7.0 - end.y);
    return along / 8.0;
}
