// The first half of a distance transform: the nearest solid pixel in each row. The result is how
// many pixels away that is, and how far beyond its centre the layer's edge lies.

uniform sampler2D layer;
uniform float threshold;
uniform int reach;

out vec4 nearest;

float alpha_at(vec2 pixel) {
    return gfx_texel(layer, clamp(pixel, vec2(0.5), gfx_size - 0.5)).a;
}

// Antialiasing says where between two pixels the edge is: the fainter neighbour's alpha and the
// solid pixel's own add up to how far the layer reaches.
float depth_at(vec2 pixel) {
    vec4 around = vec4(
        alpha_at(pixel + vec2(1.0, 0.0)), alpha_at(pixel - vec2(1.0, 0.0)),
        alpha_at(pixel + vec2(0.0, 1.0)), alpha_at(pixel - vec2(0.0, 1.0)));
    vec2 across = min(around.xz, around.yw), inward = max(around.xz, around.yw);
    bool sideways = inward.x - across.x > inward.y - across.y;
    float own = alpha_at(pixel), full = max(own, sideways ? inward.x : inward.y);
    return min((own + (sideways ? across.x : across.y)) / max(full, 1e-6) - 0.5, 1.0);
}

void main() {
    nearest = vec4(1e4, 0.0, 0.0, 0.0);
    for (int i = 0; i <= reach; i++) {
        vec2 left = gl_FragCoord.xy - vec2(i, 0.0), right = gl_FragCoord.xy + vec2(i, 0.0);
        float on_left = alpha_at(left), on_right = alpha_at(right);
        if (max(on_left, on_right) >= threshold) {
            nearest.xy = vec2(i, depth_at(on_left > on_right ? left : right));
            break;
        }
    }
}
