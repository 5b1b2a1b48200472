// The bank that a pixel of water mirrors: the nearest dry pixel above it, or with TERRAIN the
// nearest raised one.

uniform sampler2D banks;    // A bit for each pixel. A float holds those of WORD_ROWS rows.
uniform sampler2D heights;  // Red is a pixel's height, green its figure, blue the ground's height.

const int WORD_ROWS = 24;
const float NO_SHORE = 1e9;
const float FACE_TOLERANCE = 0.75;  // In world units, or in pixels where those are larger.

// In world units.
float below_bank(vec2 pixel) {
    ivec2 word = ivec2(pixel) / ivec2(1, WORD_ROWS);
    int bits = int(texelFetch(banks, word, 0).r) & ((1 << int(pixel.y) % WORD_ROWS) - 1);
    while (bits == 0 && word.y > 0) {
        word.y--;
        bits = int(texelFetch(banks, word, 0).r);
    }
    int highest_bit = (floatBitsToInt(float(bits)) >> 23) - 127;
    return bits == 0 ? NO_SHORE : (pixel.y - float(word.y * WORD_ROWS + highest_bit + 1)) / gfx_zoom;
}

// Whether a pixel is on the upright face that rises from the row `foot`, and not on its flat top.
bool on_face(vec2 pixel, float foot) {
    float height = gfx_texel(heights, pixel).b, slack = FACE_TOLERANCE * max(gfx_zoom, 1.0);
    return height > 0.0 && height * gfx_zoom > foot - pixel.y - slack;
}
