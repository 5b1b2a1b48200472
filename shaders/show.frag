// Gives an encoded pixel the alpha that a host's framebuffer wants, as present.frag does.

uniform bool blend, opaque;  // Not switches, so that one program also draws the frame's texture.

vec4 effect(vec4 color, vec2 pixel) {
    color = clamp(color, 0.0, 1.0);
    return vec4(color.rgb * (blend || opaque ? color.a : 1.0), opaque ? 1.0 : color.a);
}
