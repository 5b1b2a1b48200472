// The forms that a particle can have besides a disc, and their erosion.

// In the order of `Form` in parameters.py.
const int PUFF = 1, FLARE = 2, RING = 3, SHARD = 4;

uniform sampler2D noise;  // See noise.frag.

#define AGE fract(detail.x)
#define EROSION detail.y
#define SEED detail.z
#define SOFTNESS detail.w
#define UP body.xy
#define RADIUS body.z

// `p` runs from -1 to 1 across a particle. The pattern swells with age, so a puff seems to boil.
vec4 noise_at(vec2 p) {
    return textureLod(noise, p * (0.25 - 0.07 * AGE) + fract(SEED * vec2(61.0, 389.0)), 0.0);
}

// What erosion leaves. It eats where `strength` is least, and from the outside first.
float uneroded(vec2 p, float strength, float softness) {
    float width = max(softness, 3.0 / RADIUS), level = mix(strength, 1.0 - dot(p, p), 0.3);
    return smoothstep(0.0, width, max(level, 0.0) + width - EROSION * (1.0 + width));
}

// A cloud of billows that are lit from above. Its younger inside shows between them, and its thin
// parts are deeper in hue, which gives a flame its hot core and its red fringe.
vec4 puff(vec2 p, vec4 billows) {
    float relief = 1.0 - 0.75 * SOFTNESS;
    float depth = 1.0 - length(p) - 0.42 * max(0.85 - billows.x, 0.0) - 0.1 * billows.a;
    float heat = smoothstep(0.15, 0.95, 0.5 * depth + 0.5 * billows.a + 1.3 * relief * (0.62 - billows.x));
    vec3 light = mix(color.rgb, inside, heat);
    float lit = relief * dot(1.1 * billows.yz + 0.3 * p, UP) * (1.0 - 0.7 * heat);
    float tone = clamp(0.6 + 0.5 * depth + 0.1 * billows.x + 0.6 * lit - 0.15 * EROSION, 0.1, 1.0);
    vec3 hue = max(light / max(brightness_of(light), 1e-6), 1e-3);
    light *= pow(hue, vec3(1.3 * (1.0 - tone))) * (1.15 * tone * tone + 0.15);
    return vec4(light, color.a) * smoothstep(0.0, max(0.7 * SOFTNESS, 1.5 / RADIUS), depth);
}

// The light of a ray along x that narrows toward its tip. A thin one is drawn wider, and fainter.
float ray(vec2 p, float reach) {
    float left = max(1.0 - abs(p.x) / reach, 0.0), width = (0.015 + 0.06 * SOFTNESS) * left;
    float drawn = max(width, 0.7 / RADIUS);
    return left * width / drawn * exp(-p.y * p.y / (drawn * drawn));
}

// A glint: a bright centre in a halo, with four long rays and four short ones.
float flare(vec2 p) {
    vec2 slanted = vec2(p.x + p.y, p.x - p.y) * 0.7071;
    float left = max(1.0 - length(p), 0.0), halo = left * left * left * left;
    float rays = ray(p, 1.0) + ray(p.yx, 1.0) + 0.4 * (ray(slanted, 0.5) + ray(slanted.yx, 0.5));
    return min(0.8 * rays * left * left + halo * (0.35 * SOFTNESS + 2.0 * halo * halo), 1.0);
}

// A shock front: sharp outside, and fading inward over `softness` of the radius.
vec4 ring(vec2 p) {
    float depth = (1.0 - length(p)) * RADIUS, width = max(SOFTNESS * RADIUS, 3.0);
    float wake = clamp(1.0 - (depth - 1.0) / width, 0.0, 1.0);
    return edge(depth / 1.5) * wake * wake * wake;
}

// A splinter with four uneven corners, and a ridge that leaves one face in shade.
vec4 shard(vec2 p) {
    vec4 u = fract(SEED * vec4(17.0, 113.0, 547.0, 2039.0));
    vec2 corners[4] = vec2[](
        vec2(1.0, 0.0), vec2(0.9 * u.x - 0.6, 0.3 + 0.35 * u.y), vec2(-0.9, 0.3 * u.z - 0.15),
        vec2(0.3 - 0.9 * u.z, -0.25 - 0.35 * u.w)
    );
    float depth = 1.0;
    for (int i = 0; i < 4; i++) {
        vec2 side = normalize(corners[(i + 1) & 3] - corners[i]);
        depth = min(depth, dot(p - corners[i], vec2(-side.y, side.x)));
    }
    float lit = clamp(p.y * RADIUS, -1.0, 1.0) * UP.y;
    return color * vec4(vec3(0.8 + 0.45 * lit), 1.0) * edge(depth * RADIUS + 0.5);
}

// The colour at an offset from the particle's centre, in pixels.
vec4 form_at(vec2 offset) {
    int form = int(detail.x);
    vec2 p = offset / RADIUS;
    vec4 here = noise_at(p), paint;
    if (form == PUFF) paint = puff(p, here);
    else if (form == FLARE) paint = color * flare(p);
    else if (form == RING) paint = color * ring(p);
    else if (form == SHARD) paint = shard(p);
    else paint = color * edge(disc.z - disc.w * length(offset));
    float strength = form == PUFF ? mix(here.a, here.x, 0.45) : here.a;
    return paint * uneroded(form == RING ? vec2(0.5) : p, strength, 0.1 + 0.4 * SOFTNESS);
}
