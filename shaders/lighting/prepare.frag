// Writes the table of `Light`s.

#include "light.glsl"
#include "mount.glsl"

out vec4 texel;

void main() {
    int at = gfx_table_index(gl_FragCoord.xy);
    int index = at / LIGHT_TEXELS, column = at % LIGHT_TEXELS;
    if (index >= light_count) discard;
    Light light = light_of(row_at(index));
#ifdef WALLS
    if (column >= 6 && edge_trees.y > 0) light = mounted(light);
#endif
    texel = vec4[](
        light.place, light.color, light.body, light.spot, light.shade, light.cells, light.wall,
        light.corner)[column];
}
