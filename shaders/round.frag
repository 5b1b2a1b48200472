// Rounds to what the target holds, because drivers differ. Some cut half floats short, which adds
// up from target to target, and some miss the nearest 8-bit level by a sixteenth.

#include "lib/color.glsl"

const uint DROPPED = 0x1fffu;  // The bits of a float that a half float lacks.

vec4 effect(vec4 color, vec2 pixel) {
#ifdef HALF
    uvec4 bits = floatBitsToUint(clamp(color, -GFX_BRIGHTEST, GFX_BRIGHTEST));
    return uintBitsToFloat((bits + (DROPPED + 1u) / 2u) & ~DROPPED);
#else
    return floor(color * 255.0 + 0.5) / 255.0;
#endif
}
