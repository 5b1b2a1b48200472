// One row of the table of figures, as gfx/passes/billboards/layout.py writes it.

#include "lib/table.glsl"

const int FIGURE_TEXELS = 7;
const float FIGURE_LAST_LEVEL = 3.0;  // Coarser mipmaps would mix neighbours in the atlas.

struct Figure {
    vec2 foot;       // Where it stands in the world: the middle of its width.
    vec2 size;       // In world units.
    float top;       // The height of the image's top edge above the foot.
    float roof;      // The height of a box's wall. Below 0 if it is no box.
    float shadow;    // How dark a shadow it casts.
    float id;        // As in the green of the heights.
    vec4 region;     // Its image in the atlas: x, y, width and height in texels.
    vec2 sense;      // -1 along an axis that is flipped.
    float rotation;  // About the image's middle, clockwise on the screen, in radians.
    float intensity;
    float lit;
    bool turns;      // Whether its silhouette faces each light, or stays across the screen.
};

Figure figure_at(sampler2D figures, int index) {
    int first = FIGURE_TEXELS * index;
    vec4 place = gfx_fetch(figures, first), body = gfx_fetch(figures, first + 1);
    vec4 region = gfx_fetch(figures, first + 2), pose = gfx_fetch(figures, first + 6);
    int flags = int(pose.x);
    vec2 sense = 1.0 - 2.0 * vec2(flags & 1, flags >> 1 & 1);
    vec2 size = max(place.zw, 1e-6);
    return Figure(place.xy, size, body.x, body.y, body.z, body.w, region, sense,
                  pose.y, pose.z, pose.w, flags < 4);
}

// Takes offsets in the image to offsets on the screen, both with y down.
mat2 figure_turn(Figure figure) {
    if (figure.rotation == 0.0) {
        return mat2(1.0);
    }
    float c = cos(figure.rotation), s = sin(figure.rotation);
    return mat2(c, s, -s, c);
}

// The silhouette at `point.x` right of the foot and `point.y` above it, blurred over `blur`.
// All three are in world units.
float figure_alpha(sampler2D atlas, Figure figure, vec2 point, float blur) {
    vec2 offset = vec2(point.x, figure.top - 0.5 * figure.size.y - point.y) * figure_turn(figure);
    vec2 density = figure.region.zw / figure.size;
    float level = min(log2(max(blur * density.x, 1.0)), FIGURE_LAST_LEVEL);
    vec2 texel = offset * figure.sense * density, reach = 0.5 * (figure.region.zw + exp2(level));
    if (any(greaterThan(abs(texel), reach))) {
        return 0.0;
    }
    texel += figure.region.xy + 0.5 * figure.region.zw;
    return textureLod(atlas, texel / vec2(textureSize(atlas, 0)), level).a;
}
