// What every shader knows of the frame. It is included without asking.
// Row 0 of every texture is the top of the picture, so y runs down in pixels, uv and clip space.

uniform float gfx_time;        // Seconds.
uniform vec2 gfx_size;         // Of the frame, in pixels.
uniform vec2 gfx_target_size;  // Of the texture being drawn to, which may be smaller.
uniform float gfx_zoom;        // Pixels per world unit.
uniform vec2 gfx_center;       // The world point in the middle of the frame.
uniform mat2 gfx_to_pixels;    // Turns and scales a world offset into pixels.
uniform mat2 gfx_to_world;     // And back.

const float GFX_PI = 3.14159265359;
const float GFX_TAU = 6.28318530718;

vec2 gfx_pixel(vec2 world) {
    return gfx_to_pixels * (world - gfx_center) + 0.5 * gfx_size;
}

vec2 gfx_world(vec2 pixel) {
    return gfx_to_world * (pixel - 0.5 * gfx_size) + gfx_center;
}

vec4 gfx_clip(vec2 pixel) {
    return vec4(2.0 * pixel / gfx_size - 1.0, 0.0, 1.0);
}

// A frame-sized texture at one pixel, unfiltered. Beyond its edges it is clear.
vec4 gfx_texel(sampler2D image, vec2 pixel) {
    ivec2 texel = ivec2(pixel);
    bool inside = all(lessThan(uvec2(texel), uvec2(textureSize(image, 0))));
    return inside ? texelFetch(image, texel, 0) : vec4(0.0);
}

// A texture of any size that covers the frame, filtered and clamped at the edges.
vec4 gfx_filtered(sampler2D image, vec2 pixel) {
    return textureLod(image, pixel / gfx_size, 0.0);
}
