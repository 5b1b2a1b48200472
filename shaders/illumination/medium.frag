// Joins what glows and what blocks into the medium that rays cross. Each texel holds the light that
// one pixel adds to a ray and the share that it absorbs, by the Beer-Lambert law.

#include "lib/centered.glsl"
#include "lib/color.glsl"
#include "medium.glsl"

uniform sampler2D emissive;
uniform sampler2D blockers;
uniform ivec2 area;  // The frame with its margin, in pixels.

out vec4 color;

const float NEARLY_OPAQUE = 0.98;

void main() {
    ivec2 pixel = min(ivec2(gl_FragCoord.xy), area - 1);  // The last cells may reach further.
    vec4 glow = gfx_finite(gfx_centered(emissive, pixel, area));
    float blocked = gfx_finite(gfx_centered(blockers, pixel, area)).a;
    float alpha = 1.0 - (1.0 - min(glow.a, 1.0)) * (1.0 - min(blocked, 1.0));
    color = gfx_finite(stretched(vec4(glow.rgb, alpha), 1.0 / gfx_zoom));
#ifdef COARSE
    // Here a low alpha is more often a small lamp than a fog, and hides only its own width.
    color *= min(max(sqrt(alpha), 1e-3) / max(color.a, 1e-6), 1.0);
#endif
    if (blocked >= NEARLY_OPAQUE) color.a = WALL;
}
