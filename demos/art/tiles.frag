// Still water: a mirror far off, and a window on a tiled floor close by.

#include "lib/perlin.glsl"

uniform sampler2D surface;                 // [data] Heights, whose slopes catch the light.
uniform float waterline = 480.0;           // [0, 720] Where the water meets the wall.
uniform vec3 tiles = vec3(0.1, 0.5, 0.6);  // [color] The floor.

const float HORIZON = 190.0;   // Above the waterline.
const float SQUASH = 0.56;     // Of the reflection, so that all of the sign fits.
const vec3 SKY = vec3(0.01, 0.025, 0.08);

vec4 effect(vec4 color, vec2 pixel) {
    vec2 p = gfx_world(pixel);
    float depth = max(p.y - waterline, 0.0), far = HORIZON / (HORIZON + depth);
    vec3 mirrored = gfx_sample(gfx_pixel(vec2(p.x, waterline - 1.0 - depth / SQUASH))).rgb;

    vec2 ground = vec2((p.x - 640.0) * far / 30.0, 21.0 * far);
    vec2 inside = 0.5 - abs(fract(ground) - 0.5);
    float tile = smoothstep(0.02, 0.09, min(inside.x, inside.y));
    tile *= 0.6 + 0.4 * mod(floor(ground.x) + floor(ground.y), 2.0);
    float web = 1.0 - abs(gfx_perlin(vec3(ground * 0.45, 0.4 * gfx_time), 5u));
    float lamp = exp(-ground.x * ground.x / 160.0) * (1.0 - far) * (1.0 - far);
    vec3 below = tiles * lamp * (0.25 + tile) * (0.9 + 2.6 * pow(web, 10.0));

    float tilt = gfx_sample(surface, pixel + vec2(0.0, gfx_zoom)).r - gfx_sample(surface, pixel).r;
    float gloss = exp(clamp(45.0 * tilt, -1.5, 1.5) * smoothstep(4.0, 30.0, depth));
    mirrored = mirrored / (1.0 + 0.15 * mirrored) + SKY * (1.0 - far);
    vec3 water = below + mirrored * vec3(0.75, 0.85, 1.0) * mix(0.2, 0.7, far * far) * gloss;
    return mix(color, vec4(water, 1.0), clamp((p.y - waterline) * gfx_zoom + 0.5, 0.0, 1.0));
}
