// A soft disc, a form or an image. Dual-source blending lets any mix of blends share a draw.

#include "lib/color.glsl"
#include "style.glsl"

#define VARYING in
#include "varyings.glsl"

layout(location = 0, index = 0) out vec4 added;
#ifdef MIXED
layout(location = 0, index = 1) out vec4 kept;
#endif

// How much each channel covers, as a share of the alpha. `edge` sets it.
vec3 covered = vec3(1.0);

// The coverage at a `depth` that rises from 0 to 1 across an edge. The rim has all of the alpha.
vec4 edge(float depth) {
    float outer = smoothstep(0.0, 1.0, depth);
    float light = mix(smoothstep(0.0, 1.0, depth - rim.y), outer, rim.x);
#ifdef MIXED
    // A channel hides only as much as it brings, or a rim would darken a bright particle under it.
    // One that is nearly black hides all, or an orange rim would be pink on a blue sky.
    vec3 lit = smoothstep(0.1, 0.5, color.rgb / max(color.a, 1e-6));
    covered = mix(vec3(1.0), vec3(light / max(outer, 1e-6)), lit);
#endif
    return vec4(vec3(light), outer);
}

#ifdef SHAPED
#include "forms.glsl"
#endif

#ifdef HEIGHTS
uniform sampler2D heights;
#endif

#ifdef IMAGE
uniform sampler2D image;  // Each frame is in the corner of a cell of its own: see cells.frag.
uniform vec2 frames, frame_size;

vec4 texel_of_frame() {
    if (frames == vec2(1.0)) return texture(image, disc.xy);
    vec2 size = vec2(textureSize(image, 0)), cell = size / frames, place = disc.xy * frame_size;
    float density = max(length(dFdx(place)), length(dFdy(place)));
    float level = log2(clamp(density, 1.0, min(cell.x, cell.y)));
    // Half a texel of the coarser mipmap in from the cell's border, so that no neighbour is read.
    vec2 margin = min(vec2(0.5 * exp2(ceil(level))), 0.5 * cell);
    return textureLod(image, (round(disc.zw) * cell + clamp(place, margin, cell - margin)) / size, level);
}
#endif

void main() {
#if defined(IMAGE)
    vec4 paint = color * texel_of_frame();
#ifdef SHAPED
    paint *= uneroded(2.0 * disc.xy - 1.0, noise_at(2.0 * disc.xy - 1.0).a, 0.1);
#endif
#elif defined(SHAPED)
    vec4 paint = form_at(disc.xy);
#elif defined(POINTS)
    vec4 paint = color * edge(disc.z - disc.w * distance(gl_FragCoord.xy, disc.xy));
#else
    vec4 paint = color * edge(disc.z - disc.w * length(disc.xy));
#endif
#ifdef TRAIL
    // Where a trail's points lie on one another, its triangles are slivers that interpolate wildly.
    paint = min(gfx_positive(paint), brightest);
    covered = brightness_of(brightest.rgb) > 1.0 ? clamp(covered, 0.0, 1.0) : vec3(1.0);
#endif
#ifdef HEIGHTS
    vec4 figure = gfx_texel(heights, gl_FragCoord.xy);
    if (figure.a > 0.0 && gl_FragCoord.y + figure.r * gfx_zoom > foot + 0.5) paint = vec4(0.0);
#endif
#ifdef MIXED
    added = paint * (1.0 - blend.y);
    kept = vec4(1.0 - blend.x * paint.a * covered + blend.y * (paint.rgb - paint.a), 1.0 - added.a);
#else
    added = paint;
#endif
}
