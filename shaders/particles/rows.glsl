// The rows of numbers that describe spans of particles. gfx/passes/particles/rows.py reads this
// file, so a field is declared here alone. One with a parameter's name holds that parameter, in the
// manual's units and before `scale`. A range is its low and its high end.

// Every row starts with these two sections.
// [span]
#define FIRST int(row(0).x)    // Its first slot.
#define LENGTH int(row(0).y)
#define SOURCE int(row(0).z)   // Its first slot in the old storage, or its first birth in its series.
#define LOOK int(row(0).w)     // Which curves are its own.
#define SETTLED int(row(1).x)  // How many ticks ago the stored motion is of.
#define STEPS int(row(1).y)
#define PULLS int(row(1).z)    // Where its attractors are.
#define PARENT int(row(1).w)   // The slot of its first particle's parent.
// [burst]
#define BURST_COLOR row(2)     // Its alpha is negative if there is none.
#define BURST_SCALE row(3).x
#define BURST_FOOT row(3).y

// A row of update.frag goes on with these three.
// [look]
#define SIZE row(4).xy
#define END_SIZE row(4).zw     // Negative if there is none.
#define ROTATION row(5).xy
#define SPIN row(5).zw
#define INTENSITY row(6).xy
#define OPACITY row(6).zw
#define SOFTNESS row(7).x
#define LOOPS row(7).y         // Of a flipbook, a second; or see look.glsl.
#define STRETCH row(7).z
#define ALIGN row(7).w
#define FORM row(8).x
#define MULTIPLIES row(8).y
#define FOOT row(8).z
#define MIN_SIZE row(8).w
// [forces]
#define GRAVITY row(9).xy
#define DRAG row(9).zw
#define ACCELERATION row(10).xy
#define ORBIT row(10).zw
#define RADIAL_ACCELERATION row(11).xy
#define TANGENTIAL_ACCELERATION row(11).zw
#define SCALE row(12).x
#define TURBULENCE row(12).y
#define TURBULENCE_SCALE row(12).z
#define TURBULENCE_SPEED row(12).w
#define BOUNCE row(13).xy
#define FRICTION row(13).z
#define DIES_ON_HIT row(13).w
// [moment]
#define FRAME row(14)               // The origin, cosine and sine of a local emitter's axes.
#define ACTING_FRAME row(15)        // The same in the middle of the tick.
#define NEW_POINTS int(row(16).x)   // Of a trail, since the last update.
#define NEWEST_POINT row(16).y      // Seconds since that was laid.
#define POINT_INTERVAL row(16).z
#define TRAIL row(16).w
#define LITTER int(row(17).x)       // Slots to the offspring of one parent.
#define PARENT_STRIDE int(row(17).y)
#define INHERITED row(17).z
#define LAP row(17).w               // The emitter's `loop`.

// A row of spawn.frag goes on with these three. Its times are seconds into a block of ticks.
// [batch]
#define POSE row(4)               // The emitter's x, y, heading and least direction.
#define POSE_CHANGE row(5)        // How fast those change.
#define POSE_TIME row(6).x
// [series]
#define NAME row(7).xy            // In two halves of 16 bits, as is the number of its first birth.
#define NUMBER row(7).zw
#define BLOCK row(8).x
#define FIRST_BIRTH row(8).y
#define INTERVAL row(8).z
#define GRAIN int(row(8).w)       // See capacity.py.
#define BROOD int(row(9).x)       // Particles to a birth, which for offspring is more than one.
#define STRIDE int(row(9).y)      // Slots to a particle.
// [birth]
#define LIFETIME row(10).xy
#define SPEED row(10).zw
#define DISTANCE row(11).xy
#define END_DISTANCE row(11).zw   // Negative if there is none.
#define SHAPE int(row(12).x)
#define SHAPE_SIZE row(12).yz
#define BIRTH_SCALE row(12).w
#define SPREAD row(13).x
#define DIRECTIONS row(13).y      // The width of the range of `direction`.
#define MIRROR row(13).z          // -1 turns directions upside down.
#define OUTWARD row(13).w
#define OFFSET row(14).xy         // A layer's position.
#define INHERIT_VELOCITY row(14).z

// A row of lights.frag goes on with this.
// [light]
#define LIGHT_RADIUS row(4).x
#define LIGHT_INTENSITY row(4).y
#define LIGHT_STRIDE int(row(4).z)
