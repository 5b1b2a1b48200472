// Changes from one picture to another. Each kind gives a pixel its turn, from 0 to 1.

#include "lib/perlin.glsl"

uniform sampler2D to;
uniform float progress;
uniform float softness;
uniform vec2 heading;  // Of a wipe, on the screen.
uniform vec2 focus;    // Of an iris, in pixels.
uniform float scale;   // Of a dissolve's patches, in world units.

// This pixel's turn, and by how much that changes from one pixel to the next.
vec2 turn_at(vec2 pixel) {
#if defined(KIND_IS_WIPE)
    float across = dot(gfx_size, abs(heading));
    return vec2(dot(pixel - 0.5 * gfx_size, heading) / across + 0.5, 1.0 / across);
#elif defined(KIND_IS_IRIS)
    float farthest = length(max(focus, gfx_size - focus));
    return vec2(1.0 - length(pixel - focus) / farthest, 1.0 / farthest);
#else
    // Noise is mostly near 0. This curve spreads it, so that the picture goes at an even pace.
    float size = scale * gfx_zoom, noise = gfx_perlin_fbm(pixel / size, 4, 9173u);
    return vec2(0.5 + 0.5 * tanh(4.0 * noise), min(1.5 / size, 0.1));
#endif
}

vec4 effect(vec4 color, vec2 pixel) {
    vec4 next = gfx_texel(to, pixel);
#ifdef KIND_IS_FADE
    return mix(color, next, progress);
#else
    vec2 turn = turn_at(pixel);
    float edge = max(softness, turn.y);
    return mix(color, next, smoothstep(0.0, edge, progress * (1.0 + edge) - turn.x));
#endif
}
