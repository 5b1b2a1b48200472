// Puts the layer that meshes were drawn in back in its window, each pixel the mean of its samples.

uniform sampler2D layer;
uniform vec2 corner;
uniform int samples;

vec4 effect(vec4 color, vec2 pixel) {
    ivec2 first = ivec2(floor(pixel - corner)) * samples;
    ivec2 within = clamp(first, ivec2(0), textureSize(layer, 0) - samples), step = ivec2(0);
    vec4 sum = vec4(0.0);
    do {
        sum += texelFetch(layer, within + step, 0);
        if (++step.x == samples) step = ivec2(0, step.y + 1);
    } while (step.y < samples && first == within);
    return first == within ? sum / float(samples * samples) : color;
}
