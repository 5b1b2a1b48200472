// Lays a particle out on screen: as a point, as a quad, or as the ribbon of its trail.

#include "lib/bright.glsl"
#include "lib/color.glsl"
#include "lib/table.glsl"
#include "style.glsl"

#define VARYING out
#include "varyings.glsl"

uniform sampler2D places, colors, headings, details;
uniform int first, stride;
uniform bool crisp;  // Whether discs are whole pixels.

// A thinner disc, or a sharper edge on a thin or bright one, would give more or less light as it
// moved between pixel centres. So it is drawn this wide, and fainter. All are in pixels.
const float LEAST_RADIUS = 0.75;
const float LEAST_AREA = 0.675;  // What that covers with its soft edge, over pi.
const int TRAIL_PIECES = 3;      // Between two points of a trail. As in particles.py.
const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

#ifdef IMAGE
uniform vec2 frames, frame_size;
#endif

// Sets `disc.zw` and `rim`, and returns the radius beyond which a disc covers nothing. Its edge fades
// over a share of the radius. `tail` is half the length that it is stretched by.
float soften(float radius, float softness, float tail) {
    if (crisp) {
        float whole = max(radius * (1.0 - 0.5 * softness), 0.6);
        disc.zw = vec2(whole, 1.0) * 1e3;
        rim = vec2(1.0, 0.0);
        return max(radius, whole);
    }
    float drawn = max(radius, LEAST_RADIUS), soft = softness * drawn;
    // A bright one gives up light before it gives up alpha, or a spark would be pink on a blue sky.
    float kept = min(radius * (radius + tail) / (LEAST_AREA + drawn * tail), 1.0);
    color *= vec4(vec3(kept), min(kept / gfx_rim_share(color.rgb), 1.0));
    float share = gfx_rim_share(color.rgb), plain = share * clamp(drawn - 1.0, 0.0, 1.0);
    float width = max(soft, mix(2.0 * LEAST_RADIUS, 1.0, plain));
    float middle = max(drawn - 0.5 * soft, 0.5 * width);
    // The core cannot shrink below the least radius, so the light that it then adds is taken off.
    // A thin one has a thinner rim, which would otherwise take most of its light.
    vec2 offsets = gfx_rim_offsets(share, GFX_RIM_WIDTH) * clamp(0.7 * radius - 0.4, 0.2, 1.0);
    vec3 radii = vec3(middle + offsets, max(middle + offsets.y, 0.5 * width));
    vec3 areas = radii * (radii + tail) * vec3(share, 1.0 - share, 1.0 - share);
    color.rgb *= (areas.x + areas.y) / (areas.x + areas.z);
    float outer = radii.x + 0.5 * width;
    disc.zw = vec2(outer, 1.0) / width;
    rim = vec2(share, (radii.x - radii.z) / width);
    return outer;
}

#ifdef TRAIL
vec2 direction_of(vec2 v) {
    return v * inversesqrt(max(dot(v, v), 1e-20));
}

// The way that a trail runs at one of its points, in pixels: along the velocity there.
vec2 tangent_at(int slot, vec2 chord) {
    vec2 velocity = gfx_to_pixels * gfx_fetch(headings, slot).xy;
    return direction_of(dot(velocity, chord) < 0.0 || velocity == vec2(0.0) ? chord : velocity);
}
#endif

void main() {
#if defined(POINTS)
    int slot = first + gl_VertexID * stride;
#elif defined(TRAIL)
    int piece = gl_VertexID >> 1, point = min(piece / TRAIL_PIECES, stride - 3);
    int slot = first + gl_InstanceID * stride + 1 + point;
#else
    int slot = first + gl_InstanceID * stride;
#endif
    vec4 place = gfx_fetch(places, slot);
    vec2 center = gfx_pixel(place.xy);
    Style style = unpack_style(place.w);
    color = gfx_fetch(colors, slot);
#ifdef TRAIL
    // A cubic Hermite curve leads from this point to the older one.
    float t = float(piece - point * TRAIL_PIECES) / float(TRAIL_PIECES), s = 1.0 - t;
    vec4 older = gfx_fetch(places, slot + 1);
    vec2 chord = center - gfx_pixel(older.xy);
    vec2 a = tangent_at(slot, chord), b = tangent_at(slot + 1, chord);
    center -= chord * (t * t * (3.0 - 2.0 * t)) + length(chord) * s * t * (a * s - b * t);
    vec2 ends = a * (s * (1.0 - 3.0 * t)) + b * (t * (1.0 - 3.0 * s));
    vec2 along = direction_of(ends + direction_of(chord) * (6.0 * s * t));
    place.z = mix(place.z, older.z, t);
    vec4 later = gfx_fetch(colors, slot + 1);
    brightest = max(max(color, later), gfx_fetch(colors, slot - 1));
    color = mix(color, later, t);
    style.cover = mix(style.cover, unpack_style(older.w).cover, t);
#endif
    float radius = 0.5 * place.z * gfx_zoom;
#ifndef TRAIL
    if (crisp) center = floor(center) + 0.5;
#endif
#ifdef SRGB
    color.rgb = gfx_linear_to_srgb(color.rgb / max(color.a, 1e-6)) * color.a;
    color.a *= style.cover;
#ifdef TRAIL
    brightest = max(brightest, 1.0);
#endif
#endif
#ifdef MIXED
    blend = style.multiplies ? vec2(0.0, 1.0) : vec2(style.cover, 0.0);
#endif
#ifdef HEIGHTS
    float stands = gfx_fetch(details, slot).w;
    foot = stands < 1e29 ? gfx_pixel(vec2(place.x, stands)).y : 1e29;
#endif

#if defined(POINTS)
    // Drivers drop a point whose centre is off screen. Moved onto it, it covers all that shows.
    float outer = soften(radius, style.share, 0.0);
    vec2 onto = clamp(center, vec2(0.5), gfx_size - 0.5);
    bool shown = radius > 0.0 && all(lessThan(abs(center - onto), vec2(outer)));
    disc.xy = center;
    gl_PointSize = 2.0 * outer;
    gl_Position = shown ? gfx_clip(onto) : NOWHERE;
#elif defined(TRAIL)
    float side = float(gl_VertexID & 1) * 2.0 - 1.0;
    disc.xy = vec2(0.0, side * soften(max(radius, 0.0), style.share, 1e4));
    gl_Position = radius >= 0.0 ? gfx_clip(center + vec2(-along.y, along.x) * disc.y) : NOWHERE;
#else
    vec2 shape = gfx_fetch(headings, slot).zw;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 along = gfx_to_pixels * vec2(cos(shape.x), sin(shape.x)) / gfx_zoom;
    float tail = 0.5 * shape.y * gfx_zoom;
#ifdef IMAGE
    vec2 reach = radius * frame_size / frame_size.x;
    float frame = floor(style.share * frames.x * frames.y), line = floor((frame + 0.5) / frames.x);
    disc = vec4(0.5 * corner + 0.5, frame - line * frames.x, line);
    rim = vec2(1.0, 0.0);
#else
    vec2 reach = vec2(soften(max(radius, 0.0), style.share, tail));
    disc.xy = corner * reach;
#endif
#ifdef SHAPED
    vec3 given = gfx_fetch(details, slot).xyz, shares = unpack_shares(given.z);
    detail = vec4(given.x, fract(given.y), floor(given.y) / 4096.0, style.share);
    inside = brightness_of(color.rgb) * shares / max(1.0 - shares, 0.01);
    body = vec3(-along.yx, max(radius, LEAST_RADIUS));
#endif
    vec2 behind = vec2(tail, 0.0);
    vec2 offset = mat2(along, -along.y, along.x) * (corner * (reach + behind) - behind);
    gl_Position = radius > 0.0 ? gfx_clip(center + offset) : NOWHERE;
#endif
}
