// Marks the pixels at which water ends, so that a column can be searched a word at a time.

#include "banks.glsl"

uniform sampler2D mask;

out vec4 bits;

void main() {
    int word = 0;
    for (int row = 0; row < WORD_ROWS; row++) {
        vec2 pixel = vec2(gl_FragCoord.x, float(int(gl_FragCoord.y) * WORD_ROWS + row) + 0.5);
#ifdef TERRAIN
        word |= int(gfx_texel(heights, pixel).b > 0.0) << row;
#else
        word |= int(gfx_texel(mask, pixel).a <= 0.0) << row;
#endif
    }
    bits = vec4(word);
}
