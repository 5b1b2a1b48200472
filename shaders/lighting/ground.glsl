// Where each texel of the light map is in the world.

#include "view.glsl"

const int TILE = 16;  // Texels, as in light_map.py.

uniform sampler2D heights;  // Red is the height, and green tells figures apart.
uniform sampler2D points;   // x, y and height, for a map of probes instead of pixels.

// Far from the world's origin, a pixel's place is exact only as a small step from a base.
struct Spot {
    vec2 base;
    vec2 step;
    float height;
    float figure;
};

Spot spot_at(vec2 texel) {
#ifdef POINTS
    vec4 point = texelFetch(points, ivec2(texel), 0);
    return Spot(point.xy, vec2(0.0), point.z, 0.0);
#else
    Spot spot = Spot(view.middle.zw, mat2(view.axes) * (texel - view.middle.xy), 0.0, 0.0);
#ifdef HEIGHTS
    vec2 standing = gfx_texel(heights, texel * texel_size).rg;
    spot = Spot(spot.base, spot.step + standing.r * down(), max(standing.r, 0.0), standing.g);
#endif
    return spot;
#endif
}
