// Turns an encoded pixel into the very bytes that will be read back, two to a 16-bit channel.

uniform bool bgr, opaque;  // Not switches, so that one program serves every kind of Surface.

vec4 effect(vec4 color, vec2 pixel) {
    color = opaque ? vec4(color.rgb * color.a, 1.0) : color;
    color = bgr ? color.bgra : color;
    ivec4 bytes = ivec4(clamp(color, 0.0, 1.0) * 255.0 + 0.5);
    return vec4(vec2(bytes.rb | bytes.ga << 8) / 65535.0, 0.0, 0.0);
}
