// The figures of a `Billboards` as things that cast shadows. One is an upright edge through its
// foot, which turns to face each light and carries its silhouette. A box has four low edges.

#include "billboards/figure.glsl"
#include "ground.glsl"

uniform sampler2D figure_table;
uniform sampler2D atlas;

// Edge 0 to 3 of a box's footprint, from its foot, with the box on its right. 4 to 7 run backward.
vec4 box_edge(Figure figure, int number) {
    int side = number & 3;
    vec2 back = -down() * (figure.top - figure.roof);
    vec2 along = 0.5 * figure.size.x * vec2(-down().y, down().x);
    vec2 a = (side == 0 || side == 3 ? -along : along) + (side >= 2 ? back : vec2(0.0));
    vec2 b = (side < 2 ? along : -along) + (side == 1 || side == 2 ? back : vec2(0.0));
    return number < 4 ? vec4(a, b) : vec4(b, a);
}

// From 0 to 1: whether a lamp at `offset` from the foot is the figure's own, as a lantern that it
// carries or a light in a house is. Games often put a lantern at the middle of the picture.
float holds(Figure figure, vec2 offset) {
    float reach = 0.5 * figure.size.x;
    float across = dot(offset, rightward()), back = -dot(offset, down());
    if (figure.roof >= 0.0) {
        return float(abs(across) < reach && back > 0.0 && back < figure.top - figure.roof);
    }
    if (!figure.turns) return 0.0;
    float behind = back > 0.0 ? clamp(0.5 * figure.top, reach, 2.5 * reach) : reach;
    return 1.0 - smoothstep(1.05, 1.4, length(vec2(across / reach, back / behind)));
}
