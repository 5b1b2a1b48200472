// The share of a light that reaches a pixel, past the casters of its cell.

#include "beam.glsl"

// After so many sweeps, the nth more goes on by at least n * n * HASTE. So there are at most 32.
const float UNHURRIED = 20.0, HASTE = 1.0 / 512.0;

#if defined(SIDES) || defined(GROUP) || defined(GROUP_IS_FEW)
flat in uvec4 light_cell;  // See light.vert.
#endif
#ifdef GROUP_IS_FEW
flat in vec4 first_ends, second_ends, third_ends;
#endif

// The last solid that was asked whether it holds the pixel, and the answer.
int asked = -1;
bool answer = false;

bool holds_pixel(GfxSolid solid) {
    if (asked != solid.all.solid) {
        int winding = 0;
        bool near = length(from_pixel(solid.circle.xyxy).xy) < solid.circle.z;
        for (int i = 0; i < (near ? solid.all.count : 0); i++) {
            vec4 ends = gfx_posed(gfx_edge(solid.all, i), solid.pose);
            winding += gfx_winding(from_pixel(ends), vec2(0.0));
        }
        asked = solid.all.solid;
        answer = winding > 0;
    }
    return answer;
}

// The share of the light that a figure's silhouette stops.
float silhouette(Figure figure) {
    bool sun = beam.depth == SUN_DEPTH;
    vec2 foot = from_pixel(figure.foot.xyxy).xy, to_lamp = beam.toward * beam.depth - foot;
    vec2 normal = sun ? beam.toward : to_lamp * inversesqrt(max(dot(to_lamp, to_lamp), 1e-12));
    if (!figure.turns) normal = dot(beam.toward, down()) < 0.0 ? -down() : down();
    // Its right stays on the right of the screen, whether it is lit from in front or from behind.
    vec2 right = vec2(-normal.y, normal.x);
    right *= dot(right, rightward()) < 0.0 ? -1.0 : 1.0;
    float lean = dot(beam.toward, normal), way = dot(foot, normal) / max(lean, 1e-3);
    if (lean < 1e-3 || way <= 0.0 || way >= beam.depth) return 0.0;

    vec2 point = vec2(dot(way * beam.toward - foot, right), spot.height + beam.slope * way);
    float width = max(beam.flare * way, beam.blur * (1.0 - way / beam.depth));
    float alpha = figure_alpha(atlas, figure, point, width, 0.5 * beam.flare * way);
    float behind = min(way / max(pixel_width(), 0.5), 1.0);
    return alpha * figure.shadow * behind * unfaded(way);
}

void take(uint caster, bool blocks_all) {
    int first = int(caster & SPAN_MASK), run = int(caster >> RUN_SHIFT & RUN_MASK);
    Matter matter = OPAQUE;
    vec4 ends = vec4(0.0);
#ifdef SILHOUETTES
    if (caster >= FIGURE) {
        Figure figure = figure_at(figure_table, first);
        if (figure.id == spot.figure) return;
        if ((caster & BOX_EDGE) == 0u) {
            float hidden = silhouette(figure) * float(run) / float(RUN_MASK);
            // Those that do not turn stand edge to edge, and each covers a part of the seam.
            if (figure.turns) sweep.stain *= 1.0 - hidden; else sweep.fenced += hidden;
            return;
        }
        vec4 foot = from_pixel(figure.foot.xyxy);
        if (run >= 4 && holds(figure, -foot.xy) == 0.0) return;
        ends = foot + box_edge(figure, run);
        matter.height = figure.roof;
        matter.opacity = figure.shadow;
    }
#endif
#ifdef WALLS
    if (caster < FIGURE) {
        ends = from_pixel(ends_of(caster));
#ifdef PARTIAL
        if ((caster & PARTLY) != 0u) {
            GfxSolid solid = gfx_solid_of_edge(first);
            bool reversed = (caster & REVERSED) != 0u;
            bool spares = solid.lit_face && !reversed && holds_pixel(solid);
            float depth = reversed ? solid.depth : 0.0;
            matter = Matter(solid.height, 1.0, depth, solid.tinted, solid.tint, spares);
        }
#endif
    }
#endif
#if defined(WALLS) || defined(BOXES)
    cover(ends, matter);
#endif
}

// The cell's index, how many casters it lists, and where to walk on from. Outside all cells, the
// pixel walks the trees from the start.
uvec3 cell_of(Light light) {
#ifdef GROUP
    return light_cell.xyz;
#elif defined(COUNTS)
    vec2 place = floor(-from_pixel(first_corner(light).xyxy).xy / cell_side());
    if (all(greaterThanEqual(place, vec2(0.0))) && all(lessThan(place, light.cells.yz))) {
        int index = int(light.cells.x + place.y * light.cells.y + place.x);
        return uvec3(index, gfx_fetch(counts, index).xy);
    }
#endif
    return uvec3(0u, 0u, packed_walk(first_walk()));
}

// Settles the diameter from `start` on, as far as it can, and returns the light that it passes.
vec3 sweep_from(inout float start, float turn, Light light, uvec3 listed) {
    vec4 lows = vec4(start, 1.0, 1.0, 1.0), highs = vec4(1.0, 0.0, 0.0, 0.0);
    float late = max(turn - UNHURRIED, 0.0);
    float least = start + late * late * HASTE;
    sweep = Sweep(start, least, lows, highs, 1.0, 1.0, 0.0, vec3(1.0), vec3(0.0), 0.0);
    int i = 0, count = int(listed.y);
    // All the pixels of a polygon take the same turns, so there llvmpipe can be spared an idle one.
#if defined(GROUP_IS_FEW)
    do {
        cover(from_pixel(i == 0 ? first_ends : i == 1 ? second_ends : third_ends), OPAQUE);
    } while (++i < count);
#elif defined(GROUP_IS_SOME)
    do {
        take(caster_at(int(listed.x), i), false);
    } while (++i < count);
#else
    for (; i < count && is_open(); i++) take(caster_at(int(listed.x), i), false);
    GfxWalk walk = unpacked_walk(listed.z);
    while (walk.tree < GFX_TREES && is_open()) {
        take_next_leaf(hull_of(light, spot.base + spot.step, 0.0), walk);
    }
#endif
    float end = max(sweep.stretch, sweep.least);
    // The next sweep starts at the first open place that is left.
    vec4 left = max(sweep.lows, end);
    left = mix(vec4(sweep.known), left, lessThan(left, sweep.highs));
    start = min(min(left.x, left.y), min(left.z, left.w));
    float seen = dot(max(min(sweep.highs, end) - sweep.lows, 0.0), vec4(1.0));
    seen *= max(1.0 - sweep.fenced, 0.0);
    return seen * (1.0 - sweep.veil) * sweep.stain * (1.0 - sweep.rim);
}

// `offset` leads from the light to the pixel.
vec3 passed(Light light, vec2 offset) {
    uvec3 listed = cell_of(light);
#ifndef GROUP
    if (listed.y == DARK) return vec3(0.0);
    if (listed.y == 0u && unpacked_walk(listed.z).tree == GFX_TREES) return vec3(1.0);
#endif

    beam = beam_to(light, offset);
    float start = 0.0;
#if !defined(SPLITS) && (defined(GROUP_IS_FEW) || !defined(WALLS))
    return sweep_from(start, 0.0, light, listed);
#else
    vec3 sum = vec3(0.0);
    float turn = 1.0;
    // This loop may end at its foot (see world/edges.glsl), since a later turn would add nothing.
    do {
        sum += sweep_from(start, turn++, light, listed);
    } while (start < 1.0 - TOUCHING);
    return sum;
#endif
}
