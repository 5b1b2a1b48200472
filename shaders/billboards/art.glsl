// Reads a figure's images, for the fragment shaders that follow figure.vert.

#include "lib/color.glsl"

// These are described in figure.vert.
in vec2 texel;
in float rise;
flat in vec4 region;
flat in vec4 maps;
flat in vec4 tint;
flat in vec4 flash;
flat in vec4 axes;
flat in vec4 body;
flat in vec2 reach;

uniform sampler2D atlas;

vec4 decoded(vec2 place) {
    vec4 stored = texelFetch(atlas, ivec2(place), 0);
    return vec4(gfx_decode_srgb(stored.rgb) * stored.a, stored.a);
}

// The image that lies at `corner` in the atlas, linear and premultiplied.
vec4 art(vec2 corner) {
#ifdef FILTER_IS_LINEAR
    // A box filter. It is by hand, because the atlas holds sRGB with straight alpha.
    vec2 first = floor(texel - reach);
    ivec2 taps = ivec2(ceil(2.0 * reach)) + 1;
    vec4 sum = vec4(0.0);
    int i = 0;
    do {
        vec2 place = first + vec2(i % taps.x, i / taps.x);
        vec2 shares = max(min(place + 1.0, texel + reach) - max(place, texel - reach), 0.0);
        place = clamp(place, vec2(-1.0), region.zw);  // A clear gutter lies round each image.
        sum += shares.x * shares.y * decoded(corner + place);
    } while (++i < taps.x * taps.y);
    return sum / (4.0 * reach.x * reach.y);
#else
    return decoded(corner + clamp(floor(texel), vec2(0.0), region.zw - 1.0));
#endif
}

vec4 figure_color() {
    vec4 color = art(region.xy) * tint;
    return vec4(color.rgb * (1.0 - flash.a) + flash.rgb * color.a, color.a);
}

vec3 figure_glow() {
    return maps.x < 0.0 ? vec3(0.0) : min(art(maps.xy).rgb * body.z * tint.a, GFX_BRIGHTEST);
}
