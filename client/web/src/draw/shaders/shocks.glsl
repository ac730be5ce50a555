// Rings that spread from a large wreck, a finished building or a captured planet.

VARYING vec2 at;
VARYING vec3 colour;

#ifdef VERTEX
void main() {
    Burst burst = burstAt(gl_VertexID / 6);
    // Seed 0 lies level.
    vec3 lean = (random(burst.seed) - 0.5) * 1.6 * float(burst.seed != 0u);
    vec3 axis = normalize(vec3(0.0, 1.0, 0.0) + lean);
    vec3 side = normalize(cross(axis, vec3(0.0, 0.0, 1.0)));
    at = quadCorner(gl_VertexID);
    colour = burst.colour * burst.left * burst.left * burst.brightness;
    vec3 outward = side * at.x + cross(axis, side) * at.y;
    gl_Position = project(burst.centre + outward * burst.radius * burst.spread);
}
#else
void main() {
    float r = dot(at, at);
    float inner = r * r * r;
    float light = inner * inner * 0.1 + pow(inner, 7.0) * 2.5;
    pixel = vec4(colour * light * saturate((1.0 - r) * 30.0), 0.0);
}
#endif
