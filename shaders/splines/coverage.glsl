// How much of a pixel a stroke covers.

vec4 seen;  // The pixel's footprint along the nearest edge.

// The share of a pixel between its centre and an edge `x` pixels away.
float within(float x) {
    float reach = min(x, seen.x), slope = max(reach - seen.y, 0.0);
    return reach * seen.z - slope * slope * seen.w;
}

// The share below an edge `x` pixels above the centre, less a half.
float below(float x) {
    float share = within(abs(x));
    return x < 0.0 ? -share : share;
}

// The share within `radius` of a line at `across`. It is exact for hairlines too.
float band(float across, float radius) {
    return within(radius + abs(across)) + below(radius - abs(across));
}

// The squared distance from the centre of a round end. `band` takes the edge for straight, and
// would fatten it, so this adds a pixel's variance.
float round_end(float past, float across) {
    return past * past + across * across + min(past * past, 1.0 / 12.0);
}

#ifdef DASH
uniform vec2 dashes[8];  // The middle and half the length of each, in repeats of the pattern.
uniform int dash_count;
uniform float dash_period;  // In world units.

// The share within a dash, `travelled` world units along the stroke. Dashes have the path's caps.
// All of a `corner` is at one place on the path, so it is in a dash or out, and never half of each.
float dashed(float travelled, float across, float radius, bool corner) {
    float period = dash_period * gfx_zoom, stub = cap == BUTT ? 0.0 : radius;
    float here = travelled / dash_period, last = path.x / dash_period * 0.99999;
    float nearest = 1e15, wrapped = 1e15, ink = 0.0, mean = 0.0;
    for (int i = 0; i < dash_count; i++) {
        vec2 dash = dashes[i];
        // The repeats on either side. One that lies off the path must not reach in with its cap.
        vec2 middles = floor(here - dash.x) + dash.x + vec2(0.0, 1.0);
        bvec2 off = bvec2(middles.x + dash.y < 0.0, middles.y - dash.y > last);
        vec2 apart = mix(abs(here - middles) * period, vec2(1e15), off);
        float half_length = dash.y * period;
        nearest = min(nearest, min(apart.x, apart.y) - half_length);
        ink += band(apart.x, half_length + stub) + band(apart.y, half_length + stub);
        mean += 2.0 * (half_length + stub) / period;
        // Where the first repeat starts and the last ends: their caps cross a closed path's seam.
        float first = max(ceil(-dash.x - dash.y) + dash.x - dash.y, 0.0);
        float latest = min(floor(last - dash.x + dash.y) + dash.x + dash.y, last);
        if (first <= latest) wrapped = min(wrapped, last + min(first - here, here - latest));
    }
    if (path.y > 0.0 && cap != BUTT) {
        nearest = min(nearest, wrapped * period);
        ink = max(ink, 0.5 + below(stub - wrapped * period));
    }
    // Lengths along the path stretch on the outside of a bend.
    float past = max(nearest, 0.0) * sqrt(clamp(1.0 - arc.w * across, 0.5, 2.0));
    ink = corner ? step(0.999, ink) : min(ink, 1.0);
    float body = band(across, radius);
    float sharp = cap == ROUND ? band(sqrt(round_end(past, across)), radius) : body * ink;
    // A pattern finer than the pixels fades to its mean.
    return mix(body * min(mean, 1.0), sharp, smoothstep(1.0, 2.0, period));
}
#endif
