// A figure's colour, and what lighting needs to know of each of its pixels. All five outputs are
// blended by their alpha, so a figure hides the glow and the normals of those behind it.

#include "art.glsl"

uniform float rim;

layout(location = 0) out vec4 color;
layout(location = 1) out vec4 heights;   // Height and id. These are never mixed.
layout(location = 2) out vec4 normals;   // As a normal map of the ground, with green up.
layout(location = 3) out vec4 unlit;
layout(location = 4) out vec4 emissive;

// In texels: how far in from the outline the rim and the gentler curve of the body reach.
const float RIM_REACH = 1.0, BODY_REACH = 4.5;
// The outline leans this far back, so that it catches a light behind the figure.
const float RIM_LEAN = 0.3;

// It stops at the image's border, so that a wall made of several images has no seams.
float alpha_at(vec2 place) {
    place = region.xy + clamp(place, vec2(0.5), region.zw - 0.5);
    return textureLod(atlas, place / vec2(textureSize(atlas, 0)), 0.0).a;
}

vec2 outward(vec2 place, float reach) {
    vec2 x = vec2(reach, 0.0), y = x.yx;
    vec2 before = vec2(alpha_at(place - x), alpha_at(place - y));
    return before - vec2(alpha_at(place + x), alpha_at(place + y));
}

// Right and down in the image, and out of it.
vec3 image_normal() {
#ifdef FILTER_IS_LINEAR
    vec2 place = clamp(texel, vec2(0.5), region.zw - 0.5);
#else
    vec2 place = clamp(floor(texel), vec2(0.0), region.zw - 1.0) + 0.5;
#endif
    if (maps.z >= 0.0) {
        vec4 stored = textureLod(atlas, (maps.zw + place) / vec2(textureSize(atlas, 0)), 0.0);
        vec3 normal = mix(vec3(0.0, 0.0, 1.0), 2.0 * stored.rgb - 1.0, stored.a);
#ifndef GREEN_IS_DOWN
        normal.y = -normal.y;
#endif
        return normal;
    }
    if (body.x >= 0.0) {
        return vec3(0.0, 0.0, 1.0);
    }
    vec2 edge = rim * outward(place, RIM_REACH);
    float steepness = min(length(edge), 1.0);
    return vec3(edge + 0.4 * rim * outward(place, BODY_REACH), mix(1.0, -RIM_LEAN, steepness));
}

void main() {
    color = figure_color();
    float roof = body.x, cover = color.a;
    vec3 light = figure_glow();
    if (cover == 0.0 && light == vec3(0.0)) {
        discard;
    }
    float height = max(roof < 0.0 ? rise : min(rise, roof), 0.0);
    vec3 normal = image_normal();
    normal.xy = mat2(axes) * normal.xy * vec2(1.0, -1.0);
    if (height == rise) {  // An upright face looks down the screen, and its own up is the sky.
        normal = vec3(normal.x, -normal.z, normal.y);
    }
    normal *= inversesqrt(max(dot(normal, normal), 1e-12));

    heights = vec4(height, body.y, 0.0, 1.0) * step(0.5, cover);
    normals = vec4(0.5 + 0.5 * normal, 1.0) * cover;
    emissive = vec4(light, cover);
    unlit = vec4(vec3(max(1.0 - body.w, flash.a)), 1.0) * cover;
}
