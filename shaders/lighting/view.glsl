// The numbers that every pixel of a light map needs. Each `main` sets `view` first. llvmpipe reads
// a uniform as slowly as a texture, so they are read once, and in the vertex shader if they can be.

uniform vec2 texel_size;  // In the frame's pixels.
uniform float grain;
uniform vec4 region;
uniform float cell;
uniform int cell_count;

struct View {
    vec4 axes;    // One texel to the right and one down, in the world.
    vec4 middle;  // Of the frame: in texels, then in the world.
    vec4 lists;   // The low corner of the ground that has cells, their side, and how many.
    vec4 sizes;   // The unit vector down the screen, its handedness, and the width of a pixel.
};

View view;

View read_view() {
    return View(
        vec4(gfx_to_world[0] * texel_size.x, gfx_to_world[1] * texel_size.y),
        vec4(0.5 * gfx_size / texel_size, gfx_center),
        vec4(region.xy, cell, cell_count),
        vec4(gfx_to_world[1] * gfx_zoom, sign(determinant(gfx_to_pixels)), grain));
}

// The ways down and to the right on the screen, as unit vectors in the world.
vec2 down() {
    return view.sizes.xy;
}

vec2 rightward() {
    return view.sizes.z * vec2(view.sizes.y, -view.sizes.x);
}

float pixel_width() {
    return view.sizes.w;
}

float cell_side() {
    return view.lists.z;
}

int all_cells() {
    return int(view.lists.w);
}
