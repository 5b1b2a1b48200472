// What particle.vert hands to particle.frag. Only along a trail does a particle's look vary.

#ifdef TRAIL
#define OF_PARTICLE VARYING
#else
#define OF_PARTICLE flat VARYING
#endif

OF_PARTICLE vec4 color;
// A disc covers `z - w * distance`. xy is its centre if it is a point, or else the offset from that.
// For an image, xy is the place in the frame, and zw which frame.
#ifdef POINTS
flat VARYING vec4 disc;
#else
VARYING vec4 disc;
#endif
// The rim's share of the colour, and how much less than it the core covers: see lib/bright.glsl.
OF_PARTICLE vec2 rim;
#ifdef TRAIL
flat VARYING vec4 brightest;  // Of the colours near this piece.
#endif
#ifdef MIXED
flat VARYING vec2 blend;  // How much it covers what is under it, and 1 if it multiplies that.
#endif
#ifdef SHAPED
flat VARYING vec4 detail;  // Its form plus its age, its erosion, a random number and its softness.
flat VARYING vec3 inside;  // The colour of a puff's inside.
flat VARYING vec3 body;    // The way up the screen in its own axes, and its radius in pixels.
#endif
#ifdef HEIGHTS
flat VARYING float foot;  // In pixels down the screen.
#endif
