// For software drivers, which blend floats quickly but run both sides of every branch. Each light
// is a polygon of its own or, with shadows, a square for each of its cells. Those are drawn in
// groups by how many casters they have, so that a pixel runs no code that its cell does not need.

#include "cells.glsl"

uniform int sides;  // 1 for lights that are small enough to be points.

flat out vec4 light_place, light_color, light_body, light_spot, light_shade;
flat out vec4 light_wall, light_corner;
flat out vec4 view_axes, view_middle, view_sizes;
flat out uvec4 light_cell;  // Its index, its two counts, and how many cells there are.
#ifdef GROUP_IS_FEW
flat out vec4 first_ends, second_ends, third_ends;  // Of the cell's casters.
#else
flat out vec4 light_disc;  // Its middle in texels, and the size of a texel in radii.
#endif

// The groups are drawn by several programs, and must meet without cracks.
invariant gl_Position;

bool is_in_group(uvec2 listed, bool mounted) {
#ifdef SPLITS
    const uint FEW = 0u, SOME = 16u;
#else
    const uint SOME = 12u;
    uint FEW = mounted ? 0u : 3u;  // So that the pixels of that group need not know of walls.
#endif
    uint count = listed.x == DARK ? 0u : unpacked_walk(listed.y).tree < GFX_TREES ? ~0u : listed.x;
#if defined(GROUP_IS_NONE)
    return count == 0u;
#elif defined(GROUP_IS_FEW)
    return count > 0u && count <= FEW;
#elif defined(GROUP_IS_SOME)
    return count > FEW && count <= SOME;
#else
    return count > SOME;
#endif
}

void main() {
    view = read_view();
    int corners = max(3 * (sides - 2), 1);
    int index = gl_VertexID / corners, own = gl_VertexID % corners;
    int turn = own % 3 == 0 ? 0 : own / 3 + own % 3;
#ifdef GROUP
    uvec4 counted = gfx_fetch(counts, index);
    Light light = prepared_light(int(counted.z));
    light_cell = uvec4(index, counted.xy, cell_count);
    if (light_cell.y == DARK) light.color *= 1.0 - light.shade.x;
    vec2 corner = cell_place(light, index) + vec2(turn == 1 || turn == 2, turn >= 2);
    vec2 offset = first_corner(light) - gfx_center + corner * cell_side();
    vec2 pixel = gfx_to_pixels * offset + 0.5 * gfx_size;
    bool mounted = light.wall.w + light.corner.w > 0.0;
    bool shown = is_in_group(light_cell.yz, mounted) && light.color != vec4(0.0);
#ifdef GROUP_IS_FEW
    if (shown) {
        int last = int(light_cell.y) - 1;
        first_ends = ends_of(caster_at(index, 0));
        second_ends = ends_of(caster_at(index, min(1, last)));
        third_ends = ends_of(caster_at(index, last));
    }
#endif
#else
    Light light = light_of(row_at(index));
    light_cell = uvec4(0u);
    float wedge = GFX_PI / float(sides), angle = wedge * float(2 * turn + 1);
    vec2 corner = vec2(cos(angle), sin(angle)) / cos(wedge);
    // The rasteriser is exact only near the view, so a far larger light is drawn round that.
    float reach = gfx_zoom * light.place.z, frame = length(gfx_size);
    vec2 pixel = gfx_pixel(light.place.xy) + reach * corner;
    if (reach > 4.0 * frame) pixel = 0.5 * gfx_size + frame * corner;
    if (sides == 1) {
        // A point whose middle is outside the target is dropped whole, so it is moved inside.
        pixel = clamp(gfx_pixel(light.place.xy), 0.5 * texel_size, gfx_size - 0.5 * texel_size);
    }
    gl_PointSize = clamp(ceil(2.0 * reach / min(texel_size.x, texel_size.y)), 1.0, 64.0);
    bool shown = reach > 0.0;
#endif
    gl_Position = shown ? gfx_clip(pixel) : vec4(-2.0, -2.0, 0.0, 1.0);
#ifndef GROUP_IS_FEW
    vec2 per_texel = texel_size / max(gfx_zoom * light.place.z, 1e-6);
    light_disc = vec4(gfx_pixel(light.place.xy) / texel_size, per_texel);
#endif
    view_axes = view.axes;
    view_middle = view.middle;
    view_sizes = view.sizes;
    light_place = light.place;
    light_color = light.color;
    light_body = light.body;
    light_spot = light.spot;
    light_shade = light.shade;
    light_wall = light.wall;
    light_corner = light.corner;
}
