// What shape.vert tells shape.frag of one shape. Each defines SHARED as its end of a flat varying.
// "Local" coordinates are those of the shape's own points.

SHARED vec4 anchor;     // A pixel near the shape, then the same point in local coordinates.
SHARED vec4 to_local;   // The columns of a matrix that turns and scales an offset in pixels.
SHARED vec4 grid_box;   // The grid's least corner, then its cells to a local unit.
SHARED ivec3 grid;      // Its columns, its rows and its first cell.
SHARED vec4 tint;       // Linear and premultiplied, with its intensity.
// Pixels to a local unit, then the cosine and sine of the angle, within 45 degrees of 0, between
// the local x axis and a side of the pixel.
SHARED vec3 footprint;

#ifdef GRADIENTS
SHARED vec4 gradient_axes;  // Its local origin, then the rates at which it changes along x and y.
SHARED vec2 gradient_kind;  // Its row, and 1 if it is radial.
#endif
