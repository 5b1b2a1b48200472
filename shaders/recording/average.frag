// Adds one frame to a running mean, shrunk with a box filter. Both are in linear light.

#include "lib/color.glsl"

uniform sampler2D source;
uniform sampler2D before;  // The mean of the earlier frames.
uniform int factor;        // Source pixels to a side of one of ours.
uniform float share;       // This frame's part of the mean.
out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 sum = vec4(0.0);
    for (int y = 0; y < factor; y++) {
        for (int x = 0; x < factor; x++) {
            // Clipped as it would be shown, or the edge of a very bright shape would stay jagged.
            sum += min(gfx_positive(texelFetch(source, pixel * factor + ivec2(x, y), 0)), 1.0);
        }
    }
    result = sum / float(factor * factor);
    if (share < 1.0) {
        result = mix(texelFetch(before, pixel, 0), result, share);
    }
}
