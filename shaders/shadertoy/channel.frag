// Copies a channel's texels. Shadertoy keeps the bottom row first, and gfx the top.

uniform sampler2D image;
uniform bool vflip;

out vec4 texel;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    if (vflip) at.y = textureSize(image, 0).y - 1 - at.y;
    texel = texelFetch(image, at, 0);
}
