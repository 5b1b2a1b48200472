// Goes before a file in the gl-transitions format, which sees sRGB colours and has y running up.

#include "lib/color.glsl"

#define texture2D texture

uniform sampler2D to;    // The picture at the end.
uniform float progress;  // [0, 1] From the source to `to`.

float ratio = gfx_size.x / gfx_size.y;

vec4 getFromColor(vec2 uv) {
    return gfx_to_painted(gfx_sample(vec2(uv.x, 1.0 - uv.y) * gfx_size));
}

vec4 getToColor(vec2 uv) {
    return gfx_to_painted(gfx_sample(to, vec2(uv.x, 1.0 - uv.y) * gfx_size));
}
