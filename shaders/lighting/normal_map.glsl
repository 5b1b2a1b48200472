// Reads the `normals` of a `Lighting`.

uniform sampler2D normals;
uniform bool premultiplied;
uniform float green_up;  // 1, or -1 if the map's green points down.

// With green up. `plain` is the normal where the map is clear.
vec3 mapped_normal(vec3 plain, vec2 pixel) {
    vec4 texel = gfx_texel(normals, pixel);
    vec3 stored = premultiplied ? texel.xyz : texel.xyz * texel.a;
    return plain * (1.0 - texel.a) + (2.0 * stored - texel.a) * vec3(1.0, green_up, 1.0);
}
