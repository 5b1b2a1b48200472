// Particles as point lights.

#include "row.glsl"

#define SOURCE int(row(0).z)
#define STRIDE int(row(0).w)
#define RADIUS row(1).x
#define INTENSITY row(1).y

uniform sampler2D places, colors;

layout(location = 0) out vec4 place;
layout(location = 1) out vec4 color;

void main() {
    int slot = SOURCE + claim_slot() * STRIDE;
    vec4 particle = gfx_fetch(places, slot);
    color = vec4(gfx_fetch(colors, slot).rgb * INTENSITY, 1.0);
    bool shines = particle.z >= 0.0 && color.rgb != vec3(0.0);
    place = vec4(particle.xy, shines ? RADIUS : 0.0, 0.0);
}
