// The second half of a distance transform, down each column, and the line that it gives.

uniform sampler2D rows;
uniform int reach;
uniform float pixels;  // The line's width.
uniform vec4 ink;

vec4 effect(vec4 color, vec2 pixel) {
    ivec2 size = textureSize(rows, 0), here = ivec2(pixel);
    float away = 1e4;
    bool inside = true;  // Whether this pixel and those above and below are solid.
    for (int y = max(here.y - reach, 0); y <= min(here.y + reach, size.y - 1); y++) {
        vec2 nearest = texelFetch(rows, ivec2(here.x, y), 0).xy;
        away = min(away, length(vec2(nearest.x, y - here.y)) - nearest.y);
        inside = inside && (abs(y - here.y) > 1 || (nearest.x == 0.0 && nearest.y >= 1.0));
    }
    // The line lies behind the layer's antialiased edge, but not behind a translucent middle.
    float line = inside ? 0.0 : clamp(pixels + 0.5 - away, 0.0, min(pixels, 1.0));
    return color + ink * (line * (1.0 - min(color.a, 1.0)));
}
