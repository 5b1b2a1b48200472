// Covers the texels of each solid's edges, unless nothing near it has changed.

#include "changes.glsl"

uniform ivec3 solids;  // How many are still, the texel of the first, and that of the first moving.

flat out ivec3 own;  // The first texel of its edges, the one after the last, and its own.

void main() {
    int moving = gl_InstanceID - solids.x;
    int at = GFX_SOLID_TEXELS * (moving < 0 ? gl_InstanceID : moving) + solids[moving < 0 ? 1 : 2];
    GfxSolid solid = gfx_solid(at);
    own = ivec3(solid.all.first, solid.all.first + GFX_EDGE_TEXELS * solid.all.count, at);

    int width = int(gfx_target_size.x), top = own.x / width, bottom = (own.y - 1) / width;
    ivec2 columns = top == bottom ? own.xy - top * width : ivec2(0, width);
    vec2 texel = vec2(columns[gl_VertexID & 1], gl_VertexID < 2 ? top : bottom + 1);
    vec4 box = solid.circle.xyxy + solid.circle.z * vec4(-1.0, -1.0, 1.0, 1.0);
    bool due = has_changed(with_margin(box));
    gl_Position = vec4(due ? 2.0 * texel / gfx_target_size - 1.0 : vec2(-2.0), 0.0, 1.0);
}
