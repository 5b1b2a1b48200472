// Colours and lights a mesh by the noise at each pixel. The relief comes from Morten Mikkelsen's
// "Bump Mapping Unparametrized Surfaces on the GPU" (2010); the highlight is Blinn's.

#include "lib/color.glsl"
#include "lib/gradient.glsl"
#include "solid.glsl"

uniform sampler2D table;
uniform float low;
uniform float span;
uniform float bump;
uniform float gloss;
uniform float glow;
uniform vec3 rim;
uniform vec3 toward_light;
uniform vec3 sunlight;
uniform vec3 ambient;
uniform int samples;
uniform sampler2D behind;
uniform vec2 corner;
uniform float refraction;

in vec3 rest;
in vec3 rest_normal;
in vec3 to_eye;
out vec4 color;

const float TIGHTEST_HIGHLIGHT = 10.0;  // The log2 of Blinn's exponent at full gloss.

vec3 unit(vec3 v) {
    v /= max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-30));
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

// The normal of a surface that is raised by `height`, given its steps to the next two samples.
vec3 raised(vec3 normal, vec3 across, vec3 down, float height) {
    vec3 a = cross(down, normal), b = cross(normal, across);
    float area = dot(across, a);
    return unit(abs(area) * normal - sign(area) * (dFdx(height) * a + dFdy(height) * b));
}

void main() {
    vec3 across = dFdx(rest), down = dFdy(rest);
    float value = solid_noise(rest, sqrt(length(across) * length(down)) * float(samples));
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 smooth_normal = unit(rest_normal), view = unit(to_eye);
    vec3 normal = raised(smooth_normal, across, down, (displacement + bump) * value);
    normal = side * unit(mat3(model) * normal);
    smooth_normal = side * unit(mat3(model) * smooth_normal);

    // Relief may face the light where the mesh as a whole shades it.
    float day = smoothstep(-0.15, 0.1, dot(smooth_normal, toward_light));
    float lit = max(dot(normal, toward_light), 0.0) * day;
    color = gfx_gradient(table, (value - low) / span);
    color.rgb *= ambient + sunlight * lit + glow;

    float facing = max(dot(normal, unit(toward_light + view)), 1e-6);
    float highlight = gloss * lit * pow(facing, exp2(2.0 + gloss * (TIGHTEST_HIGHLIGHT - 2.0)));
    float grazing = 1.0 - abs(dot(smooth_normal, view));
    float wrapped = smoothstep(-0.5, 1.0, dot(smooth_normal, toward_light));
    vec3 sheen = sunlight * highlight
        + rim * (ambient + glow + sunlight * wrapped) * grazing * grazing * grazing;
    color.rgb = min(color.rgb + sheen, GFX_BRIGHTEST);
    color.a += (1.0 - color.a) * min(max(sheen.r, max(sheen.g, sheen.b)), 1.0);
#ifdef REFRACTION
    vec2 pixel = corner + gl_FragCoord.xy / float(samples);
    vec2 bend = gfx_to_pixels * (refraction * (dot(normal, view) * view - normal).xy);
    color += gfx_filtered(behind, pixel + bend) * (1.0 - color.a);
#endif
}
