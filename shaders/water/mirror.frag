// A figure upside down. It takes its lit colour from the picture, wherever it can be seen there.

#include "billboards/art.glsl"
#include "banks.glsl"

uniform sampler2D picture;
uniform vec3 ambient;  // The light on the parts that cannot be seen.
uniform float level;   // The waterline's y, from the middle of the view.
uniform float down;    // The sign of y down the screen.

flat in float lift;
out vec4 result;

void main() {
    // The point on the water under the figure.
    vec2 foot = gl_FragCoord.xy - vec2(0.0, (rise + lift) * gfx_zoom);
    // What lies flat has no reflection, on the ground or as the top of a box.
    bool mirrored = rise > 0.0 && (body.x < 0.0 || rise < body.x);
#ifdef LEVEL
    // Those on the bank are in the mirror image of the whole picture.
    mirrored = mirrored && down * (gfx_world(foot).y - gfx_center.y - level) > 0.5;
#elif defined(TERRAIN)
    // The bank that it stands on is in front of it.
    float bank = gl_FragCoord.y - below_bank(gl_FragCoord.xy) * gfx_zoom;
    vec2 face = vec2(gl_FragCoord.x, 2.0 * bank - gl_FragCoord.y);
    mirrored = mirrored && !(foot.y < bank && on_face(face, bank));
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
