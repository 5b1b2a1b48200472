// Stretches a texture of any size over the frame.

uniform sampler2D image;

vec4 effect(vec4 nothing, vec2 pixel) {
    return gfx_filtered(image, pixel);
}
