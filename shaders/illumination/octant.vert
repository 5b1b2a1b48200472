// Covers the slots of one octant's rays or cones with each instance.

#include "octant.glsl"

flat out int octant;
out vec2 spot;  // The slot and the row.
#ifdef CONES
uniform sampler2D sky;
flat out vec4 sky_light;
flat out vec4 sky_shape;
#endif

void main() {
    octant = first_octant + gl_InstanceID;
    ivec2 extent = transposed(octant, cells);
#ifdef CONES
    int slots = cone_count(level), band = cells.y;
    sky_light = texelFetch(sky, ivec2(0, 0), 0);
    sky_shape = texelFetch(sky, ivec2(1, 0), 0);
#else
    int slots = ray_count(level), band = ray_band(level);
#endif
    ivec2 corner = ivec2(gl_VertexID & 1, gl_VertexID >> 1);
    corner *= ivec2((extent.x >> level) * slots, extent.y);
    spot = vec2(corner);
#ifdef SUMMED
    // The octants are added up on top of each other, the right way round.
    ivec2 texel = placed(octant, corner, cells);
#else
    ivec2 texel = transposed(octant, corner) + ivec2(0, gl_InstanceID * band);
#endif
    gl_Position = vec4(2.0 * vec2(texel) / gfx_target_size - 1.0, 0.0, 1.0);
}
