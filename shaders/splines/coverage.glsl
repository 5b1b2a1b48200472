// How much of a pixel a stroke covers.

vec4 edge_footprint;  // The pixel's footprint along the nearest edge.

// The share of a pixel between its centre and an edge `x` pixels away.
float within(float x) {
    float reach = min(x, edge_footprint.x), slope = max(reach - edge_footprint.y, 0.0);
    return reach * edge_footprint.z - slope * slope * edge_footprint.w;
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

// The squared distance from the centre of a round end. `band` treats the edge as straight, which
// would make the end too fat, so this adds a pixel's variance.
float round_end(float past, float across) {
    return past * past + across * across + min(past * past, 1.0 / 12.0);
}

#ifdef DASH
uniform vec2 dashes[8];  // The middle and half the length of each, in repeats of the pattern.
uniform int dash_count;
uniform float dash_period;  // In world units.
uniform float dash_phase;   // How far into the pattern a path starts, in repeats.

// The share within a dash, `travelled` world units along the stroke, with every edge moved out by
// `grow` pixels. Dashes have the path's caps. All of a `corner` is at one place on the path, so it
// is in a dash or out, and never half of each.
float dashed(float travelled, float across, float radius, float grow, bool corner) {
    float period = dash_period * gfx_zoom, extension = (cap == BUTT ? 0.0 : radius) + grow;
    float here = travelled / dash_period, last = path.x / dash_period * 0.99999;
    float nearest = 1e15, covered = 0.0, mean = 0.0;
    float head = 1e15, lead = 0.0;  // Where the first dash starts, and where one on the start ends.
    vec2 tail = vec2(-1e15);        // Where the last dash starts and ends.
    for (int i = 0; i < dash_count; i++) {
        vec2 dash = dashes[i] - vec2(dash_phase, 0.0), ends = dash.x + vec2(-dash.y, dash.y);
        // The repeats on either side. One that lies off the path must not reach in with its cap.
        vec2 middles = floor(here - dash.x) + dash.x + vec2(0.0, 1.0);
        bvec2 off = bvec2(middles.x + dash.y < 0.0, middles.y - dash.y > last);
        vec2 apart = mix(abs(here - middles) * period, vec2(1e15), off);
        float half_length = dash.y * period, reach = max(half_length + extension, 0.0);
        nearest = min(nearest, min(apart.x, apart.y) - half_length);
        covered += band(apart.x, reach) + band(apart.y, reach);
        mean += 2.0 * reach / period;
        vec2 first = ceil(-ends.y) + ends, latest = floor(last - ends.x) + ends;
        if (first.x > latest.x) continue;
        head = min(head, first.x);
        // A dash that ends at the very start lies before the path.
        if (first.x <= 1e-6 && first.y > 1e-6) lead = first.y;
        tail = max(tail, latest);
    }
    // On a closed path, caps cross the seam, and dashes that meet there are one. On an open path,
    // a dash that reaches an end is cut by the path's own cap alone.
    bool closed = path.y > 0.0, on_start = lead > 0.0, on_end = tail.y >= last;
    float gap = last + min(max(head, 0.0) - here, here - min(tail.y, last));
    if (!closed || cap == BUTT) gap = 1e15;
    if (on_start && (on_end || !closed)) gap = min(gap, here - lead);
    if (on_end && (on_start || !closed)) gap = min(gap, tail.x - here);
    nearest = min(nearest, gap * period);
    covered = max(covered, 0.5 + below(extension - gap * period));
    // Lengths along the path stretch on the outside of a bend.
    float past = max(nearest, 0.0) * sqrt(clamp(1.0 - arc.w * across, 0.5, 2.0));
    covered = corner ? step(0.999, covered) : min(covered, 1.0);
    float body = band(across, radius + grow);
    float sharp = cap == ROUND ? band(sqrt(round_end(past, across)), radius + grow) : body * covered;
    // A pattern finer than the pixels fades to its mean.
    return mix(body * min(mean, 1.0), sharp, smoothstep(1.0, 2.0, period));
}
#endif
