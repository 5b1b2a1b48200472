// A low sun behind ridges of pines, and a firefly. It is laid out for a picture 300 wide.

#include "lib/hash.glsl"
#include "lib/perlin.glsl"

uniform vec2 sun = vec2(196.0, 62.0);  // Where it stands.
uniform float ago = 0.0;               // [0, 2] Shows the scene so many seconds earlier.

float inside(float distance) {
    return clamp(0.5 - distance * gfx_zoom, 0.0, 1.0);
}

// The same for a light, whose edge must be softer if it is to look smooth once it is tone-mapped.
float shining(float distance) {
    return pow(inside(0.4 * distance), 4.0);
}

// The signed distance, roughly, to a pine whose tip is at the origin.
float pine(vec2 p, float tier) {
    float way = fract(p.y / tier), bough = min(1.25 * way, 5.0 * (1.0 - way));
    return 0.6 * max(abs(p.x) - 0.24 * p.y * (0.45 + 0.55 * bough), -p.y);
}

vec4 effect(vec4 nothing, vec2 pixel) {
    float time = gfx_time - ago;
    vec2 p = gfx_world(pixel);
    float away = distance(p, sun), low = clamp(p.y / 95.0, 0.0, 1.0);
    vec3 color = mix(vec3(0.012, 0.014, 0.1), vec3(0.5, 0.06, 0.15), low * low);
    color += vec3(0.9, 0.3, 0.04) * exp(-away / 30.0);
    float cloud = gfx_perlin_fbm(vec2(p.x / 90.0 + 0.05 * time, p.y / 9.0), 3, 2u);
    color *= 1.0 + vec3(1.1, 0.7, 0.1) * smoothstep(0.05, 0.4, cloud);

    vec2 cell = floor(p / 19.0);
    uint star = gfx_hash(uint(int(cell.x)), uint(int(cell.y)));
    vec2 at = (cell + 0.2 + 0.6 * vec2(gfx_unit(star), gfx_unit(star << 12))) * 19.0;
    float high = 1.0 - smoothstep(10.0, 50.0, p.y);
    color += inside(distance(p, at) - 0.4) * high * gfx_unit(star << 6);
    color += vec3(9.0, 3.6, 0.9) * shining(away - 14.0);

    for (int i = 0; i < 4; i++) {
        float near = float(i) / 3.0, top = 84.0 + 44.0 * near;
        top += (26.0 - 12.0 * near) * gfx_perlin_fbm(vec2(p.x / 70.0, 0.37), 4 - i, uint(i + 8));
        vec3 haze = vec3(0.2, 0.035, 0.13) * pow(vec3(0.02, 0.13, 0.12), vec3(near));
        color = mix(color, haze * (0.8 + max(p.y - top, 0.0) / 30.0), inside(top - p.y));
    }
    const vec2 TIPS[7] = vec2[](
        vec2(18, 30), vec2(46, 66), vec2(68, 92), vec2(186, 46), vec2(212, 70), vec2(262, 84),
        vec2(286, 44));
    for (int i = 0; i < TIPS.length(); i++) {
        float open = 1.0 - inside(pine(p - TIPS[i], 9.0));
        color = mix(vec3(0.003, 0.004, 0.014), open < 1.0 ? min(color, 1.0) : color, open);
    }

    vec2 firefly = vec2(116.0, 90.0) + vec2(40.0, 18.0) * sin(vec2(2.3, 4.6) * time + vec2(0.4, 0.0));
    return vec4(color + vec3(2.0, 12.0, 14.0) * shining(distance(p, firefly) - 2.6), 1.0);
}
