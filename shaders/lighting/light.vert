// Covers the pixels that each light can reach, and hands its numbers on. An instance is one of:
//   a whole light    a polygon drawn round it or, if it is small, one square point
//   a patch          a quad of a light that has shadows, with the edges that may shade it
//   a probe          a world point and a light, summed in that point's texel

#include "lib/hash.glsl"
#include "lib/table.glsl"

const int ROW_TEXELS = 5;          // As `ROW` in batches.py.
const float CLOCK_PERIOD = 1024.0; // Seconds, as in light_map.py.
// A light that is at least 1 / CLEARING bright clears fog fully.
const float CLEARING = 4.0;

uniform sampler2D rows;
uniform sampler2D places;
uniform sampler2D colors;
uniform float height;  // Of lights that live on the GPU.
uniform float clock;
uniform uint salt;     // Tells one batch of lights from another.
uniform vec2 origin;   // What a sun's offsets are measured from.
uniform int sides;
uniform float grain;   // The width of a pixel in the world.

in int light;
in vec4 inner;         // Two corners of a patch, from its light.
in vec4 outer;         // The other two.
in ivec2 span;         // The first of its edges, and how many there are.
in vec2 point;
in int slot;

// Patches are drawn by two programs, and must meet without cracks.
invariant gl_Position;

// Pixels work out their own way from the light. Interpolated, it would jump from patch to patch,
// because hardware moves vertices to a grid.
flat out vec2 center;        // In pixels. For a probe, the way from the light in the world.
flat out vec4 tint;          // Alpha is how well it clears fog.
flat out vec2 axis;
flat out vec4 body;          // Size, half the length, height, 1 / radius.
flat out vec3 spot;          // Cosines of the cone's outer and inner edge, sine of the outer.
flat out vec3 shade;         // Shadow strength, shadow length, grain.
flat out ivec2 edges_span;

// Value noise from 0 to 1, whose rate is rounded so that it repeats when the clock wraps.
float wander(uint key, float rate) {
    uint period = uint(max(round(rate * CLOCK_PERIOD), 1.0));
    float phase = clock / CLOCK_PERIOD * float(period) + gfx_unit(gfx_hash(key));
    uint tick = uint(phase);
    float before = gfx_unit(gfx_hash(key, tick >= period ? tick - period : tick));
    float after = gfx_unit(gfx_hash(key, tick + 1u >= period ? tick + 1u - period : tick + 1u));
    return mix(before, after, smoothstep(0.0, 1.0, fract(phase)));
}

// A corner of the regular polygon round a unit circle, in the order of a triangle strip.
vec2 corner() {
    int turn = (gl_VertexID & 1) == 0 ? -gl_VertexID - 1 : gl_VertexID;
    float wedge = GFX_PI / float(sides);
    return vec2(cos(wedge * float(turn)), sin(wedge * float(turn))) / cos(wedge);
}

void main() {
#ifdef PLACES
    int width = textureSize(places, 0).x;
    ivec2 at = ivec2(light % width, light / width);
    vec4 place = texelFetch(places, at, 0);
    vec3 color = texelFetch(colors, at, 0).rgb;
    body = vec4(0.0, 0.0, height, 0.0);
    axis = vec2(1.0, 0.0);
    spot = vec3(0.0);
    shade = vec3(0.0);
#else
    int row = light * ROW_TEXELS;
    vec4 place = gfx_fetch(rows, row + 1);    // x, y, radius, intensity
    vec4 flame = gfx_fetch(rows, row + 2);    // flicker, flicker_speed, seed, height
    vec4 source = gfx_fetch(rows, row + 3);   // size, shadow_strength, layers, direction
    vec4 options = gfx_fetch(rows, row + 4);  // softness, cone, length, shadow_length

    uint key = flame.z == 0.0 ? gfx_hash(salt, uint(light)) : uint(flame.z);
    float dip = mix(wander(key, flame.y), wander(~key, 2.3 * flame.y), 0.35);
    vec3 color = gfx_fetch(rows, row).rgb * place.w * (1.0 - flame.x * dip);

    float heading = radians(mod(source.w, 360.0));
    float rim = radians(0.5 * options.y);
    float core = rim - options.x * min(rim, GFX_PI - rim);
    axis = vec2(cos(heading), sin(heading));
    body = vec4(source.x, 0.0, flame.w, 0.0);
    spot = vec3(rim < GFX_PI - 1e-4 ? cos(rim) : -2.0, cos(core), sin(rim));
    shade = vec3(source.y, options.w, 0.0);
#ifdef LINE
    body.y = 0.5 * options.z;
#endif
#endif
#ifdef SUN
    place.xyz = vec3(origin, 1e20);
#endif
    float level = max(color.r, max(color.g, color.b)) + min(color.r + color.g + color.b, 0.0);
    tint = vec4(color, clamp(CLEARING * level, -1.0, 1.0));
    body.w = 1.0 / max(place.z, 1e-6);
    shade.z = grain;
#ifdef EDGES
    edges_span = span;
#else
    edges_span = ivec2(0);
#endif

    vec2 texel = gfx_size / gfx_target_size, pixel;
    center = gfx_pixel(place.xy);
    // A point whose middle is outside the target is dropped whole, so it is moved inside.
    vec2 nearest = clamp(center, 0.5 * texel, gfx_size - 0.5 * texel);
    float reach = gfx_zoom * (place.z + body.y), view = length(gfx_size);
    bool shown = place.z > 0.0 && distance(center, nearest) < reach;
#if defined(SHAPE_IS_PROBE)
    int columns = int(gfx_target_size.x);
    pixel = (vec2(slot % columns, slot / columns) + 0.5) * texel;
    center = point - place.xy;
    shown = place.z > 0.0;
    gl_PointSize = 1.0;
#elif defined(SHAPE_IS_PATCH)
    vec4 pair = gl_VertexID < 2 ? outer : inner;
    pixel = center + gfx_to_pixels * ((gl_VertexID & 1) == 0 ? pair.xy : pair.zw);
#elif defined(SHAPE_IS_POINT)
    pixel = nearest;
    gl_PointSize = max(ceil(2.0 * reach / min(texel.x, texel.y)), 1.0);
#else
    // The rasteriser is exact only near the view, so a far larger light is drawn round that.
    pixel = reach > 4.0 * view ? 0.5 * gfx_size + view * corner() : center + reach * corner();
#endif
    gl_Position = shown ? gfx_clip(pixel) : vec4(-2.0, -2.0, 0.0, 1.0);
}
