// Where a cubic's segments lie: they crowd where it turns sharply. layout.py counts them.

uniform vec3 detail;  // The zoom, bulge and sway of a `Detail`.

// In pixels: how far a segment may stray from its chord at a turn too sharp for an arc to fit.
const float HAIRPIN_BULGE = 0.4;

// The sizes of four vectors.
vec4 sizes(vec4 x, vec4 y) {
    return sqrt(x * x + y * y);
}

// Segments to a unit of the parameter, in the four eighths of the cubic that start at `t`.
// `extent` is its share of its path, and the segments to a world unit that its widths need.
vec4 density(mat4x2 cubic, vec4 t, vec2 extent) {
    vec2 a = 3.0 * cubic[1], b = 6.0 * (cubic[2] - cubic[1]);
    vec2 c = 3.0 * (cubic[3] - cubic[2]) - 0.5 * b;
    vec4 u = t + 0.125;
    vec4 early = sizes(a.x + t * (b.x + t * c.x), a.y + t * (b.y + t * c.y));
    vec4 late = sizes(a.x + u * (b.x + u * c.x), a.y + u * (b.y + u * c.y));
    vec4 acceleration = sizes(b.x + (t + u) * c.x, b.y + (t + u) * c.y);
    // A parabola strays from its chord by an eighth of its acceleration, as in Wang's formula.
    vec4 for_a_pixel = sqrt((acceleration + detail.z * extent.x * extent.x) * (detail.x / 8.0));
    // A small hairpin turns sharply all along, so it gets more segments than its bulge needs.
    vec4 finest = max(for_a_pixel * inversesqrt(HAIRPIN_BULGE), min(6.0 * for_a_pixel, 12.0));
    // An arc fits while the velocity changes by less than itself.
    vec4 for_arcs = min(acceleration / (min(early, late) + 1e-20), finest);
    vec4 for_widths = 0.5 * (early + late) * extent.y;
    return max(max(for_a_pixel * inversesqrt(detail.y), for_arcs), max(for_widths, 0.08));
}

// From two shares of a cubic's segments to its parameter.
vec2 spaced(mat4x2 cubic, vec2 shares, vec2 extent) {
    const vec4 EIGHTHS = vec4(0.0, 0.125, 0.25, 0.375);
    vec4 first = density(cubic, EIGHTHS, extent), second = density(cubic, EIGHTHS + 0.5, extent);
    vec2 left = shares * dot(first + second, vec4(1.0)), t = vec2(0.0);
    for (int i = 0; i < 8; i++) {
        float needed = i < 4 ? first[i & 3] : second[i & 3];
        t += clamp(left / needed, 0.0, 1.0);
        left -= needed;
    }
    return 0.125 * t;
}
