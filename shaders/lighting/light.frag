// What one light adds to a pixel: its colour, times its falloff, cone, cookie, shadow and relief.

#include "shadow.glsl"

// In radii: where the physical falloffs level off, as they do for a light held above the ground.
const float CORE = 0.1;
// In radii: where the flat falloff starts to fade.
const float FLAT_TO = 0.8;
// Relief is relative to flat ground, but light that skims it lower than this sine gains no more.
const float SKIMMING = 0.5;

uniform sampler2D cookie;
uniform sampler2D normals;
uniform float green_up;   // 1, or -1 if the normal map's green points down.
uniform float shininess;

// These are described in light.vert.
flat in vec2 center;
flat in vec4 tint;
flat in vec2 axis;
flat in vec4 body;
flat in vec3 spot;
flat in vec3 shade;
flat in ivec2 edges_span;

layout(location = 0) out vec4 diffuse;
#ifdef SPECULAR
layout(location = 1) out vec4 gloss;
#endif

float falloff(float squared) {
    squared = min(squared, 1.0);
    float window = (1.0 - squared * squared) * (1.0 - squared * squared);
#if defined(FALLOFF_IS_LINEAR)
    return 1.0 - sqrt(squared);
#elif defined(FALLOFF_IS_INVERSE)
    return window * inversesqrt(1.0 + squared / (CORE * CORE));
#elif defined(FALLOFF_IS_INVERSE_SQUARE)
    return window / (1.0 + squared / (CORE * CORE));
#elif defined(FALLOFF_IS_FLAT)
    return 1.0 - smoothstep(FLAT_TO, 1.0, sqrt(squared));
#else
    return (1.0 - squared) * (1.0 - squared);
#endif
}

float cone(vec2 away) {
    float closeness = inversesqrt(max(dot(away, away), 1e-12));
    // Never sharper than a pixel.
    float blend = max(spot.y - spot.x, shade.z * closeness * spot.z + 1e-7);
    return smoothstep(0.0, 1.0, (dot(away, axis) * closeness - spot.x) / blend);
}

// In the world's axes, with z out of the screen.
vec3 surface_normal() {
#ifdef NORMALS
    vec4 texel = gfx_texel(normals, gl_FragCoord.xy * gfx_size / gfx_target_size);
    vec3 normal = mix(vec3(0.0, 0.0, 1.0), 2.0 * texel.xyz - 1.0, texel.a);
    normal.xy = gfx_to_world * vec2(normal.x, -green_up * normal.y) * gfx_zoom;
    return normal * inversesqrt(max(dot(normal, normal), 1e-12));
#else
    return vec3(0.0, 0.0, 1.0);
#endif
}

void main() {
#ifdef SHAPE_IS_PROBE
    vec2 offset = center;
#else
    vec2 offset = gfx_to_world * (gl_FragCoord.xy * (gfx_size / gfx_target_size) - center);
#endif
    vec2 away = offset, radii = offset * body.w;
#ifdef LINE
    away -= axis * clamp(dot(offset, axis), -body.y, body.y);
    radii = away * body.w;
#endif
#ifdef SUN
    vec4 color = tint;
    vec3 to_light = vec3(-axis * cos(radians(body.z)), sin(radians(body.z)));
#else
    vec4 color = tint * falloff(dot(radii, radii));
    vec3 to_light = normalize(vec3(-away, max(body.z, 1e-3)));
#endif
#ifdef CONE
    color *= cone(away);
#endif
#ifdef COOKIE
    vec2 aside = vec2(-axis.y, axis.x) * sign(determinant(gfx_to_pixels));
    vec2 local = vec2(dot(offset, axis) / (1.0 + body.y * body.w), dot(offset, aside));
    vec2 uv = 0.5 + 0.5 * body.w * local;
    // Stated, because a probe has no neighbours to take it from.
    float level = log2(0.5 * shade.z * body.w * float(textureSize(cookie, 0).y));
    vec3 pattern = textureLod(cookie, uv, level).rgb;
    color *= vec4(pattern, max(pattern.r, max(pattern.g, pattern.b)));
#endif
#ifdef EDGES
    Beam beam = beam_to(offset, axis, body.x, body.y);
    color *= 1.0 - shade.x * hidden(beam, edges_span, shade.z, shade.y);
#endif

    vec3 normal = surface_normal();
#ifdef SPECULAR
    // Blinn and Phong's highlight, seen from straight above.
    float alignment = dot(normal, normalize(to_light + vec3(0.0, 0.0, 1.0)));
    gloss = color * pow(clamp(alignment, 1e-6, 1.0), shininess);
#endif
#ifdef NORMALS
    color.rgb *= max(1.0 + (dot(normal, to_light) - to_light.z) / max(to_light.z, SKIMMING), 0.0);
#endif
    diffuse = color;
}
