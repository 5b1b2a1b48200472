// Particles as point lights.

#include "common.glsl"

uniform sampler2D places, colors;

layout(location = 0) out vec4 place;
layout(location = 1) out vec4 color;

void main() {
    int slot = SOURCE + claim_slot() * LIGHT_STRIDE;
    vec4 particle = gfx_fetch(places, slot);
    color = vec4(gfx_fetch(colors, slot).rgb * LIGHT_INTENSITY, 1.0);
    bool shines = particle.z >= 0.0 && color.rgb != vec3(0.0);
    place = vec4(particle.xy, shines ? LIGHT_RADIUS * BURST_SCALE : 0.0, 0.0);
}
