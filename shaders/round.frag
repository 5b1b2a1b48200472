// Rounds to what the target holds, because drivers differ. Some cut half floats short, which adds
// up from target to target, and some miss the nearest 8-bit level by a sixteenth.

#include "lib/color.glsl"

vec4 effect(vec4 color, vec2 pixel) {
#ifdef HALF
    return gfx_to_half(color);
#else
    return floor(color * 255.0 + 0.5) / 255.0;
#endif
}
