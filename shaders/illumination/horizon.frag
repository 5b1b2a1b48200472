// Marches a ray from the margin's edge out through a coarse medium. Light fades toward the medium's
// own edge, so nothing pops as it scrolls out of reach.

#include "lib/color.glsl"
#include "horizon.glsl"
#include "medium.glsl"

uniform sampler2D medium;
uniform vec2 inner;  // The frame with its margin, in texels of the medium.

in vec2 uv;
out vec4 color;

const float FADE_FROM = 0.4;  // Of the way from the margin to the medium's edge.

void main() {
    vec2 outer = 0.5 * vec2(textureSize(medium, 0)), start = edge_at(uv.y);
    vec2 heading = vec2(cos(GFX_TAU * uv.x), sin(GFX_TAU * uv.x));
    vec2 at = 0.5 * (start * inner + heading), reach = outer - 0.5 * inner;
    bool leaves = any(greaterThan(abs(at), 0.5 * inner));
    color = vec4(0.0);
    while (leaves && color.a < 0.999 && all(lessThan(abs(at), outer))) {
        vec2 gone = (abs(at) - 0.5 * inner) / reach;
        vec4 here = matter(gfx_texel(medium, at + outer));
        here.rgb *= 1.0 - smoothstep(FADE_FROM, 1.0, max(gone.x, gone.y));
        color = followed_by(color, here);
        at += heading;
    }
    color = gfx_finite(color);
}
