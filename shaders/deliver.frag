// Turns an encoded pixel into the very bytes that will be read back, two to a 16-bit channel.

vec4 effect(vec4 color, vec2 pixel) {
#ifdef OPAQUE
    color = vec4(color.rgb * color.a, 1.0);  // Over black.
#endif
#ifdef BGR
    color = color.bgra;
#endif
    ivec4 bytes = ivec4(clamp(color, 0.0, 1.0) * 255.0 + 0.5);
    return vec4(vec2(bytes.rb | bytes.ga << 8) / 65535.0, 0.0, 0.0);
}
