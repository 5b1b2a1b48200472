// Shows a picture where it is seen, a dim one where it has been, and a plain colour elsewhere.

uniform sampler2D sight;
uniform sampler2D explored;  // Lately,
uniform sampler2D known;     // and before.
uniform sampler2D remembered;
uniform vec4 chart;  // The middle of the frame in the uv of `explored`, then uv per world unit.
uniform vec4 color;
uniform float memory;

vec4 effect(vec4 source, vec2 pixel) {
    vec4 unseen = color;
#ifdef MEMORY
    vec2 uv = chart.xy + chart.zw * (gfx_to_world * (pixel - 0.5 * gfx_size));
    float kept = memory * max(textureLod(explored, uv, 0.0).r, textureLod(known, uv, 0.0).r);
#ifdef REMEMBERED
    unseen = mix(color, gfx_texel(remembered, pixel), kept);
#else
    unseen = mix(color, source, kept);
#endif
#endif
    float seen = min(gfx_texel(sight, pixel).a, 1.0);
    return source * seen + unseen * (1.0 - seen);
}
