// A mesh's noise, at a point of its own space.

#include "noise/field.glsl"

uniform ivec3 origin_cell;  // Where the mesh's origin is in the lattice.
uniform vec3 origin_offset;
uniform float cell_width;
uniform float displacement;
uniform mat4 model;

// `pixel` is the width of a pixel there.
float solid_noise(vec3 point, float pixel) {
    return field(origin_cell, origin_offset + to_lattice * point, pixel / cell_width);
}
