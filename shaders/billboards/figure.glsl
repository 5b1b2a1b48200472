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
    vec2 turn;       // Cosine and sine of its rotation about its middle, clockwise on the screen.
    float intensity;
    float lit;
    bool turns;      // Whether its silhouette faces each light, or stays across the screen.
};

Figure figure_at(sampler2D figures, int index) {
    int first = FIGURE_TEXELS * index;
    vec4 place = gfx_fetch(figures, first), body = gfx_fetch(figures, first + 1);
    vec4 region = gfx_fetch(figures, first + 2), pose = gfx_fetch(figures, first + 6);
    int flags = int(pose.z);
    vec2 sense = 1.0 - 2.0 * vec2(flags & 1, flags >> 1 & 1);
    vec2 size = max(place.zw, 1e-6);
    return Figure(place.xy, size, body.x, body.y, body.z, body.w, region, sense,
                  pose.xy, pose.w, float(flags < 8), (flags & 4) == 0);
}

// Takes offsets in the image to offsets on the screen, both with y down.
mat2 figure_turn(Figure figure) {
    return mat2(figure.turn, -figure.turn.y, figure.turn.x);
}

// The silhouette at `point.x` right of the foot and `point.y` above it, blurred over `blur`. It is
// the mean of two samples, `spread` to either side. All are in world units.
float figure_alpha(sampler2D atlas, Figure figure, vec2 point, float blur, float spread) {
    vec2 density = figure.region.zw / figure.size, scale = figure.sense * density;
    vec2 texel = vec2(point.x, figure.top - 0.5 * figure.size.y - point.y) * figure_turn(figure);
    vec4 texels = (texel.xyxy + spread * figure.turn.xyxy * vec4(1.0, -1.0, -1.0, 1.0)) * scale.xyxy;
    float width = clamp(blur * density.x, 1.0, exp2(FIGURE_LAST_LEVEL)), level = log2(width);
    bvec4 inside = lessThanEqual(abs(texels), 0.5 * (figure.region.zwzw + width));
    vec4 uv = (texels + figure.region.xyxy + 0.5 * figure.region.zwzw) / textureSize(atlas, 0).xyxy;
    return 0.5 * ((all(inside.xy) ? textureLod(atlas, uv.xy, level).a : 0.0)
        + (all(inside.zw) ? textureLod(atlas, uv.zw, level).a : 0.0));
}
