// A light in the form that pixels use, with all that is the same for every pixel worked out.

#include "lib/hash.glsl"
#include "rows.glsl"

const int LIGHT_TEXELS = 8;
const float CLOCK_PERIOD = 1024.0;  // Seconds, as in light_map.py.
// A light that is at least 1 / CLEARING bright clears fog fully.
const float CLEARING = 4.0;

uniform float clock;
uniform sampler2D prepared;  // A table of `Light`s.

struct Light {
    vec4 place;   // x, y, reach, kind.
    vec4 color;   // Alpha is how well it clears fog.
    vec4 body;    // Its axis, half its length, and its height or the tangent of a sun's elevation.
    vec4 spot;    // Cosines of the cone's outer and inner edge, sine of the outer, then its size.
    vec4 shade;   // Shadow strength, shadow length, layers.
    vec4 cells;   // As in `Row`.
    vec4 wall;    // A wall that cuts its source: see mount.glsl.
    vec4 corner;  // A second one.
};

Light prepared_light(int index) {
    int at = LIGHT_TEXELS * index;
    return Light(
        gfx_fetch(prepared, at), gfx_fetch(prepared, at + 1), gfx_fetch(prepared, at + 2),
        gfx_fetch(prepared, at + 3), gfx_fetch(prepared, at + 4), gfx_fetch(prepared, at + 5),
        gfx_fetch(prepared, at + 6), gfx_fetch(prepared, at + 7));
}

bool is_sun(Light light) {
#ifdef SUN
    return light.place.w == SUN_KIND;
#else
    return false;
#endif
}

// The radius of the source, or for a sun the tangent of its radius in the sky.
float size_of(Light light) {
    return light.spot.w;
}

// Value noise from 0 to 1, whose rate is rounded so that it repeats when the clock wraps.
float wander(uint key, float rate) {
    uint period = uint(max(round(rate * CLOCK_PERIOD), 1.0));
    float phase = clock / CLOCK_PERIOD * float(period) + gfx_unit(gfx_hash(key));
    uint tick = uint(phase);
    float before = gfx_unit(gfx_hash(key, tick >= period ? tick - period : tick));
    float after = gfx_unit(gfx_hash(key, tick + 1u >= period ? tick + 1u - period : tick + 1u));
    return mix(before, after, smoothstep(0.0, 1.0, fract(phase)));
}

Light light_of(Row row) {
    uint key = row.seed == 0.0 ? gfx_hash(0u, uint(row.key)) : uint(row.seed);
    float dip = mix(wander(key, row.flicker_speed), wander(~key, 2.3 * row.flicker_speed), 0.35);
    vec3 color = row.color * (1.0 - row.flicker * dip) * float(row.place.z > 0.0);
    float level = max(color.r, max(color.g, color.b)) + min(color.r + color.g + color.b, 0.0);

    float heading = radians(mod(row.direction, 360.0)), rim = radians(0.5 * row.cone);
    float core = rim - row.softness * min(rim, GFX_PI - rim);
    vec2 body = vec2(row.height, row.size);
    if (row.kind == SUN_KIND) body = tan(radians(min(body, 89.99)));
    return Light(
        vec4(row.place, row.kind),
        vec4(color, clamp(CLEARING * level, -1.0, 1.0)),
        vec4(cos(heading), sin(heading), 0.5 * row.line, body.x),
        vec4(rim < GFX_PI - 1e-4 ? cos(rim) : -2.0, cos(core), sin(rim), body.y),
        vec4(row.shadow_strength, row.shadow_length, row.layers, 0.0),
        vec4(row.cells, 0.0), vec4(0.0), vec4(0.0));
}
