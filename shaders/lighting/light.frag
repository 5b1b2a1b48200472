// Sums the lights that reach a pixel: each one's colour, times its falloff, cone, cookie, shadow
// and relief. The pixel's tile says which they are. With `sides`, each light is drawn by itself.

#include "lib/color.glsl"
#include "normal_map.glsl"
#include "shadow.glsl"

// In radii: where the physical falloffs level off, as they do for a light held above the ground.
const float CORE = 0.1;
// In radii: where the flat falloff starts to fade.
const float FLAT_TO = 0.8;
// Relief is relative to flat ground, but light that skims it lower than this sine gains no more.
const float SKIMMING = 0.5;
// A standing thing is dark when it faces this far away from a light, and lit fully at the second.
const float TURNED_AWAY = -0.45, TURNED_TOWARD = 0.55;
// In world units. A lamp counts as this much further in front, so one overhead lights the front.
const float OVERHEAD = 8.0;
// In world units: a roof goes dark over at least this much of a lamp's height.
const float EAVES = 4.0;

uniform sampler2D cookie;
uniform bool patterned;  // Whether there is one.
uniform sampler2D figure_normals;
uniform float shininess;

#if defined(SIDES) && !defined(GROUP_IS_FEW)
flat in vec4 light_disc;  // See light.vert.
#endif

layout(location = 0) out vec4 diffuse;
#ifdef SPECULAR
layout(location = 1) out vec4 gloss;
#endif

vec3 normal = vec3(0.0, 0.0, 1.0);  // In the world's axes, with z out of the screen.
vec4 standing = vec4(0.0);          // The same of what stands here, and how much it covers.
Figure own_figure;
vec4 sum = vec4(0.0), highlights = vec4(0.0);

// The kinds are in the order of `Falloff`, and then comes the sun.
float falloff(float kind, float squared) {
    squared = min(squared, 1.0);
#ifdef FALLOFFS
    float window = (1.0 - squared * squared) * (1.0 - squared * squared);
    float inverse = inversesqrt(1.0 + squared / (CORE * CORE));
    if (kind == 1.0) return 1.0 - sqrt(squared);
    if (kind == 2.0) return window * inverse;
    if (kind == 3.0) return window * inverse * inverse;
    if (kind >= 4.0) return 1.0 - smoothstep(FLAT_TO, 1.0, sqrt(squared));
#endif
    return (1.0 - squared) * (1.0 - squared);
}

float cone(Light light, vec2 away) {
    float closeness = inversesqrt(max(dot(away, away), 1e-12));
    // Never sharper than a pixel.
    float blend = max(light.spot.y - light.spot.x, pixel_width() * closeness * light.spot.z + 1e-7);
    return smoothstep(0.0, 1.0, (dot(away, light.body.xy) * closeness - light.spot.x) / blend);
}

vec4 pattern(Light light, vec2 offset, float radius) {
    vec2 axis = light.body.xy, aside = vec2(-axis.y, axis.x) * view.sizes.z;
    vec2 uv = 0.5 + 0.5 * vec2(dot(offset, axis) / light.place.z, dot(offset, aside) / radius);
    // Stated, because a probe has no neighbours to take it from.
    float level = log2(0.5 * pixel_width() / radius * float(textureSize(cookie, 0).y));
    vec3 color = textureLod(cookie, uv, level).rgb;
    return vec4(color, max(color.r, max(color.g, color.b)));
}

// How well a standing thing faces a light. As on the ground, it does not matter how steeply the
// light falls: only whether it is in front of a wall, or above a roof.
float facing(Light light, vec2 away) {
    vec2 level = OVERHEAD * down() - away;
    level *= inversesqrt(dot(level, level) + OVERHEAD * OVERHEAD);
    float lift = light.body.w - spot.height, above = lift / max(size_of(light), EAVES);
#ifdef FIGURE_TABLE
    if (spot.figure > 0.0 && own_figure.roof < 0.0) {  // It is round, and has no roof.
        level = mix(level, down(), holds(own_figure, light.place.xy - own_figure.foot));
        above = lift / length(vec3(away, abs(lift) + own_figure.size.y));
    }
#endif
    vec3 way = is_sun(light) ? vec3(-light.body.xy, 1.0) : vec3(level, clamp(above, -1.0, 1.0));
    // An outline leans back to catch a light from behind, but is lit from in front as well.
    float outline = own_figure.roof < 0.0 ? smoothstep(0.02, 0.2, -dot(standing.xy, down())) : 0.0;
    vec2 cosines = vec2(dot(standing.xyz, way), dot(down(), way.xy));
    vec2 lit = smoothstep(TURNED_AWAY, TURNED_TOWARD, cosines);
    return max(lit.x, outline * lit.y);
}

// A normal map's vector, with green up, in the world's axes.
vec3 in_world(vec3 normal) {
    normal.xy = normal.x * rightward() - normal.y * down();
    return normal * inversesqrt(max(dot(normal, normal), 1e-12));
}

void add(Light light) {
    vec2 offset = -from_pixel(light.place.xyxy).xy, away = offset;
    float radius = light.place.z;
#ifdef LINE
    away -= light.body.xy * clamp(dot(offset, light.body.xy), -light.body.z, light.body.z);
    radius -= light.body.z;
#endif
#if defined(SIDES) && (!defined(GROUP) || defined(GROUP_IS_NONE)) && !defined(LINE)
    // The same from fewer inputs, which is most of what a plain light costs llvmpipe.
    vec2 radii = (gl_FragCoord.xy - light_disc.xy) * light_disc.zw;
    float level = falloff(light.place.w, dot(radii, radii));
#else
    float level = falloff(light.place.w, dot(away, away) / max(radius * radius, 1e-12));
#endif
#ifdef CONE
    level *= is_sun(light) ? 1.0 : cone(light, away);
#endif
    vec3 to_light = vec3(-away, max(light.body.w - spot.height, 1e-3));
    to_light = normalize(is_sun(light) ? vec3(-light.body.xy, light.body.w) : to_light);
    vec4 color = light.color * level;
#ifdef PATTERNED
    if (patterned) color *= pattern(light, offset, max(radius, 1e-6));
#endif
#ifdef FIGURE_NORMALS
    float exposure = mix(1.0, facing(light, away), standing.w);
    color.rgb *= exposure;
    level *= exposure;
#endif
#if defined(SHADOWS) && !defined(GROUP_IS_NONE)
    if (level > 0.0 && light.shade.x > 0.0) {
        vec3 share = passed(light, offset);
        color *= 1.0 - light.shade.x * (1.0 - vec4(share, max(share.r, max(share.g, share.b))));
    }
#endif
#ifdef SPECULAR
    // Blinn and Phong's highlight, seen from straight above.
    float alignment = dot(normal, normalize(to_light + vec3(0.0, 0.0, 1.0)));
    highlights += color * pow(clamp(alignment, 1e-6, 1.0), shininess);
#endif
#ifdef NORMALS
    float relief = (dot(normal, to_light) - to_light.z) / max(to_light.z, SKIMMING);
    color.rgb *= max(1.0 + relief * (1.0 - standing.w), 0.0);
#endif
    sum += color;
}

#ifdef SIDES
flat in vec4 light_place, light_color, light_body, light_spot, light_shade;
flat in vec4 light_wall, light_corner, view_axes, view_middle, view_sizes;

void add_lights() {
    add(Light(
        light_place, light_color, light_body, light_spot, light_shade, vec4(0.0), light_wall,
        light_corner));
}
#else
// A tile has a bit for each light. Beyond so many words of those, it also has a bit for each word.
const int MOST_PLAIN_WORDS = 8;

uniform usampler2D masks;
uniform usampler2D summary;
uniform ivec2 tiles;

// `bits` for the first so many of 32 things.
uint first_bits(int count) {
    return count >= 32 ? ~0u : (1u << count) - 1u;
}

// Neighbouring pixels share a tile, so they all take the same turns.
void add_lights() {
    ivec2 place = ivec2(gl_FragCoord.xy) / TILE;
    int tile = place.y * tiles.x + place.x, count = tiles.x * tiles.y;
    int words = (light_count + 31) / 32, groups = (words + 31) / 32;
    int group = 0;
    do {
        uint used = first_bits(words);
        if (words > MOST_PLAIN_WORDS) used = gfx_fetch(summary, group * count + tile).x;
        if (used == 0u) continue;
        do {
            int word = 32 * group + gfx_lowest_bit(used);
            uint bits = light_count > 1 ? gfx_fetch(masks, word * count + tile).x : 1u;
            if (bits == 0u) continue;
            do {
                add(prepared_light(32 * word + gfx_lowest_bit(bits)));
            } while ((bits &= bits - 1u) != 0u);
        } while ((used &= used - 1u) != 0u);
    } while (++group < groups);
}
#endif

void main() {
#ifdef SIDES
    view = View(view_axes, view_middle, vec4(light_cell.w), view_sizes);
#else
    view = read_view();
#endif
    spot = spot_at(gl_FragCoord.xy);
#ifdef NORMALS
    normal = in_world(mapped_normal(normal, gl_FragCoord.xy * texel_size));
#endif
#ifdef FIGURE_NORMALS
    vec4 stored = gfx_texel(figure_normals, gl_FragCoord.xy * texel_size);
    standing = vec4(in_world(2.0 * stored.xyz - stored.a), stored.a);
    normal = mix(normal, standing.xyz, standing.w);
#endif
    own_figure.roof = -1.0;
#ifdef FIGURE_TABLE
    if (spot.figure > 0.0) own_figure = figure_at(figure_table, int(spot.figure) - 1);
#endif
    add_lights();
#ifdef HALF
    const float MOST = GFX_BRIGHTEST / 4.0;  // Up to four such sums are added in half floats.
    sum = gfx_to_half(clamp(sum, -MOST, MOST));
    highlights = gfx_to_half(clamp(highlights, -MOST, MOST));
#endif
#ifdef SHAPES_ONLY
    sum = sum.aaaa;
#endif
    diffuse = sum;
#ifdef SPECULAR
    gloss = highlights;
#endif
}
