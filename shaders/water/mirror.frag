// A figure upside down. It takes its lit colour from the picture, wherever it can be seen there.

#include "billboards/art.glsl"

uniform sampler2D picture;
uniform sampler2D heights;
uniform vec3 ambient;  // The light on the parts that cannot be seen.
uniform float level;   // The waterline's y, from the middle of the view.
uniform float down;    // The sign of y down the screen.

out vec4 result;

void main() {
    vec2 foot = gl_FragCoord.xy - vec2(0.0, rise * gfx_zoom);
    bool mirrored = rise > 0.0 && body.x != 0.0;  // What lies flat has no reflection.
#ifdef LEVEL
    // Those on the bank are in the mirror image of the whole picture.
    mirrored = mirrored && down * (gfx_world(foot).y - gfx_center.y - level) > 0.5;
#endif
    if (!mirrored) {
        discard;
    }
    vec2 upright = 2.0 * foot - gl_FragCoord.xy;
    vec4 color = figure_color();
    vec3 guess = color.rgb * mix(vec3(1.0), ambient, body.w) + figure_glow();
    bool seen = upright.y >= 0.0 && gfx_texel(heights, upright).g == body.y;
    vec3 light = seen ? gfx_texel(picture, upright).rgb * color.a : guess;
    result = vec4(min(light, GFX_BRIGHTEST), color.a);
}
