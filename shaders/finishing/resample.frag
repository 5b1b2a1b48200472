// One step down or up a pyramid: the mean of four bilinear taps, after Marius Bjorge's dual
// filter. A step up can be blended onto the level that it arrives at.

uniform sampler2D image;
uniform vec2 ratio;   // Texels of the image to one of the target.
uniform float offset; // Of the taps, in texels. With none, one tap does.
// How many texels cover the frame, the last perhaps in part; then the weights of image and target.
// They are one uniform because they are all that changes from step to step.
uniform vec4 extent_and_weights;

out vec4 color;

void main() {
    vec2 extent = extent_and_weights.xy, weights = extent_and_weights.zw;
    vec2 middle = gl_FragCoord.xy * ratio;
    // Taps stay inside the frame, or a highlight on its edge would count for all that is beyond.
#ifdef OFFSET
    vec4 taps = min(vec4(middle - offset, middle + offset), extent.xyxy - 0.5);
    taps /= vec2(textureSize(image, 0)).xyxy;
    color = textureLod(image, taps.xy, 0.0) + textureLod(image, taps.zy, 0.0)
          + textureLod(image, taps.xw, 0.0) + textureLod(image, taps.zw, 0.0);
    color *= 0.25;
#else
    color = textureLod(image, min(middle, extent - 0.5) / vec2(textureSize(image, 0)), 0.0);
#endif
#ifdef ONTO
    color = vec4(color.rgb * weights[0], 1.0 - weights[1]);  // Blending adds the target's share.
#endif
}
