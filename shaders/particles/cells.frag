// Copies a flipbook's frames into cells whose sides are powers of two, so that no texel of a mipmap
// straddles two of them. A frame's last row and column fill the rest of its cell.

uniform sampler2D image;
uniform vec2 frames;

out vec4 result;

void main() {
    ivec2 size = textureSize(image, 0), grid = ivec2(frames), cell = ivec2(gfx_target_size) / grid;
    ivec2 frame = ivec2(gl_FragCoord.xy) / cell, texel = ivec2(gl_FragCoord.xy) - frame * cell;
    // Where the frames do not divide the image evenly, a texel that two of them share is left out.
    ivec2 first = (frame * size + grid - 1) / grid, last = (frame + 1) * size / grid - 1;
    result = texelFetch(image, max(min(first + texel, last), 0), 0);
}
