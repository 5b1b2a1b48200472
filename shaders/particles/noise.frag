// The tile that forms and erosion are cut from: the height of billows, its slope, and a fine noise.

#include "lib/hash.glsl"

out vec4 result;

vec2 jitter(ivec2 cell, int cells) {
    ivec2 wrapped = (cell + cells) % cells;
    uint bits = gfx_hash(uint(wrapped.x + 64 * wrapped.y), uint(cells));
    return vec2(gfx_unit(bits), gfx_unit(gfx_hash(bits)));
}

// Domes round the points of a Worley noise, joined smoothly: a height from 0 to 1, and the offset
// from the nearest point.
vec3 domes(vec2 uv, int cells) {
    vec2 p = uv * float(cells);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 25; i++) {
        ivec2 cell = ivec2(p) + ivec2(i % 5, i / 5) - 2;
        vec2 offset = p - vec2(cell) - jitter(cell, cells);
        float square = dot(offset, offset);
        sum += vec4(1.0 - 1.5 * square, offset, 1.0) * exp(-18.0 * square);
    }
    return vec3(max(sum.x, 0.0), sum.yz) / sum.w;
}

// Value noise, from 0 to 1.
float clouds(vec2 uv, int cells) {
    vec2 p = uv * float(cells), t = smoothstep(0.0, 1.0, fract(p));
    ivec2 cell = ivec2(p);
    vec2 left = vec2(jitter(cell, cells).y, jitter(cell + ivec2(0, 1), cells).y);
    vec2 right = vec2(jitter(cell + ivec2(1, 0), cells).y, jitter(cell + 1, cells).y);
    vec2 across = mix(left, right, t.x);
    return mix(across.x, across.y, t.y);
}

void main() {
    vec2 uv = gl_FragCoord.xy / gfx_target_size;
    // The domes are bent, or they would look like berries.
    vec2 bend = 0.05 * vec2(clouds(uv, 13), clouds(uv, 14));
    vec2 bent = fract(uv + bend + 0.012 * vec2(clouds(uv, 33), clouds(uv, 34)));
    vec3 billows = 0.6 * domes(bent, 6) + 0.28 * domes(bent, 15) + 0.12 * domes(bent, 37);
    float fine = 0.5 * clouds(uv, 9) + 0.3 * clouds(uv, 19) + 0.2 * clouds(uv, 41);
    // Stretched, so that each value is about as likely as any other.
    result = vec4(billows, smoothstep(0.17, 0.83, fine));
}
