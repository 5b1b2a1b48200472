// Reads what `Canvas.table` uploads: vec4s in reading order, 1024 to a row.

vec4 gfx_fetch(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & 1023, index >> 10), 0);
}

uvec4 gfx_fetch(usampler2D table, int index) {
    return texelFetch(table, ivec2(index & 1023, index >> 10), 0);
}

// The index of the texel that a fragment writes, in a table that is drawn to.
int gfx_table_index(vec2 fragment) {
    return int(fragment.y) * 1024 + int(fragment.x);
}
