// One triangle that covers the target, so that no pixel lies on a seam.
// Vertices 4 to 6 draw it upside down, for a host's framebuffer.

out vec2 uv;
noperspective out vec2 gfx_uv;  // The same, under a name that no effect uses.
flat out vec4 gfx_target;       // Its size, and the pixels of the frame to one of its texels.

void main() {
    gfx_target = vec4(gfx_target_size, gfx_size / gfx_target_size);
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0;
    gfx_uv = uv;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
    if (gl_VertexID > 3) gl_Position.y = -gl_Position.y;
}
