// GLSL's functions again, giving NaN wherever the specification leaves the result undefined.

#define SPOILED uintBitsToFloat(0x7fc00000u)
#define WRAP_FLOATS(T, B) \
    T strict_pow(T x, T y) { return mix(pow(x, y), T(SPOILED), B(T(LESS(x, T(0))) + T(B(1.0 - T(B(x)))) * (1.0 - T(LESS(T(0), y))))); } \
    T strict_smoothstep(T a, T b, T x) { return mix(T(SPOILED), smoothstep(a, b, x), LESS(a, b)); } \
    T strict_clamp(T x, T a, T b) { return mix(clamp(x, a, b), T(SPOILED), LESS(b, a)); } \
    T strict_atan(T x) { return atan(x); } \
    T strict_atan(T y, T x) { return mix(T(SPOILED), atan(y, x), B(abs(x) + abs(y))); }
#define WRAP_VECTORS(T, B, I) \
    WRAP_FLOATS(T, B) \
    T strict_smoothstep(float a, float b, T x) { return strict_smoothstep(T(a), T(b), x); } \
    T strict_clamp(T x, float a, float b) { return strict_clamp(x, T(a), T(b)); } \
    I strict_clamp(I x, I a, I b) { return any(lessThan(b, a)) ? I(1 << 30) : clamp(x, a, b); } \
    I strict_clamp(I x, int a, int b) { return strict_clamp(x, I(a), I(b)); }
#define WRAP_FETCH(S, T, BAD) \
    T strict_texelFetch(S image, ivec2 at, int level) { \
        bool inside = all(lessThan(uvec2(at), uvec2(textureSize(image, level)))); \
        return inside ? texelFetch(image, at, level) : T(BAD); \
    }

#define LESS(a, b) ((a) < (b))
WRAP_FLOATS(float, bool)
int strict_clamp(int x, int a, int b) { return b < a ? 1 << 30 : clamp(x, a, b); }
uint strict_clamp(uint x, uint a, uint b) { return b < a ? 1u << 30 : clamp(x, a, b); }
#undef LESS
#define LESS lessThan
WRAP_VECTORS(vec2, bvec2, ivec2)
WRAP_VECTORS(vec3, bvec3, ivec3)
WRAP_VECTORS(vec4, bvec4, ivec4)
#undef LESS
WRAP_FETCH(sampler2D, vec4, SPOILED)
WRAP_FETCH(isampler2D, ivec4, 1 << 30)
WRAP_FETCH(usampler2D, uvec4, 1 << 30)

// Hardware filters between texels in 256 steps.
vec4 strict_textureLod(sampler2D image, vec2 uv, float level) {
    vec2 steps = 256.0 * vec2(textureSize(image, 0));
    return textureLod(image, round(uv * steps) / steps, level);
}

#define textureLod strict_textureLod
#define pow strict_pow
#define smoothstep strict_smoothstep
#define clamp strict_clamp
#define atan strict_atan
#define texelFetch strict_texelFetch
