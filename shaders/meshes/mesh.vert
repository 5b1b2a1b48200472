// Pushes each vertex of a mesh out or in by the noise there.

#include "solid.glsl"

uniform float size;
uniform float least_pixel;
uniform mat4 to_clip;
uniform vec3 eye;

in vec3 points;
in vec3 normals;
in vec3 outward;

out vec3 rest;  // Before displacement, in the mesh's own space, as is `rest_normal`.
out vec3 rest_normal;
out vec3 to_eye;

void main() {
    rest = points * size;
    rest_normal = normals;
    vec4 moved = vec4(rest + outward * displacement * (solid_noise(rest, least_pixel) - 0.5), 1.0);
    to_eye = eye - (model * moved).xyz;
    gl_Position = to_clip * moved;
}
