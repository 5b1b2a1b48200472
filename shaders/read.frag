// Starts a run of stages from a picture that is already drawn.

#include "lib/color.glsl"

uniform sampler2D image;

vec4 effect(vec4 nothing, vec2 pixel) {
    vec4 color = texelFetch(image, ivec2(pixel), 0);
#ifdef OPAQUE
    color.a = 1.0;  // Told so, the compiler drops all that the later stages do with alpha.
#endif
#ifdef HALF
    color = gfx_finite(color) - gfx_finite(-color);  // Blending overflows half floats on a GPU.
#endif
    return color;
}
