// A sprite's colour or, with NORMALS, its normal as the screen sees it: biased to 0.5, green up.

#include "lib/color.glsl"

in vec2 texel;
in vec4 edges;
flat in vec4 bounds;
flat in float level;
flat in float tile;
flat in vec4 tint;
flat in vec4 axes;

uniform sampler2D image;
uniform sampler2D normal_map;
uniform sampler2D normals;  // The picture that the sprites are shown in.

out vec4 result;

vec3 normal_at(vec2 uv) {
#ifdef NORMAL_MAP
    vec4 stored = textureLod(normal_map, uv, level);
    vec3 normal = stored.a > 0.0 ? 2.0 * stored.rgb / stored.a - 1.0 : vec3(0.0, 0.0, 1.0);
#ifndef GREEN_IS_DOWN
    normal.y = -normal.y;
#endif
    return vec3((mat2(axes) * normal.xy) * vec2(1.0, -1.0), normal.z);
#else
    return vec3(0.0, 0.0, 1.0);
#endif
}

// The share of the pixel that is inside, with the edges moved out by `grown` pixels.
float coverage(float grown) {
    vec4 inside = clamp(edges + 0.5 + grown, 0.0, 1.0);
    vec2 cover = max(inside.xy + inside.zw - 1.0, 0.0);
    return cover.x * cover.y;
}

// Two tiles that each cover half a pixel would leave a quarter of it showing. Each therefore lets
// through the power of its transparency that it covers, and opaque ones overlap instead.
float seamless(float alpha, float cover) {
    float exact = alpha < 1e-3 ? cover : (1.0 - pow(max(1.0 - alpha, 0.01), cover)) / alpha;
    return mix(exact, coverage(0.5), smoothstep(0.9, 0.99, alpha));
}

void main() {
    vec2 uv = clamp(texel, bounds.xy, bounds.zw) / vec2(textureSize(image, 0));
    vec4 color = textureLod(image, uv, level) * tint;
    float cover = coverage(0.0);
#ifndef BLEND_IS_ADD
    if (tile > 0.0 && cover < 1.0) cover = seamless(color.a, cover);
#endif
    color *= cover;
#ifdef NORMALS
    // A pixel that it covers in part has one normal. It goes to whatever gives most of the colour.
    float own = gfx_luminance(color.rgb);
    float shown = gfx_luminance(gfx_texel(normals, gl_FragCoord.xy).rgb);
    float share = shown > 1e-6 ? min(own / shown, 1.0) : color.a;
    result = vec4(0.5 * normal_at(uv) + 0.5, 1.0) * mix(share, 1.0, pow(max(color.a, 1e-6), 8.0));
#else
    result = color;
#endif
}
