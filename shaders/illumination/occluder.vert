// Widens each exposed edge of an occluder into a bar that no ray can step over.

#include "world/edges.glsl"

uniform ivec4 edge_runs;  // The first texel and the number of still edges, then of moving ones.
uniform int layers;
uniform vec2 margin;      // Pixels between the target's corner and the frame's.

const float HALF_WIDTH = 1.0;  // Pixels.

void main() {
    int moving = gl_InstanceID - GFX_EDGE_TEXELS * edge_runs.y;
    int at = moving < 0 ? edge_runs.x + gl_InstanceID : edge_runs.z + moving;
    GfxSolid solid = gfx_solid_of_edge(at);
    vec4 ends = (solid.layers & layers) == 0 || solid.tinted ? vec4(0.0) : gfx_fetch(exposed, at);

    vec2 start = gfx_pixel(ends.xy), end = gfx_pixel(ends.zw);
    vec2 along = HALF_WIDTH * (end - start) / max(distance(start, end), 1e-12);
    vec2 across = (gl_VertexID & 1) == 0 ? vec2(along.y, -along.x) : vec2(-along.y, along.x);
    vec2 pixel = (gl_VertexID < 2 ? start - along : end + along) + across + margin;
    gl_Position = vec4(2.0 * pixel / gfx_target_size - 1.0, 0.0, 1.0);
}
