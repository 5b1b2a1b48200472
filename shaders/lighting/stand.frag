// From a map of heights, the heights and normals that a `Billboards` gives. Its figures come first.
//
// Up an upright face the height grows as fast as the screen is climbed. On a roof it is even.

#include "normal_map.glsl"

uniform sampler2D given;
uniform sampler2D heights;
uniform sampler2D figure_normals;

layout(location = 0) out vec4 height;
layout(location = 1) out vec4 facing;

// In pixels: slopes are measured over more than the steps of enlarged art.
const float SLOPE_OVER = 4.0, RIM_REACH = 2.0;
// An outline leans this far back, so that it catches a light from behind.
const float RIM_LEAN = 0.3;

// In pixels.
float height_at(vec2 pixel) {
    vec4 texel = gfx_texel(given, clamp(pixel, vec2(0.5), gfx_size - 0.5));
    return clamp(texel.r * texel.a, 0.0, 65504.0) * gfx_zoom;
}

// Whether what shows a step away stands well behind this pixel.
float falls_away(float own, vec2 step) {
    return float(height_at(gl_FragCoord.xy + step) + step.y < own - 2.0 * SLOPE_OVER);
}

void main() {
    vec2 pixel = gl_FragCoord.xy, x = vec2(RIM_REACH, 0.0), y = vec2(0.0, SLOPE_OVER);
    float own = height_at(pixel), under = height_at(pixel + y);
    vec2 slopes = vec2(height_at(pixel - y) - own, own - under) / SLOPE_OVER;
    // Of the slopes above and below, one may cross to another surface. The other is 0 or 1.
    vec2 doubts = min(abs(slopes), abs(slopes - 1.0));
    float slope = clamp(doubts.x < doubts.y ? slopes.x : slopes.y, 0.0, 1.0);

    // Right, up and out of the picture.
    vec2 rim = vec2(falls_away(own, x) - falls_away(own, -x), falls_away(own, -x.yx)) * slope;
    vec3 normal = vec3(rim, mix(1.0, -RIM_LEAN, min(length(rim), 1.0)));
#ifdef NORMALS
    normal = mapped_normal(normal, pixel);
#endif
    vec2 tilt = normalize(vec2(1.0 - slope, slope));
    normal.yz = mat2(tilt.x, tilt.y, -tilt.y, tilt.x) * normal.yz;
    normal *= inversesqrt(max(dot(normal, normal), 1e-12));

    height = vec4(own / gfx_zoom, 0.0, 0.0, 1.0) * float(own > 0.0);
    facing = vec4(0.5 + 0.5 * normal, 1.0) * float(own > 0.0);
#ifdef HEIGHTS
    vec4 figure = gfx_texel(heights, pixel), figure_normal = gfx_texel(figure_normals, pixel);
    height = figure.a > 0.0 ? figure : height;
    facing = figure_normal + facing * (1.0 - figure_normal.a);
#endif
    height.b = own / gfx_zoom;  // The ground's, under any figure.
}
