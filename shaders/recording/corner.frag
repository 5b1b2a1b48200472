// Shows a small image pixel for pixel in the top left corner of the frame.

uniform sampler2D image;

vec4 effect(vec4 nothing, vec2 pixel) {
    return texelFetch(image, min(ivec2(pixel), textureSize(image, 0) - 1), 0);
}
