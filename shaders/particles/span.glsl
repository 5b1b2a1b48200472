// What span.vert hands on. The start of the row saves every fragment from fetching it.

const int HANDED_TEXELS = 13;

flat VARYING int first_texel;
flat VARYING vec4 handed[HANDED_TEXELS];
