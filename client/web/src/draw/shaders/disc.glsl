// The square that faces the camera at a `Globe`, on which it or its halo is shaded.

// The globe's outline is the unit circle.
VARYING vec2 at;
VARYING vec4 owner;
VARYING vec4 captor;
// Radius in pixels, depth, how far it bulges towards the eye, and how far the square reaches.
VARYING vec4 size;
// Its three random numbers, and its surface.
VARYING vec4 own;
VARYING vec3 air;
VARYING vec3 towardsEye;
// The way to the sun, with z towards the eye.
VARYING vec3 sun;

mat3 facing() {
    vec3 right = normalize(cross(view.up, towardsEye));
    return mat3(right, cross(towardsEye, right), towardsEye);
}

#ifdef VERTEX
// It reaches `reach` radii or, around a planet that has an owner, `aura` units if that is more.
void placeDisc(float reach, float aura) {
    int globe = gl_VertexID / 6 * 2;
    vec4 ball = floats(records, globe);
    uvec4 looks = words(records, globe + 1);
    float depth = depthOf(ball.xyz);
    float scale = view.focal / depth;
    float least = int(looks.z) == MOON ? 0.0 : view.leastPlanetRadius * view.point;
    float pixels = max(ball.w * scale, least);
    owner = planetOwner(looks.x);
    captor = planetCaptor(looks.x);
    reach = max(reach, aura * owner.a * scale / pixels);
    at = quadCorner(gl_VertexID) * reach;
    // A planet drawn larger than it is comes forward as much, or the ships around it would hide it.
    float enlargement = pixels / (ball.w * scale);
    size = vec4(pixels, depth, ball.w * min(enlargement * enlargement, 16.0), reach);
    own = vec4(random(looks.y), looks.z);
    air = AIRS[looks.z];
    towardsEye = normalize(view.eye - ball.xyz);
    // On the map a planet is a symbol, and is lit from the front so that all of it shows.
    sun = normalize(SUN * facing() + vec3(0.0, 0.0, 0.9) * view.remoteness * view.remoteness);
    bool isSeen = depth > view.near + ball.w && pixels > 0.6;
    gl_Position = isSeen ? nudge(project(ball.xyz), at * pixels) : NOWHERE;
}
#endif
