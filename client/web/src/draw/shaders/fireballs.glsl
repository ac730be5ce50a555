// Billowing fire, with a flash as it starts and smoke as it ends.

const float GLOW_REACH = 2.0;

// The fire's outline is near the unit circle.
VARYING vec2 at;
// Its age, its seed, how plainly the billows show, and its brightness.
VARYING vec4 state;
// The light around the fire, and the flash.
VARYING vec4 glow;

#ifdef VERTEX
void main() {
    Burst burst = burstAt(gl_VertexID / 6);
    float depth = depthOf(burst.centre);
    float pixels = burst.radius * view.focal / depth * (0.4 + burst.spread * 0.6);
    float drawn = max(pixels, 1.7 * view.point);
    float left = burst.left;
    at = quadCorner(gl_VertexID) * GLOW_REACH;
    // One drawn larger than it is gets dimmer, or on a phone a front would be one white blot.
    float brightness = burst.brightness * max(pixels / drawn, 0.25);
    state = vec4(1.0 - left, burst.seed % 256u, smoothstep(2.0, 7.0, pixels), brightness);
    glow.rgb = mix(vec3(1.0, 0.32, 0.06), burst.colour, 0.3) * left * left * left * 0.22;
    glow.a = pow(left, 14.0) * view.flashes;
    // It is drawn at its near side, so that it swallows the wreck.
    vec4 front = project(mix(burst.centre, view.eye, min(burst.radius / depth, 0.5)));
    gl_Position = depth > view.near * 4.0 ? nudge(front, at * drawn) : NOWHERE;
}
#else
void main() {
    float age = state.x;
    float r = length(at);
    vec3 place = vec3(at * (3.2 - age * 1.2), state.y + age * 1.4);
    float billows = (fractal(place, r < 1.3 ? view.octaves - 2.0 : 0.0) - 0.5) * state.z;
    float body = saturate(1.0 - r + billows * (0.9 + age * 1.5) * saturate(1.3 - r));
    float heat = saturate(body * 1.35 - age * 0.62) * (1.0 - age * age);
    float hot = heat * heat * heat;
    vec3 fire = vec3(2.0, 0.22, 0.02) * heat * sqrt(heat) + vec3(0.6, 1.3, 0.12) * hot;
    fire += vec3(0.4, 0.7, 1.2) * hot * hot * view.flashes;

    float halo = saturate(1.0 - r / GLOW_REACH);
    float core = halo * halo * halo;
    float ray = saturate(1.0 - abs(at.y) * 11.0) + saturate(1.0 - abs(at.x) * 16.0) * halo;
    vec3 flash = vec3(1.0, 0.9, 0.8) * glow.a * halo * (core * 2.0 + ray * 1.5);
    float smoke = saturate(body * 2.2) * age * (1.0 - age) * 1.6 * state.z;
    pixel = vec4((fire + glow.rgb * core + flash) * state.w, smoke);
}
#endif
