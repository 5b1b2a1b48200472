// The end of a fused shader. GFX_STAGES names the `effect` of each stage, in order.

// Mesa misplaces `noperspective` values where clipping rounds. This triangle is cut at exact halves.
noperspective in vec2 gfx_uv;
flat in vec4 gfx_target;
out vec4 gfx_color;

#define GFX_STAGE(effect) gfx_color = effect(gfx_color, pixel);

void main() {
    // Not gl_FragCoord, for which a software driver gathers a uniform.
    vec2 pixel = (floor(gfx_uv * gfx_target.xy) + 0.5) * gfx_target.zw;
    gfx_color = vec4(0.0);
    GFX_STAGES
}
