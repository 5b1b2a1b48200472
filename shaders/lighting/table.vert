// Covers the first texels of a table, and perhaps the rest of their last row.

uniform int texels;

void main() {
    int width = int(gfx_target_size.x);
    vec2 covered = vec2(min(texels, width), (texels + width - 1) / width) / gfx_target_size;
    gl_Position = vec4(2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) * covered - 1.0, 0.0, 1.0);
}
