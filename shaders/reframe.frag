// Lays a picture that is fixed to the screen in the middle of a wider view.

uniform sampler2D image;
uniform float shrink;  // Its texels to a pixel.

const int TAPS = 4;  // Along each side of a pixel.

vec4 effect(vec4 nothing, vec2 pixel) {
    vec2 middle = 0.5 * vec2(textureSize(image, 0));
    vec4 sum = vec4(0.0);
    int taps = shrink > 1.0 ? TAPS : 1;
    for (int i = 0; i < taps * taps; i++) {
        vec2 within = (vec2(i % taps, i / taps) + 0.5) / float(taps) - 0.5;
        sum += gfx_texel(image, floor((pixel + within - 0.5 * gfx_size) * shrink + middle));
    }
    return sum / float(taps * taps);
}
