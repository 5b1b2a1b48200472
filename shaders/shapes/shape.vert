// One quad for each shape: the box on screen round its own box, cut to the frame.

#define SHARED flat out
#include "shape.glsl"

in vec4 box;             // These two are as in grid.py.
in vec4 layout_of_grid;
in vec2 offset;          // How far its points have moved since the grid was built.
in vec2 position;
in float rotation;
in float scale;
in vec4 color;
in float intensity;
in float opacity;
#ifdef GRADIENTS
in vec4 extent;          // The box round its curves.
in vec4 ends;            // These two are as in fill.py.
in vec3 kind;
#endif

uniform float reach;   // How far from its centre a pixel looks, in pixels.
uniform float margin;  // How far beyond itself a cell lists edges, in local units.

const float BRIGHTEST = 32768.0;  // Half of what a half float holds, so that blending has room.

#ifdef GRADIENTS
void place_gradient() {
    bool relative = kind.z > 0.0;
    vec2 size = relative ? max(extent.zw - extent.xy, 1e-12) : vec2(1.0);
    vec2 origin = (relative ? extent.xy : -offset) + ends.xy * size, way = ends.zw - ends.xy;
    float squared = max(dot(way, way), 1e-12);
    vec2 rate = kind.y > 0.0 ? vec2(inversesqrt(squared)) : way / squared;
    gradient_axes = vec4(origin, rate / size);
    gradient_kind = kind.xy;
}
#endif

void main() {
    float angle = radians(mod(rotation, 360.0)), size = max(scale, 1e-12), zoom = size * gfx_zoom;
    vec2 x_axis = angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
    mat2 to_world = size * mat2(x_axis, -x_axis.y, x_axis.x), to_pixels = gfx_to_pixels * to_world;
    vec2 middle = 0.5 * (box.xy + box.zw), half_size = 0.5 * (box.zw - box.xy);
    vec2 center = gfx_to_pixels * (position - gfx_center + to_world * (middle + offset));
    center += 0.5 * gfx_size;
    anchor = vec4(center, middle);
    mat2 back = transpose(to_pixels / zoom) / zoom;
    to_local = vec4(back[0], back[1]);

    // A shape far smaller than the largest has pixels too wide for its cells, and gets all edges.
    bool fits = reach <= 1.001 * margin * zoom;
    grid = fits ? ivec3(layout_of_grid.xyz) : ivec3(1, 1, layout_of_grid.w);
    grid_box = vec4(box.xy, vec2(grid.xy) / max(box.zw - box.xy, 1e-20));
    vec2 side = back[0] * zoom;
    if (abs(side.y) > abs(side.x)) side = vec2(side.y, -side.x);
    footprint = vec3(zoom, side.x < 0.0 ? -side : side);
    tint = min(color * opacity * vec4(vec3(intensity), 1.0), BRIGHTEST);
#ifdef GRADIENTS
    place_gradient();
#endif

    vec2 spread = abs(to_pixels[0]) * half_size.x + abs(to_pixels[1]) * half_size.y;
    spread += fits ? 0.0 : reach;
    vec2 corner = center + spread * (2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0);
    gl_Position = gfx_clip(scale * tint.a > 0.0 ? clamp(corner, vec2(0.0), gfx_size) : vec2(-1.0));
}
