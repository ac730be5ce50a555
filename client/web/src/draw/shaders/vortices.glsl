// A wormhole's mouth: arms of light that wind into a black eye.

VARYING vec2 at;
VARYING float openness;

#ifdef VERTEX
const float RADIUS = 15.0;

void main() {
    vec4 vortex = floats(records, gl_VertexID / 6);
    float depth = depthOf(vortex.xyz);
    float pixels = max(RADIUS * view.focal / depth, 2.1 * view.leastPlanetRadius * view.point);
    at = quadCorner(gl_VertexID);
    openness = vortex.w;
    vec4 clip = nudge(project(vortex.xyz), at * pixels * mix(0.45, 1.0, openness));
    gl_Position = depth > view.near ? clip : NOWHERE;
}
#else
void main() {
    float radius = length(at);
    float eye = 0.26 * openness;
    float wound = atan(at.y, at.x) + log(radius + 0.02) * 2.6 + view.seconds * 0.9;
    float arms = noise(vec3(cos(wound) * 1.7, sin(wound) * 1.7, radius * 2.0 + view.seconds * 0.5));
    float outside = smoothstep(eye - 0.03, eye + 0.02, radius);
    float falloff = max(1.0 - radius, 0.0);
    vec3 tint = mix(vec3(0.30, 0.10, 1.0), vec3(0.25, 0.85, 1.0), falloff);
    vec3 glow = tint * arms * arms * falloff * falloff * 5.0;
    vec3 rim = vec3(0.7, 0.85, 1.0) * exp(-abs(radius - eye) * 22.0) * min(view.headroom, 2.0);
    pixel = vec4(glow * outside + rim, (1.0 - outside) * openness);
}
#endif
