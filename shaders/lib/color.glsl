// Conversions of colour. The sRGB curve is that of IEC 61966-2-1.

vec3 gfx_srgb_to_linear(vec3 c) {
    vec3 curved = pow(max((c + 0.055) / 1.055, 1e-4), vec3(2.4));
    return mix(curved, c / 12.92, lessThanEqual(c, vec3(0.04045)));
}

vec3 gfx_linear_to_srgb(vec3 c) {
    vec3 curved = 1.055 * pow(max(c, 1e-4), vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, c * 12.92, lessThanEqual(c, vec3(0.0031308)));
}

// The same two for values from 0 to 1, as minimax rational fits that cost a third of a pow on a
// software driver. Decoding is within 2 parts in a million, and encoding within 0.005 of a level.
vec3 gfx_decode_srgb(vec3 c) {
    vec3 above = (((2.58172203 * c + 2.85266256) * c + 0.604911744) * c + 0.0393972017) * c;
    vec3 below = ((-0.0921221074 * c + 1.40804529) * c + 3.76359383) * c + 1.0;
    vec3 curved = min((above + 0.000835545789) / below, 1.0);
    return mix(curved, c * (1.0 / 12.92), lessThanEqual(c, vec3(0.04045)));
}

vec3 gfx_encode_srgb(vec3 c) {
    vec3 x = min(c, 1.0), root = sqrt(x);
    vec3 above = (4.35204506 * x + 1.34504204) * root + (10.59136544 * x - 0.04714527);
    vec3 below = 9.18676308 * root + (6.05425409 * x + 1.0);
    return mix(above / below, c * 12.92, lessThanEqual(c, vec3(0.0031308)));
}

// Of linear Rec. 709 primaries.
float gfx_luminance(vec3 c) {
    return dot(c, vec3(0.2126, 0.7152, 0.0722));
}

// The largest half float: above it, a target would hold infinity.
const float GFX_BRIGHTEST = 65504.0;

// The nearest half float. Some drivers would cut the other bits off.
vec4 gfx_to_half(vec4 c) {
    uvec4 bits = floatBitsToUint(clamp(c, -GFX_BRIGHTEST, GFX_BRIGHTEST));
    return uintBitsToFloat((bits + 0x1000u) & ~0x1fffu);
}

// NaN and negative values become 0. What max() makes of NaN is up to the driver.
vec4 gfx_positive(vec4 c) {
    return mix(vec4(0.0), c, greaterThan(c, vec4(0.0)));
}

// Light that is safe to spread: the same, and infinity becomes finite.
vec4 gfx_finite(vec4 c) {
    return mix(vec4(0.0), min(c, GFX_BRIGHTEST), greaterThan(c, vec4(0.0)));
}

// Straight alpha cannot say "light with nothing behind it", so such a pixel counts as opaque, over
// black. In a picture that glows, so does one that is clearly brighter than its alpha can carry.
vec4 gfx_unpremultiply(vec4 c, bool glows) {
    float alpha = min(c.a, 1.0), peak = max(c.r, max(c.g, c.b));
    float excess = peak - 1.002 * alpha;  // Rounding alone makes none.
    float light = clamp(4.0 * excess / max(alpha - alpha * alpha, 1e-12), 0.0, 1.0);
    alpha += (1.0 - alpha) * (glows || alpha <= 0.0 ? light : 0.0);
    return vec4(c.rgb / max(alpha, 1e-12), alpha);
}

vec4 gfx_unpremultiply(vec4 c) {
    return gfx_unpremultiply(c, false);
}

// Colour as paint programs and browsers mix it: sRGB, premultiplied. Values above 1 are kept.
vec4 gfx_to_painted(vec4 c) {
    float alpha = c.a > 1e-6 ? c.a : 1.0;
    return vec4(gfx_linear_to_srgb(c.rgb / alpha) * alpha, c.a);
}

vec4 gfx_from_painted(vec4 c) {
    float alpha = c.a > 1e-6 ? c.a : 1.0;
    return vec4(gfx_srgb_to_linear(c.rgb / alpha) * alpha, c.a);
}
