// The tiled floor of a swimming pool, in perspective, with a lamp's net of light on it.

#include "lib/perlin.glsl"

uniform float waterline = 480.0;           // [0, 720] Where the floor meets the wall.
uniform vec3 tiles = vec3(0.1, 0.5, 0.6);  // [color] The floor.

const float HORIZON = 190.0;  // Above the waterline.

vec4 effect(vec4 color, vec2 pixel) {
    vec2 p = gfx_world(pixel);
    float far = HORIZON / (HORIZON + max(p.y - waterline, 0.0));
    vec2 ground = vec2((p.x - 640.0) * far / 30.0, 21.0 * far);
    vec2 inside = 0.5 - abs(fract(ground) - 0.5);
    float tile = smoothstep(0.02, 0.09, min(inside.x, inside.y));
    tile *= 0.6 + 0.4 * mod(floor(ground.x) + floor(ground.y), 2.0);
    float web = 1.0 - abs(gfx_perlin(vec3(ground * 0.45, 0.4 * gfx_time), 5u));
    float lamp = exp(-ground.x * ground.x / 160.0) * (1.0 - far) * (1.0 - far);
    vec3 below = tiles * lamp * (0.25 + tile) * (1.6 + 4.6 * pow(max(web, 1e-3), 10.0));
    return p.y > waterline ? vec4(below, 1.0) : color;
}
