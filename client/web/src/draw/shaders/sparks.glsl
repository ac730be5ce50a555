// Showers of sparks, a triangle to each.

VARYING vec2 at;
VARYING vec3 colour;

#ifdef VERTEX
// Mirrors `layers.ts`. The first is the flash in the middle.
const int SPARKS = 8;

void main() {
    Burst burst = burstAt(gl_VertexID / (3 * SPARKS));
    int spark = gl_VertexID / 3 % SPARKS;
    // A triangle around the unit circle, pointing along -x.
    int corner = gl_VertexID % 3;
    at = corner == 2 ? vec2(-2.0, 0.0) : vec2(1.0, corner == 1 ? 1.73 : -1.73);
    float depth = depthOf(burst.centre);
    float left = burst.left;
    if (spark == 0) {
        float pixels = min(burst.radius, 1.6) * 0.6 * view.focal / depth;
        gl_Position = nudge(project(mix(burst.centre, view.eye, 0.5 / depth)), at * pixels);
        colour = (burst.colour + 0.3 * view.flashes) * left * left * left * left;
    } else {
        vec3 chance = random(burst.seed + uint(spark));
        vec3 way = direction(chance.xy) * burst.radius * (0.35 + chance.z * 0.65);
        vec3 head = onScreen(burst.centre + way * burst.spread);
        vec2 flown = head.xy - onScreen(burst.centre).xy + 1e-3;
        vec2 along = normalize(flown);
        vec2 size = vec2(length(flown) * 0.3 * left, 0.0) + vec2(1.5, 1.4) * view.point;
        gl_Position = fromScreen(head, along * at.x * size.x + leftOf(along) * at.y * size.y);
        vec3 fresh = mix(vec3(1.5, 1.0, 0.45), burst.colour + 0.3, chance.z * 0.6);
        colour = mix(vec3(1.0, 0.25, 0.03), fresh, left) * left * 1.5;
    }
    colour *= burst.brightness;
    if (depth < burst.radius + 2.0) gl_Position = NOWHERE;
}
#else
void main() {
    float glow = saturate(1.0 - length(at));
    pixel = vec4(colour * glow * glow * (0.6 + glow), 0.0);
}
#endif
