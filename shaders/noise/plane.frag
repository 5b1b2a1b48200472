// Noise over the view. A pixel's place within its cell is worked out in fixed point, so that it
// depends only on where the pixel is in the world: neighbouring views agree to the last bit.

#include "field.glsl"

const int CELL = 1 << 30;  // In fixed point. A step of two cells overflows, but has faded by then.

uniform ivec3 first_cell;  // Of the top left pixel,
uniform ivec3 start;       // and where in that cell it is.
uniform ivec3 step_x;      // To the next pixel across,
uniform ivec3 step_y;      // and down.
// What the steps leave over, in cells. It adds up from the world's pixel (0, 0).
uniform vec3 leftover_x;
uniform vec3 leftover_y;
uniform vec2 first_pixel;
uniform float pixel_cells;

vec4 effect(vec4 nothing, vec2 pixel) {
    ivec2 at = ivec2(pixel);
    uvec3 wrapped = uvec3(start) + uint(at.x) * uvec3(step_x) + uint(at.y) * uvec3(step_y);
    ivec3 within = ivec3(wrapped) & (CELL - 1);
    // Floats are good enough to count the whole cells.
    vec3 passed = vec3(start - within) + mat2x3(vec3(step_x), vec3(step_y)) * vec2(at);
    ivec3 cell = first_cell + ivec3(roundEven(passed / float(CELL)));
    vec3 leftover = mat2x3(leftover_x, leftover_y) * (first_pixel + pixel);
    vec3 offset = vec3(within >> 6) / float(CELL >> 6) + leftover;
    return vec4(vec3(field(cell, offset, pixel_cells)), 1.0);
}
