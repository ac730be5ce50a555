// The rings of giants and of some icy planets, with the planet's shadow across them.

const float REACH = 2.25;

// From the planet's centre, in its radii.
VARYING vec3 at;
VARYING vec3 colour;
VARYING float seed;
VARYING float cover;

#ifdef VERTEX
void main() {
    int globe = gl_VertexID / 6 * 2;
    vec4 ball = floats(records, globe);
    uvec4 looks = words(records, globe + 1);
    int surface = int(looks.z);
    vec3 own = random(looks.y);
    vec3 pole = poleOf(own);
    vec3 east = normalize(cross(pole, vec3(0.0, 0.0, 1.0)));
    vec2 corner = quadCorner(gl_VertexID) * REACH;
    at = east * corner.x + cross(east, pole) * corner.y;
    // Rings go before a planet is drawn larger than it is.
    float points = ball.w * view.focal / (depthOf(ball.xyz) * view.point);
    cover = smoothstep(0.0, 8.0, points - view.leastPlanetRadius);
    colour = mix(AIRS[surface], vec3(0.55, 0.5, 0.45), 0.65);
    seed = own.x * 50.0;
    bool ringed = surface == WARM_GIANT || surface == COLD_GIANT || (surface == ICE && own.x > 0.5);
    gl_Position = ringed && cover > 0.0 ? project(ball.xyz + at * ball.w) : NOWHERE;
}
#else
void main() {
    float r = length(at);
    float fine = (noise(vec3(r * 46.0, seed, 3.0)) - 0.5) * saturate(1.5 - fwidth(r) * 46.0);
    float bands = smoothstep(0.2, 0.7, noise(vec3(r * 9.0, seed, 0.0)) + fine * 0.5);
    float within = smoothstep(1.32, 1.45, r) * fall(REACH - 0.12, REACH, r);
    float sunlit = smoothstep(0.93, 1.05, length(at - SUN * min(dot(at, SUN), 0.0)));
    pixel = vec4(colour * (0.03 + sunlit * (0.55 + fine * 0.3)), 1.0);
    pixel *= (0.12 + bands * 0.6) * within * cover;
}
#endif
