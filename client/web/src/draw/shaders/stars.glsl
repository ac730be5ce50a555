// The stars, as points. Their numbers place them, and go from the brightest to the faintest.

// Then how far its rays reach, in points.
VARYING vec4 light;

#ifdef VERTEX
const float STARS = 90000.0;

void main() {
    uint bits = hash(uint(gl_VertexID));
    vec3 way = direction(vec2(bits & 0xffffu, bits >> 16) / 65536.0);
    float rank = float(gl_VertexID) / STARS;
    float magnitude = 0.005 / (rank + 0.005);
    vec3 tint = mix(vec3(0.55, 0.72, 1.0), vec3(1.0, 0.78, 0.58), fract(rank * 7919.0));
    // No star may be taken for a ship on the map.
    light.rgb = tint * (0.014 + magnitude * 1.2) * mix(1.0, 0.6, view.remoteness);
    light.a = 1.3 + magnitude * magnitude * 13.0;
    vec2 across = vec2(dot(way, view.right), dot(way, view.up));
    gl_Position = vec4(across * view.focal * 2.0 / view.size, 0.0, dot(way, view.forward));
    // A small screen has the same sky in fewer points, and would be dusty with all of its stars.
    if (rank > view.focal / view.point / 2400.0 + 0.1) gl_Position = NOWHERE;
    gl_PointSize = light.a * 2.0 * view.point;
}
#else
void main() {
    vec2 at = (gl_PointCoord * 2.0 - 1.0) * light.a;
    float squared = dot(at, at);
    float edge = saturate(1.0 - sqrt(squared) / light.a);
    float rays = saturate(1.0 - min(abs(at.x), abs(at.y))) * 0.22 + 0.04;
    pixel = vec4(light.rgb * (exp2(-squared * 1.6) + rays * edge * edge), 0.0);
}
#endif
