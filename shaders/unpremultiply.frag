// Gives straight alpha to sRGB numbers that a host's blending has premultiplied. Hosts often
// multiply alpha by itself too, or add light with none, so alpha is at least what the colour needs.

vec4 effect(vec4 color, vec2 pixel) {
    float alpha = max(max(color.r, color.g), max(color.b, color.a));
    return vec4(color.rgb / max(alpha, 1e-6), alpha);
}
