// Ends a vertex shader. Hardware interpolates between vertices that it has moved to a 256th of a pixel.

#undef main
uniform vec2 pretend_viewport;

void main() {
    unsnapped_main();
    vec2 steps = 128.0 * pretend_viewport / gl_Position.w;
    if (gl_Position.w > 0.0) gl_Position.xy = round(gl_Position.xy * steps) / steps;
}
