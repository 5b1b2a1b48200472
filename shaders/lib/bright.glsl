// Keeps the edge of a shape that is brighter than white antialiased after tone mapping.
//
// A pixel that such a shape barely covers is already white, so a plain box filter leaves steps.
// The shape is drawn as two instead: a bright core, and a rim, as bright as white and one pixel
// wider. Both are box-filtered, and together they give the shape's own amount of light, so its halo
// stays steady as it moves. The edge that tone mapping leaves visible is the rim's.

const float GFX_RIM_WIDTH = 1.0;  // In pixels.

// The share of a premultiplied colour that the rim has. It is 1 if the colour needs no rim.
float gfx_rim_share(vec3 color) {
    return 1.0 / max(max(color.r, color.g), max(color.b, 1.0));
}

// How far the edges of the rim and of the core lie outside that of a shape `radius` pixels thick.
// A shape too thin to have a core is all rim.
vec2 gfx_rim_offsets(float share, float radius) {
    float inset = min(share * GFX_RIM_WIDTH, radius);
    return vec2(inset / share - inset, -inset);
}
