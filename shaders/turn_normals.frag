// Turns the normals of an image that lies in the world as the camera has turned the image.

vec4 effect(vec4 color, vec2 pixel) {
    vec2 right = gfx_to_pixels[0] / gfx_zoom;
#ifndef GREEN_IS_DOWN
    right.y = -right.y;
#endif
    return vec4(0.5 + mat2(right, -right.y, right.x) * (color.xy - 0.5), color.zw);
}
