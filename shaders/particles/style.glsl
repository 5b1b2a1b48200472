// How a particle is blended and drawn, packed into one float as a whole number of 24 bits.

struct Style {
    float cover;      // 0 adds to what is under it, and 1 hides that.
    bool multiplies;
    float share;      // A disc's softness, or how much of a flipbook has played.
};

float pack_style(Style style) {
    float blend = style.multiplies ? 255.0 : round(style.cover * 254.0);
    return blend * 65536.0 + min(floor(style.share * 65536.0), 65535.0);
}

Style unpack_style(float number) {
    int bits = int(number), blend = bits >> 16;
    return Style(float(blend) / 254.0, blend == 255, (float(bits & 65535) + 0.5) / 65536.0);
}

// Three shares from 0 to 1 in one float.
float pack_shares(vec3 shares) {
    return dot(round(shares * 255.0), vec3(65536.0, 256.0, 1.0));
}

vec3 unpack_shares(float number) {
    return vec3(ivec3(int(number)) >> ivec3(16, 8, 0) & 255) / 255.0;
}

float brightness_of(vec3 color) {
    return max(max(color.r, color.g), color.b);
}
