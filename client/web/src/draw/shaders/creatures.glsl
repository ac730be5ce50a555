// Wildlife, as deep-sea life looks: clear bodies that are seen by their own light.

const int SPORE = 0;
const int GRAZER = 1;

// In radii. An animal's nose is at x = 1.
VARYING vec2 at;
VARYING vec3 light;
// The stroke, the width of a pixel, a spore's reach, and the species.
VARYING vec4 pose;

#ifdef VERTEX
// From afar a spore's glow spreads to this many times its radius, and a field becomes a mist.
const float MIST = 6.0;
// A record is a `Figure`, and the same this many ticks later. It mirrors `CREATURE_LEAD`.
const float LEAD = 3.0;
// A stroke starts again from 0 here.
const float STROKES = 8.0 * TAU;

void main() {
    int figure = gl_VertexID / 6 * 6;
    float since = min(view.ticksSinceCreatures / LEAD, 8.0);
    vec4 ball = mix(floats(records, figure), floats(records, figure + 3), since);
    vec4 now = floats(records, figure + 1);
    vec4 later = floats(records, figure + 4);
    vec3 heading = normalize(mix(now.xyz, later.xyz, since));
    float stroke = now.w + mod(later.w - now.w, STROKES) * since;
    uvec4 looks = words(records, figure + 2);
    int species = int(looks.w);
    // From afar they are a backdrop to the war, and must not be taken for ships.
    light = uintBitsToFloat(looks.xyz) * (0.85 - 0.4 * view.remoteness);

    vec2 corner = quadCorner(gl_VertexID);
    float depth = depthOf(ball.xyz);
    float truePixels = ball.w * view.focal / depth;
    // Least sizes shrink with the planets', on a crowded screen.
    float point = view.point * view.leastPlanetRadius / 8.0;
    float pixels = max(truePixels, (species == SPORE ? 1.6 : species == GRAZER ? 3.2 : 6.5) * point);
    float reach = mix(MIST, 1.5, smoothstep(2.0, 12.0, pixels / point));
    pose = vec4(stroke, 1.0 / pixels, reach, species);
    if (species == SPORE) {
        at = corner * reach;
        gl_Position = nudge(project(ball.xyz), at * pixels);
    } else {
        // It swims level, but leans towards the camera so that it is never seen edge on.
        vec3 back = normalize(vec3(0.0, 1.0, 0.0) + normalize(view.eye - ball.xyz) * 0.8);
        vec3 side = normalize(cross(heading, back));
        at = species == GRAZER ? corner * vec2(1.6, 1.2) - vec2(0.6, 0.0) : corner * vec2(1.1, 0.45);
        gl_Position = project(ball.xyz + (heading * at.x + side * at.y) * ball.w * pixels / truePixels);
    }
    if (depth < view.near + ball.w * 2.0) gl_Position = NOWHERE;
}
#else
// A line or a point of light. One thinner than a pixel is spread, and dimmed to match.
float gleam(float gap, float width, float blur) {
    float spread = max(width, blur * 1.2);
    float nearness = max(1.0 - abs(gap) / spread, 0.0);
    return nearness * nearness * width / spread;
}

// Each of these gives how much of the creature's own colour there is, and how much of its accent.

// A clock of seeds on fine stalks, which breathes and slowly turns.
vec2 spore(float stroke, float blur, float reach) {
    const float stalks = 13.0;
    float r = length(at);
    float mist = max(1.0 - r / reach, 0.0);
    vec2 glow = vec2(mist * mist * 0.05, 0.0) + gleam(r, 0.3, blur) * vec2(1.1, 0.7);
    if (blur >= 0.25 || r >= 1.2) return glow;
    float turn = (atan(at.y, at.x) + stroke * 0.125 + r * 0.35 * sin(stroke)) / TAU * stalks;
    float aside = (fract(turn) - 0.5) * TAU / stalks * r;
    float seed = fract(floor(mod(turn, stalks)) * 0.382);
    float tip = 0.6 + 0.35 * seed + 0.05 * sin(stroke + seed * 9.0);
    float stalk = gleam(aside, 0.022, blur) * step(r, tip) * smoothstep(0.1, 0.5, r);
    float bead = length(vec2(aside, r - tip));
    float own = stalk * 0.55 + gleam(bead, 0.13, blur) * 0.5 + gleam(r - 0.24, 0.04, blur) * 0.4;
    return glow + fall(0.12, 0.25, blur) * vec2(own, gleam(bead, 0.06, blur) * 1.6);
}

// A ray, with a wave running out along its wings, and two streamers.
vec2 grazer(float stroke, float blur) {
    float wing = abs(at.y) / (0.98 + 0.14 * sin(stroke));
    float x = at.x - 0.16 * wing * wing * sin(stroke - wing * 2.2);
    float front = 0.72 - 0.55 * wing - 0.62 * wing * wing * wing;
    float rear = -0.62 + 0.95 * wing - 0.78 * wing * wing;
    float inside = min(min(front - x, x - rear), (1.0 - wing) * 2.0);
    float body = smoothstep(-blur, blur, inside);
    float veins = gleam(fract(x * 4.0 + wing * wing * 2.6) - 0.5, 0.16, blur * 4.0) * wing;
    float spine = gleam(length(vec2((x - 0.15) * 0.3, at.y)), 0.2, blur);
    float lamps = length(vec2(fract(wing * 5.0) - 0.5, (front - x - 0.16) * 5.0));
    float pulse = 0.6 + 0.4 * sin(stroke * 2.0 - wing * 6.0);

    float trail = saturate((-0.5 - at.x) / 1.65);
    float sway = 0.16 * trail * sin(stroke + at.x * 3.5);
    float streamers = gleam(abs(at.y - sway) - 0.07 - 0.1 * trail, 0.035, blur) * step(at.x, -0.52);
    float own = body * (0.1 + 0.2 * (1.0 - wing) + veins * 0.35) + gleam(inside, 0.06, blur) * 0.9;
    own += spine * 0.7 + streamers * (1.0 - trail);
    return vec2(own, body * gleam(lamps, 0.3, blur * 5.0) * pulse * 1.5 + spine * spine * 0.9);
}

// An eel of ribs and fins, with a hot spine and two eyes.
vec2 hunter(float stroke, float blur) {
    float along = saturate((1.0 - at.x) * 0.5);
    float y = abs(at.y - (0.02 + 0.2 * along) * sin(along * 9.0 - stroke));
    float neck = 1.0 - 0.3 * smoothstep(0.14, 0.24, along);
    float girth = 0.125 * sqrt(min(along * 7.0, 1.0)) * (1.0 - along) * neck;
    float rib = gleam(fract(along * 15.0 - y * 9.0) - 0.5, 0.25, blur * 9.0);
    float fin = max(1.0 - y / (girth * 2.6 + 0.03), 0.0) * smoothstep(0.12, 0.25, along);
    float spine = gleam(y, 0.035, blur) * smoothstep(0.08, 0.2, along) * (1.0 - along * 0.7);
    float eyes = gleam(length(vec2((at.x - 0.83) * 0.6, y - 0.045)), 0.035, blur);
    float own = smoothstep(-blur, blur, girth - y) * 0.22 + gleam(y - girth, 0.02, blur) * 0.9;
    own += fin * (0.08 + rib * 1.3) + spine;
    float pulse = 0.5 + 0.5 * sin(along * 14.0 - stroke * 2.0);
    return vec2(own, eyes * 3.5 + spine * pulse * pulse * pulse) * step(abs(at.x), 1.0);
}

void main() {
    int species = int(pose.w + 0.5);
    vec2 glow;
    vec3 accent;
    if (species == SPORE) {
        glow = spore(pose.x, pose.y, pose.z);
        accent = vec3(0.9, 0.85, 0.35);
    } else if (species == GRAZER) {
        glow = grazer(pose.x, pose.y);
        accent = vec3(0.6, 0.95, 0.9);
    } else {
        glow = hunter(pose.x, pose.y);
        accent = vec3(1.0, 0.62, 0.22);
    }
    pixel = vec4(light * glow.x + accent * glow.y * brightest(light), 0.0);
}
#endif
