// Goes after a file in the gl-transitions format. Its two ends are always the pictures themselves.

vec4 effect(vec4 gfx_from, vec2 gfx_at) {
    if (progress <= 0.0) return gfx_from;
    if (progress >= 1.0) return gfx_texel(to, gfx_at);
    vec4 gfx_mixed = gfx_finite(transition(vec2(gfx_at.x, gfx_size.y - gfx_at.y) / gfx_size));
    return gfx_from_painted(vec4(gfx_mixed.rgb, min(gfx_mixed.a, 1.0)));
}
