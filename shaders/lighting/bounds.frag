// For each tile of the light map, the box of the ground that its texels stand on.

#include "ground.glsl"

out vec4 box;

void main() {
    view = read_view();
    vec2 corner = floor(gl_FragCoord.xy) * float(TILE) + 0.5;
    box = vec4(1e30, 1e30, -1e30, -1e30);
    for (int i = 0; i < TILE * TILE; i++) {
        Spot spot = spot_at(corner + vec2(i % TILE, i / TILE));
        vec2 ground = spot.base + spot.step;
        box = vec4(min(box.xy, ground), max(box.zw, ground));
    }
}
