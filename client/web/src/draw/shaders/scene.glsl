// What every shader shares: the view, the records, projection and noise.
//
// A shader is compiled twice, once with VERTEX defined. Most have no attributes, and find their
// record by `gl_VertexID`: instances of a few vertices are slow on phones and in software.

precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;

// Mirrors `view-block.ts`.
layout(std140) uniform View {
    vec3 eye;
    // Pixels spanned by one world unit at depth 1.
    float focal;
    vec3 right;
    // Pixels in a CSS pixel, or point. Least sizes are in points, so that they hold on any screen.
    float point;
    vec3 up;
    // 0 at battle zoom, 1 at galaxy zoom.
    float remoteness;
    vec3 forward;
    float near;
    vec2 size;
    uint tick;
    float tickFraction;
    // The lengths on screen, in points, from which a ship has each of these.
    float wakeFrom;
    float hullFrom;
    float fineFrom;
    float octaves;
    // Wall-clock seconds, for decoration alone.
    float seconds;
    // How much of the light above 1.0 the target can hold.
    float headroom;
    // 0 if the player has asked for reduced motion, and otherwise 1.
    float flashes;
    float mapRadius;
    float isFlat;
    float leastPlanetRadius;
    float ticksSinceCreatures;
    float bloom;
    // Raises the sizes at which small ships get more detail.
    float crowding;
    // The brightest explosions, which light the hulls near them: each one's place and power.
    vec4 fires[4];
} view;

// Each holds `myriad_view::scenery::records` of one kind, four words to a texel.
uniform usampler2D records;
uniform usampler2D planets;
// Where `records` is only a queue of numbers, this holds what they point to.
uniform usampler2D table;

const float TAU = 6.283185307;
const vec3 SUN = vec3(-0.775, 0.624, -0.1);
const vec3 SUNLIGHT = vec3(1.0, 0.94, 0.85);
// Outside the clip volume: a primitive with all its corners here is dropped.
const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

#define saturate(x) clamp(x, 0.0, 1.0)

// The width mirrors `records.ts`.
ivec2 texelAt(int index) {
    return ivec2(index & 1023, index >> 10);
}

uvec4 words(usampler2D from, int texel) {
    return texelFetch(from, texelAt(texel), 0);
}

uint word(usampler2D from, int index) {
    return words(from, index >> 2)[index & 3];
}

vec4 floats(usampler2D from, int texel) {
    return uintBitsToFloat(words(from, texel));
}

vec4 unpackBytes(uint bytes) {
    return vec4(uvec4(bytes, bytes >> 8, bytes >> 16, bytes >> 24) & 255u) / 255.0;
}

// Its centre and radius.
vec4 planetBall(uint planet) {
    return floats(planets, int(planet) * 4);
}

// The owner's colour; alpha is 0 for a neutral planet.
vec4 planetOwner(uint planet) {
    return floats(planets, int(planet) * 4 + 1);
}

// The colour of whoever is capturing it; alpha is how far they have come.
vec4 planetCaptor(uint planet) {
    return floats(planets, int(planet) * 4 + 2);
}

// Its zone's copies and weight; see `crowds.ts`.
vec2 planetCrowd(uint planet) {
    return floats(planets, int(planet) * 4 + 3).xy;
}

// Equal for allies; 0 for a neutral planet.
uint planetSide(uint planet) {
    return words(planets, int(planet) * 4 + 3).w;
}

// `smoothstep` that falls, which GLSL leaves undefined.
float fall(float from, float to, float x) {
    return 1.0 - smoothstep(from, to, x);
}

float brightest(vec3 colour) {
    return max(colour.r, max(colour.g, colour.b));
}

float depthOf(vec3 world) {
    return dot(world - view.eye, view.forward);
}

vec4 project(vec3 world) {
    vec3 offset = world - view.eye;
    float depth = dot(offset, view.forward);
    vec2 across = vec2(dot(offset, view.right), dot(offset, view.up));
    return vec4(across * view.focal * 2.0 / view.size, depth - 2.0 * view.near, depth);
}

vec4 nudge(vec4 clip, vec2 pixels) {
    return vec4(clip.xy + pixels * 2.0 / view.size * clip.w, clip.zw);
}

// Pixels from the middle of the screen, and depth.
vec3 onScreen(vec3 world) {
    vec3 offset = world - view.eye;
    float depth = max(dot(offset, view.forward), view.near * 1.01);
    return vec3(vec2(dot(offset, view.right), dot(offset, view.up)) * view.focal / depth, depth);
}

// Back from `onScreen`. What such vertices pass on is blended evenly across the screen.
vec4 fromScreen(vec3 seen, vec2 pixels) {
    return vec4((seen.xy + pixels) * 2.0 / view.size, 1.0 - 2.0 * view.near / seen.z, 1.0);
}

vec2 leftOf(vec2 way) {
    return vec2(-way.y, way.x);
}

// Corner `vertex % 6` of the two triangles that cover -1..1.
vec2 quadCorner(int vertex) {
    return vec2((ivec2(0x16, 0x34) >> (vertex % 6)) & 1) * 2.0 - 1.0;
}

// One corner of a line of constant width on screen, cut off where it passes behind the camera.
vec4 lineCorner(vec3 a, vec3 b, vec2 corner, float halfWidth) {
    float limit = view.near * 1.01;
    float depthA = depthOf(a);
    float depthB = depthOf(b);
    if (max(depthA, depthB) <= limit) return NOWHERE;
    vec3 cut = mix(a, b, (limit - depthA) / (depthB - depthA));
    vec3 start = onScreen(depthA < limit ? cut : a);
    vec3 end = onScreen(depthB < limit ? cut : b);
    vec2 across = leftOf(normalize(end.xy - start.xy + 1e-5));
    return fromScreen(corner.x > 0.0 ? end : start, across * corner.y * halfWidth);
}

uint hash(uint seed) {
    uint x = seed * 0x9e3779b9u + 0x7f4a7c15u;
    x = (x ^ (x >> 16)) * 0x85ebca6bu;
    x = (x ^ (x >> 13)) * 0xc2b2ae35u;
    return x ^ (x >> 16);
}

// Three numbers in 0..1.
vec3 random(uint seed) {
    uint bits = hash(seed);
    return vec3(uvec3(bits, bits >> 11, bits >> 22) & 0x7ffu) / vec3(2048.0, 2048.0, 1024.0);
}

// Two numbers in 0..1 to a direction, evenly over the sphere.
vec3 direction(vec2 r) {
    float y = r.x * 2.0 - 1.0;
    float ring = sqrt(1.0 - y * y);
    return vec3(ring * cos(r.y * TAU), y, ring * sin(r.y * TAU));
}

vec4 lattice(uvec4 cells) {
    uvec4 x = (cells ^ (cells >> 15)) * 0x2c1b3c6du;
    return vec4(ivec4((x ^ (x >> 13)) & 0xffffu)) / 65535.0;
}

// Value noise in 0..1.
float noise(vec3 p) {
    const uvec3 steps = uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    uvec3 cell = uvec3(ivec3(floor(p))) * steps;
    vec3 f = fract(p);
    vec3 t = f * f * (3.0 - 2.0 * f);
    uvec4 face = cell.x + cell.y + cell.z + uvec4(0u, steps.y, steps.z, steps.y + steps.z);
    vec4 x = mix(lattice(face), lattice(face + steps.x), t.x);
    vec2 y = mix(x.xz, x.yw, t.y);
    return mix(y.x, y.y, t.z);
}

float fractal(vec3 p, float octaves) {
    float sum = 0.5;
    float gain = 0.55;
    for (float i = 0.0; i < octaves; i++) {
        sum += (noise(p) - 0.5) * gain;
        p = p.yzx * 2.13 + 5.7;
        gain *= 0.52;
    }
    return sum;
}

// From -0.5 to 0.5. It hides the bands of a dark gradient.
float grain(vec2 pixel) {
    return fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5;
}

#ifndef VERTEX
#ifndef PIXEL
#define PIXEL vec4
#endif
// Linear light, premultiplied: alpha 1 is paint, and alpha 0 pure light.
out PIXEL pixel;
#endif
