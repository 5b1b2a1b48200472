// Goes before each tab of a Shadertoy shader: its inputs, and what WebGL 2 has that GLSL 3.30 lacks.

#extension GL_ARB_shading_language_packing : enable

#define HW_PERFORMANCE 1
#define iGlobalTime iTime
// Desktop GLSL has its own use for these names.
#define noise1 noise1_
#define noise2 noise2_
#define noise3 noise3_
#define noise4 noise4_
#define packed packed_

uniform vec3 iResolution;
uniform float iTime;
uniform float iTimeDelta;
uniform float iFrameRate;
uniform int iFrame;
uniform vec4 iMouse;
uniform vec4 iDate;
uniform float iSampleRate;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];
uniform sampler2D iChannel0;
uniform sampler2D iChannel1;
uniform sampler2D iChannel2;
uniform sampler2D iChannel3;

out vec4 gfx_result;

void mainImage(inout vec4, vec2);

void main() {
    vec4 color = vec4(0.0);
    mainImage(color, gl_FragCoord.xy);
    gfx_result = color;
}
