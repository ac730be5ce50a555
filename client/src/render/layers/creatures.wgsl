// Wildlife, as deep-sea life looks: clear bodies that are seen by their own light.

struct Figure {
    centre: vec3<f32>,
    radius: f32,
    heading: vec3<f32>,
    stroke: f32,
    light: vec3<f32>,
    species: u32,
}

@group(1) @binding(0) var<storage> figures: array<Figure>;

const SPORE = 0u;
const GRAZER = 1u;
// From afar a spore's glow spreads to this many times its radius, and a field becomes a mist.
const MIST = 6.0;

struct Hide {
    @builtin(position) clip: vec4<f32>,
    // In radii. An animal's nose is at x = 1.
    @location(0) at: vec2<f32>,
    @location(1) @interpolate(flat) light: vec3<f32>,
    // The stroke, the width of a pixel, and the quad's reach.
    @location(2) @interpolate(flat) pose: vec3<f32>,
    @location(3) @interpolate(flat) species: u32,
}

@vertex
fn creatures_vertex(@builtin(vertex_index) index: u32) -> Hide {
    let figure = figures[index / 6u];
    let corner = quad_corner(index);
    let depth = depth_of(figure.centre);
    if depth < view.near + figure.radius * 2.0 {
        return Hide(NOWHERE, corner, vec3(0.0), vec3(0.0), 0u);
    }
    let true_pixels = figure.radius * view.focal / depth;
    if figure.species == SPORE {
        let pixels = max(true_pixels, 1.6 * view.point);
        let reach = mix(MIST, 1.5, smoothstep(2.0, 12.0, pixels / view.point));
        let clip = nudge(project(figure.centre), corner * pixels * reach);
        return Hide(clip, corner * reach, figure.light, vec3(figure.stroke, 1.0 / pixels, reach), SPORE);
    }
    // It swims level, but leans towards the camera so that it is never seen edge on.
    let back = normalize(vec3(0.0, 1.0, 0.0) + normalize(view.eye - figure.centre) * 0.8);
    let side = normalize(cross(figure.heading, back));
    let is_grazer = figure.species == GRAZER;
    let pixels = max(true_pixels, select(6.5, 3.2, is_grazer) * view.point);
    let at = select(vec2(corner.x * 1.1, corner.y * 0.45), vec2(corner.x * 1.6 - 0.6, corner.y * 1.2), is_grazer);
    let world = figure.centre + (figure.heading * at.x + side * at.y) * figure.radius * pixels / true_pixels;
    return Hide(project(world), at, figure.light, vec3(figure.stroke, 1.0 / pixels, 0.0), figure.species);
}

// A line or a point of light. One thinner than a pixel is spread, and dimmed to match.
fn gleam(gap: f32, width: f32, pixel: f32) -> f32 {
    let spread = max(width, pixel * 1.2);
    let nearness = max(1.0 - abs(gap) / spread, 0.0);
    return nearness * nearness * width / spread;
}

// Each of these gives how much of the creature's own colour there is, and how much of its accent.

// A clock of seeds on fine stalks, which breathes and slowly turns.
fn spore(at: vec2<f32>, stroke: f32, pixel: f32, reach: f32) -> vec2<f32> {
    let r = length(at);
    let mist = max(1.0 - r / reach, 0.0);
    var light = vec2(mist * mist * 0.05, 0.0) + gleam(r, 0.3, pixel) * vec2(1.1, 0.7);
    if pixel < 0.25 && r < 1.2 {
        let stalks = 13.0;
        let turn = (atan2(at.y, at.x) + stroke * 0.125 + r * 0.35 * sin(stroke)) / TAU * stalks;
        let aside = (fract(turn) - 0.5) * TAU / stalks * r;
        let seed = fract((floor(turn) - floor(turn / stalks) * stalks) * 0.382);
        let tip = 0.6 + 0.35 * seed + 0.05 * sin(stroke + seed * 9.0);
        let stalk = gleam(aside, 0.022, pixel) * step(r, tip) * smoothstep(0.1, 0.5, r);
        let bead = length(vec2(aside, r - tip));
        let detail = fall(0.12, 0.25, pixel);
        light += detail * vec2(stalk * 0.55 + gleam(bead, 0.13, pixel) * 0.5 + gleam(r - 0.24, 0.04, pixel) * 0.4, gleam(bead, 0.06, pixel) * 1.6);
    }
    return light;
}

// A ray, with a wave running out along its wings, and two streamers.
fn grazer(at: vec2<f32>, stroke: f32, pixel: f32) -> vec2<f32> {
    let span = 0.98 + 0.14 * sin(stroke);
    let out = abs(at.y) / span;
    let x = at.x - 0.16 * out * out * sin(stroke - out * 2.2);
    let front = 0.72 - 0.55 * out - 0.62 * out * out * out;
    let rear = -0.62 + 0.95 * out - 0.78 * out * out;
    let inside = min(min(front - x, x - rear), (1.0 - out) * 2.0);
    let body = smoothstep(-pixel, pixel, inside);
    let veins = gleam(fract(x * 4.0 + out * out * 2.6) - 0.5, 0.16, pixel * 4.0) * out;
    let spine = gleam(length(vec2((x - 0.15) * 0.3, at.y)), 0.2, pixel);
    let lamps = length(vec2(fract(out * 5.0) - 0.5, (front - x - 0.16) * 5.0));
    let pulse = 0.6 + 0.4 * sin(stroke * 2.0 - out * 6.0);

    let trail = clamp((-0.5 - at.x) / 1.65, 0.0, 1.0);
    let sway = 0.16 * trail * sin(stroke + at.x * 3.5);
    let streamers = gleam(abs(at.y - sway) - 0.07 - 0.1 * trail, 0.035, pixel) * step(at.x, -0.52) * (1.0 - trail);
    let own = body * (0.1 + 0.2 * (1.0 - out) + veins * 0.35) + gleam(inside, 0.06, pixel) * 0.9 + spine * 0.7 + streamers;
    return vec2(own, body * gleam(lamps, 0.3, pixel * 5.0) * pulse * 1.5 + spine * spine * 0.9);
}

// An eel of ribs and fins, with a hot spine and two eyes.
fn hunter(at: vec2<f32>, stroke: f32, pixel: f32) -> vec2<f32> {
    let along = clamp((1.0 - at.x) * 0.5, 0.0, 1.0);
    let y = abs(at.y - (0.02 + 0.2 * along) * sin(along * 9.0 - stroke));
    let girth = 0.125 * sqrt(min(along * 7.0, 1.0)) * (1.0 - along) * (1.0 - 0.3 * smoothstep(0.14, 0.24, along));
    let ends = step(abs(at.x), 1.0);
    let body = smoothstep(-pixel, pixel, girth - y) * ends;
    let rib = fract(along * 15.0 - y * 9.0) - 0.5;
    let fin = max(1.0 - y / (girth * 2.6 + 0.03), 0.0) * smoothstep(0.12, 0.25, along) * ends;
    let spine = gleam(y, 0.035, pixel) * ends * smoothstep(0.08, 0.2, along) * (1.0 - along * 0.7);
    let eyes = gleam(length(vec2((at.x - 0.83) * 0.6, y - 0.045)), 0.035, pixel);
    let own = body * 0.22 + gleam(y - girth, 0.02, pixel) * ends * 0.9 + fin * (0.08 + gleam(rib, 0.25, pixel * 9.0) * 1.3) + spine;
    return vec2(own, eyes * 3.5 + spine * pow(0.5 + 0.5 * sin(along * 14.0 - stroke * 2.0), 3.0));
}

@fragment
fn creatures_fragment(in: Hide) -> @location(0) vec4<f32> {
    var light: vec2<f32>;
    var accent: vec3<f32>;
    if in.species == SPORE {
        light = spore(in.at, in.pose.x, in.pose.y, in.pose.z);
        accent = vec3(0.9, 0.85, 0.35);
    } else if in.species == GRAZER {
        light = grazer(in.at, in.pose.x, in.pose.y);
        accent = vec3(0.6, 0.95, 0.9);
    } else {
        light = hunter(in.at, in.pose.x, in.pose.y);
        accent = vec3(1.0, 0.62, 0.22);
    }
    let brightness = max(in.light.r, max(in.light.g, in.light.b));
    return vec4(in.light * light.x + accent * light.y * brightness, 0.0);
}
