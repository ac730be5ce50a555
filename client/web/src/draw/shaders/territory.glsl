// The tint over what each side owns. Its border runs where the side's pull just outweighs all others'.

// Distances are in hundreds of units, which keeps their eighth powers in range.
const float SCALE = 0.01;
// The logarithm of the lead in pull at which a border lies. Above 1, it stays within its own zones.
const float LEAD = 1.15;

VARYING vec2 at;
VARYING vec4 owner;
VARYING vec4 captor;
// The near planets, four at a time: where they are, and whether they are of this side.
VARYING vec4 x0, x1, z0, z1, ours0, ours1;

#ifdef VERTEX
void describe(uvec4 near, uint planet, out vec4 x, out vec4 z, out vec4 ours) {
    uint side = planetSide(planet);
    for (int i = 0; i < 4; i++) {
        vec3 centre = planetBall(near[i]).xyz * SCALE;
        x[i] = centre.x;
        z[i] = centre.z;
        ours[i] = float(near[i] == planet || (side != 0u && planetSide(near[i]) == side));
    }
}

// A `Wedge` is one triangle of a zone: from its planet to one edge of its outline.
void main() {
    int wedge = gl_VertexID / 3 * 4;
    int corner = gl_VertexID % 3;
    vec4 rim = floats(records, wedge);
    uvec4 first = words(records, wedge + 1);
    uvec4 second = words(records, wedge + 2);
    uint planet = first.x;
    describe(uvec4(first.zw, second.xy), planet, x0, z0, ours0);
    describe(uvec4(second.zw, words(records, wedge + 3).xy), planet, x1, z1, ours1);

    vec2 end = corner == 0 ? rim.xy : rim.zw;
    vec3 world = corner == 2 ? planetBall(planet).xyz : vec3(end.x, 0.0, end.y);
    float strength = smoothstep(0.3, 1.0, view.remoteness);
    vec4 colour = planetOwner(planet);
    at = world.xz * SCALE;
    owner = vec4(colour.rgb * colour.a * strength, strength);
    captor = planetCaptor(planet);
    gl_Position = strength * (colour.a + captor.a) > 0.0 ? project(world) : NOWHERE;
}
#else
vec4 pull(vec4 x, vec4 z) {
    vec4 squared = (x - at.x) * (x - at.x) + (z - at.y) * (z - at.y) + 0.01;
    vec4 fourth = squared * squared;
    return 1.0 / (fourth * fourth);
}

void main() {
    vec4 first = pull(x0, z0);
    vec4 second = pull(x1, z1);
    // Near a planet the pull is so great that an error in blending these would outweigh the rest.
    vec4 oursFirst = step(0.5, ours0);
    vec4 oursSecond = step(0.5, ours1);
    float ours = dot(first, oursFirst) + dot(second, oursSecond);
    // Empty space pulls too, towards the edge of the map.
    float outward = dot(at, at) / (view.mapRadius * view.mapRadius * SCALE * SCALE);
    float others = dot(first, 1.0 - oursFirst) + dot(second, 1.0 - oursSecond);
    float lead = log2(ours / (others + outward * outward * outward * 0.6 + 1e-6) + 1e-9) - LEAD;
    float pointsIn = lead / (length(vec2(dFdx(lead), dFdy(lead))) * max(view.point, 0.8) + 1e-5);

    float inside = saturate(pointsIn) * owner.a;
    float line = saturate(1.0 - abs(pointsIn - 1.0) / 1.3);
    float glow = saturate(1.0 - lead / 7.0);
    // A zone that is being taken is striped, more broadly as the capture goes on.
    float slant = (gl_FragCoord.x - gl_FragCoord.y) / (14.0 * view.point);
    float across = abs(fract(slant - view.seconds * 0.3) - 0.5) * 2.0;
    float stripe = saturate((captor.a * 0.75 + 0.1 - across) * 7.0) * saturate(captor.a * 12.0);
    vec3 held = owner.rgb * (0.015 + glow * glow * glow * 0.07);
    vec3 fill = mix(held, captor.rgb * 0.085 * owner.a, stripe * saturate(lead * 0.4));
    float dimming = 0.6 * saturate(dot(owner.rgb, vec3(9.0)));
    pixel = vec4(fill, dimming) * inside + vec4(owner.rgb * line * 0.55, 0.0);
}
#endif
