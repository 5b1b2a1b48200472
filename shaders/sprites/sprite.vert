// One quad for each sprite: placed, turned, and mapped onto its region of the atlas.

#include "lib/table.glsl"

in vec2 position;
in vec2 size;
in float scale;
in float rotation;
in float frame;
in float flip_x;
in float flip_y;
in vec4 color;
in float opacity;

uniform sampler2D regions;  // x, y, width and height of each frame, in texels.
uniform vec2 anchor;
uniform float intensity;
uniform bool atlas;         // Whether a frame is only a part of the image.
uniform bool in_step;       // Whether all the sprites turn alike, and so may abut.

out vec2 texel;
out vec4 edges;          // Distances to the four sides, in pixels.
flat out vec4 bounds;    // The texels that can be read without touching the next frame.
flat out float level;
flat out float tile;     // 1 if its edges must meet its neighbours' without a seam.
flat out vec4 tint;
flat out vec4 axes;      // Where the image's right and down point on the screen.

// In pixels. It settles which way a pixel goes whose centre is on the line between two texels.
const float TIE_BREAK = 1.0 / 64.0;

void main() {
    vec4 region = gfx_fetch(regions, int(frame));
#ifdef SIZE
    vec2 extent = max(size * scale * gfx_zoom, 1e-6);
#else
    vec2 extent = max(region.zw * scale * gfx_zoom, 1e-6);
#endif
    float angle = radians(mod(rotation, 360.0));
    mat2 turn = gfx_to_pixels / gfx_zoom * mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    // A world whose y runs up is drawn mirrored, but its pictures stay upright.
    vec2 sense = mix(vec2(1.0), vec2(-1.0), notEqual(vec2(flip_x, flip_y), vec2(0.0)));
    sense.y *= sign(determinant(gfx_to_pixels));

#ifdef FILTER_IS_NEAREST
    float fringe = 0.0, shift = -TIE_BREAK;
    level = 0.0;
#else
    // Only slanted edges are smoothed: level ones must meet the next tile's without a seam.
    float fringe = abs(turn[0].x * turn[0].y) > 1e-4 ? 1.0 : 0.0, shift = 0.0;
    vec2 density = region.zw / extent;
    // In an atlas, a whole texel of the mipmap must fit in the frame, wherever that lies.
    float coarsest = atlas ? exp2(floor(log2(min(region.z, region.w))) - 1.0) : min(region.z, region.w);
    level = max(log2(min(max(density.x, density.y), coarsest)) - 1e-3, 0.0);
#endif
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    corner += (2.0 * corner - 1.0) * fringe / extent;
    gl_Position = gfx_clip(gfx_pixel(position) + turn * ((corner - anchor) * extent) + shift);

    texel = region.xy + region.zw * (0.5 + (corner - 0.5) * sense);
    edges = vec4(corner, 1.0 - corner) * extent.xyxy + (fringe > 0.0 ? 0.0 : 1.0);
    float side = exp2(ceil(level));  // Of a texel of the coarser mipmap that is read.
    bounds = vec4(region.xy, region.xy + region.zw);
    if (atlas && level > 0.0) bounds = vec4(ceil(bounds.xy / side), floor(bounds.zw / side)) * side;
    bounds += 0.5 * min(vec2(side), region.zw).xyxy * vec4(1.0, 1.0, -1.0, -1.0);
    bounds.zw = max(bounds.xy, bounds.zw);
    tile = float(fringe > 0.0 && (in_step || mod(rotation, 90.0) == 0.0));
    tint = vec4(color.rgb * intensity, color.a) * opacity;
    axes = vec4(turn[0] * sense.x, turn[1] * sense.y);
}
