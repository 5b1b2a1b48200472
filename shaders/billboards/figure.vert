// One quad for each figure, upright on the screen. With MIRRORED it is its reflection in water.

#include "figure.glsl"

uniform sampler2D figures;
uniform int first;
#ifdef MIRRORED
uniform sampler2D ground;  // Its blue is the ground's height.
flat out float lift;       // That height at the foot.
#endif

out vec2 texel;         // In the image.
out float rise;         // Above the foot, in world units.
flat out vec4 region;
flat out vec4 maps;     // The corners of the emissive image and the normal map; below 0 for none.
flat out vec4 tint;
flat out vec4 flash;
flat out vec4 axes;     // Where the image's right and down point on the screen.
flat out vec4 body;     // Roof, id, intensity, lit.
flat out vec2 reach;    // In texels: half the sides of the box that a linear filter averages.

// In pixels. It settles which way a pixel goes whose centre is on the line between two texels.
const float TIE_BREAK = 1.0 / 64.0;
const float MOST_REACH = 8.0;

void main() {
    int index = first + gl_InstanceID;
    Figure figure = figure_at(figures, index);
    mat2 turn = figure_turn(figure);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5;
    // Down to half its size, the four nearest texels are enough. From a third on it is a pixel.
    vec2 density = figure.region.zw / (figure.size * gfx_zoom);
    reach = clamp(min(density - 1.5, 0.5 * density), 0.5, MOST_REACH);
#ifdef FILTER_IS_LINEAR
    corner += corner * 2.0 * reach / figure.region.zw;  // The edge fades out in this margin.
    float shift = 0.0;
#else
    float shift = -TIE_BREAK;
#endif
    vec2 offset = turn * (corner * figure.size) + vec2(0.0, 0.5 * figure.size.y - figure.top);
    rise = -offset.y;
#ifdef MIRRORED
    vec2 sole = clamp(gfx_pixel(figure.foot) - vec2(0.0, 0.5), vec2(0.5), gfx_size - 0.5);
    lift = gfx_texel(ground, sole).b;
    offset.y = 2.0 * lift - offset.y;
#endif
    gl_Position = gfx_clip(gfx_pixel(figure.foot) + offset * gfx_zoom + shift);

    texel = figure.region.zw * (0.5 + corner * figure.sense);
    region = figure.region;
    maps = gfx_fetch(figures, FIGURE_TEXELS * index + 3);
    tint = gfx_fetch(figures, FIGURE_TEXELS * index + 4);
    flash = gfx_fetch(figures, FIGURE_TEXELS * index + 5);
    axes = vec4(turn[0] * figure.sense.x, turn[1] * figure.sense.y);
    body = vec4(figure.roof, figure.id, figure.intensity, figure.lit);
}
