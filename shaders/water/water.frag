// Mixes a refracted view of what is under the water with a rippled mirror image, and adds glints.

#include "lib/color.glsl"
#include "banks.glsl"
#include "surface.glsl"

uniform sampler2D mask;
uniform sampler2D mirrored;  // The mirror images of figures.
uniform sampler2D light;
uniform float level;         // The waterline's y, from the middle of the view.
uniform float down;          // The sign of y down the screen.
uniform vec4 color;
uniform vec4 sky;
uniform vec4 foam;
uniform vec3 ambient;
uniform float reflection;
uniform float squash;
uniform float ripple;
uniform float refraction;
uniform float glints;
uniform float scale;
uniform float perspective;
uniform float pixel_size;

const float GLINT = 0.4;        // The share of the light that a crest throws back.
const float FOAM_WIDTH = 1.3;   // In world units.
const float SHEEN = 0.55;       // How much brighter a wave's far side mirrors than its near side.

// How far a pixel is below the waterline, in world units.
float depth_at(vec2 pixel) {
#if defined(LEVEL)
    return down * ((gfx_to_world * (pixel - 0.5 * gfx_size)).y - level);
#elif defined(SHORE)
    return below_bank(pixel);
#else
    return NO_SHORE;
#endif
}

float wetness(vec2 pixel) {
    float wet = 1.0;
#ifdef MASK
    wet = clamp(gfx_sample(mask, pixel).a, 0.0, 1.0);
#endif
#ifdef LEVEL
    wet *= clamp(depth_at(pixel) * gfx_zoom + 0.5, 0.0, 1.0);
#endif
#ifdef HEIGHTS
    vec4 standing = gfx_sample(heights, pixel);  // It is in front of the water.
    wet *= standing.r > 0.0 || standing.g > 0.0 ? 0.0 : 1.0;
#endif
    return wet;
}

// A shift in world units, as pixels.
vec2 shifted(vec2 by) {
#ifdef PIXEL_SIZE
    by = floor(by / pixel_size + 0.5) * pixel_size;
#endif
    return by * gfx_zoom;
}

vec4 mirror_image(vec2 pixel, float depth, vec2 slope, float nearness) {
    vec4 image = sky;
    vec2 shift = ripple * nearness * vec2(slope.x + 0.5 * slope.y, slope.y);
    if (depth < NO_SHORE) {
        // It holds still at the waterline, where it meets what it mirrors.
        shift *= min(depth / (2.0 * ripple * nearness + 1e-6), 1.0);
        vec2 up = gfx_to_pixels * vec2(0.0, -down);
#ifndef LEVEL
        up = vec2(0.0, -gfx_zoom);
#endif
        vec2 seen = pixel + up * (1.0 + squash) * depth + shifted(shift * vec2(1.0, squash));
#if defined(TERRAIN) && defined(SHORE)
        bool shows = on_face(seen, pixel.y - depth * gfx_zoom);
        // Where a figure hides the bank, a pixel beside that figure stands in.
        for (float aside = 4.0; abs(aside) < 256.0 && gfx_texel(heights, seen).g > 0.0; aside *= -1.5) {
            seen.x += aside * gfx_zoom;
        }
#else
        bool shows = true;
#endif
        // One pixel of water mirrors `squash` pixels of the picture.
        vec4 sum = vec4(0.0);
        for (float tap = -1.5; tap < 2.0; tap++) {
            sum += gfx_sample(seen + vec2(0.0, 0.25 * tap * max(squash - 1.0, 0.0)));
        }
        sum *= 0.25 * float(shows) * (1.0 - smoothstep(0.0, 0.1 * gfx_size.y, -seen.y));
        image = sum + image * (1.0 - min(sum.a, 1.0));
    }
#ifdef FIGURES
    vec4 figure = gfx_sample(mirrored, pixel + shifted(shift));
    image = figure + image * (1.0 - figure.a);
#endif
    return image;
}

vec4 effect(vec4 dry, vec2 pixel) {
    float wet = wetness(pixel);
    if (wet == 0.0) {
        return dry;
    }
    vec2 world = gfx_world(pixel);
#ifdef PIXEL_SIZE
    world = (floor(world / pixel_size) + 0.5) * pixel_size;
#endif
    float depth = max(depth_at(pixel), 0.0), nearness = 1.0;
    vec2 place = world * vec2(1.0, down);
#if defined(PERSPECTIVE) && (defined(LEVEL) || !defined(TERRAIN))
    if (depth < NO_SHORE) {
        nearness += depth / perspective;
        place.x = mix(gfx_center.x, world.x, 1.0 / nearness);
        place.y = perspective * log(nearness);
    }
#endif
    vec3 slope = slope_at(clamp(place / scale, -1e8, 1e8));
    float rough = min(ripple, 1.0);

    vec2 bent = pixel + shifted(refraction * nearness * slope.yx);
    vec4 water = mix(dry, gfx_sample(bent), bent == pixel ? 0.0 : wetness(bent));
    vec3 direct = vec3(0.0);
#ifdef LIGHT
    direct = max(gfx_sample(light, pixel).rgb, 0.0);
#endif
    vec4 lit = vec4(ambient + direct, 1.0);
    water = color * lit + water * (1.0 - color.a);
    vec4 image = reflection * mirror_image(pixel, depth, slope.xy, nearness);
    image *= mix(0.4, 1.0, 1.0 / nearness);  // Fresnel: water mirrors most where it is far away.
    image.rgb *= exp(SHEEN * rough * slope.y);
    water = image + water * (1.0 - min(image.a, 1.0));
    water.rgb *= 1.0 + rough * slope.z;
    float crest = rough * smoothstep(0.7, 0.9, slope.y - abs(slope.x));
    water.rgb += GLINT * glints * crest * direct * water.a;
    float edge = clamp((FOAM_WIDTH * (1.0 + 0.6 * slope.x) - depth) * gfx_zoom + 0.5, 0.0, 1.0);
    water = mix(water, foam * lit + water * (1.0 - foam.a), edge);
    return mix(dry, vec4(min(water.rgb, GFX_BRIGHTEST), water.a), wet);
}
