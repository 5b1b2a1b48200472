// The mean radiance in each cone of a level, from three narrower cones of the level above.
//
// The method is Holographic Radiance Cascades (Freeman, Sannikov and Margel, arXiv 2505.02041),
// but cones here are centred on rays and overlap like tents, where the paper's lie between rays.
// A direction is then reached by paths whose mean is straight, which halves the spokes.

#include "lib/color.glsl"
#include "horizon.glsl"
#include "probes.glsl"

uniform sampler2D rays;
uniform sampler2D narrower;  // The cones of the level above.
uniform sampler2D horizon;

flat in vec4 sky_light;
flat in vec4 sky_shape;  // The way to the sky; half its angle, and half that of its soft edge.
out vec4 color;

// The share of a cone that the sky fills. Near the grid's edge, a cone is wider than a sun.
float sky_share(vec2 heading) {
    float half_cone = min(float(1 << level) / dot(heading, heading), GFX_PI / 8.0);
    float reach = max(half_cone, sky_shape.w), edge = sky_shape.z;
    float away = acos(clamp(dot(normalize(heading), sky_shape.xy), -1.0, 1.0));
    float near = min(away + reach, edge) - max(away - reach, -edge);
    float round_the_back = away + reach + edge - GFX_TAU;
    return edge >= GFX_PI ? 1.0 : (max(near, 0.0) + max(round_the_back, 0.0)) / (2.0 * reach);
}

// What a ray meets once it has left the grid: the sky, and whatever glows far away.
vec4 outside(ivec2 probe, float k) {
    vec2 heading = vec2(turned(octant, ivec2(1 << level, 0))) + k * vec2(turned(octant, ivec2(0, 1)));
    vec3 light = sky_light.rgb * sky_share(heading);
#ifdef HORIZON
    if (!exists(level + 1, ivec2((probe.x + 1) >> 1, probe.y + int(k) + 1))) {
        vec2 cell = vec2(placed(octant, ivec2((probe.x << level) - 1, probe.y), cells - 1)) + 0.5;
        float place = exit_of(2.0 * cell / vec2(cells) - 1.0, heading / vec2(cells));
        light += textureLod(horizon, vec2(atan(heading.y, heading.x) / GFX_TAU, place), 0.0).rgb;
    }
#endif
    return vec4(light, 1.0);
}

// An even probe is also one of the level above. The rays of an odd probe end on those.
vec3 radiance(ivec2 probe, int k, vec4 beyond) {
    int odd = probe.x & 1;
    ivec2 above = ivec2((probe.x + 1) >> 1, probe.y + odd * k);
    vec4 far = exists(level + 1, above) ? cone(narrower, level + 1, above, k) : beyond;
    return followed_by(float(odd) * ray(rays, level, probe, k), far).rgb;
}

// The radiance along ray k times the angle that it stands for, and that angle.
vec4 weighted(ivec2 probe, int k, float share, vec4 beyond) {
    int last = 1 << level;
    // The tents at an octant's edges are halves, with their centroids a third of the way in.
    float slope = clamp(float(k), 1.0 / 3.0, float(last) - 1.0 / 3.0) / float(last);
    float width = k < 0 || k > last ? 0.0 : k == 0 || k == last ? 0.5 : 1.0;
    float angle = share * width / (1.0 + slope * slope);
    return angle * vec4(radiance(probe, clamp(k, 0, last), beyond), 1.0);
}

void main() {
    int i;
    ivec2 probe = own_probe(cone_count(level), i);
#ifdef SUMMED
    // Level 0 has one cone: the whole octant.
    vec4 beyond = outside(probe, 0.5);
    vec4 total = weighted(probe, 0, 1.0, beyond) + weighted(probe, 1, 1.0, beyond);
    color = total / (8.0 * total.a);
#else
    vec4 beyond = outside(probe, float(2 * i));
    vec4 total = weighted(probe, 2 * i, 1.0, beyond);
    total += weighted(probe, 2 * i - 1, 0.5, beyond) + weighted(probe, 2 * i + 1, 0.5, beyond);
    color = min(total / total.a, GFX_BRIGHTEST);
#endif
}
