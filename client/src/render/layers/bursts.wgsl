// Fireballs, shock rings and showers of sparks.

struct Burst {
    centre: vec3<f32>,
    // 0 as it starts, 1 when gone.
    progress: f32,
    drift: vec3<f32>,
    radius: f32,
    colour: vec3<f32>,
    seed: u32,
}

@group(1) @binding(0) var<storage> bursts: array<Burst>;

// Quick at first, and then slowing.
fn spread(burst: Burst) -> f32 {
    let left = 1.0 - burst.progress;
    return 1.0 - left * left * left;
}

// With flashes reduced, light swells where it would have struck.
fn onset(burst: Burst) -> f32 {
    return mix(smoothstep(0.0, 0.3, burst.progress) * 0.5, 1.0, view.flashes);
}

struct Flame {
    @builtin(position) clip: vec4<f32>,
    // The fire's outline is near the unit circle.
    @location(0) at: vec2<f32>,
    // Progress, seed, how plainly the billows show, and brightness.
    @location(1) @interpolate(flat) state: vec4<f32>,
    // The light around the fire, and the flash.
    @location(2) @interpolate(flat) glow: vec4<f32>,
}

const GLOW_REACH = 1.5 + f32(QUALITY) * 0.4;

@vertex
fn fireballs_vertex(@builtin(vertex_index) index: u32) -> Flame {
    let burst = bursts[index / 6u];
    let centre = burst.centre + burst.drift * spread(burst);
    let depth = depth_of(centre);
    let pixels = burst.radius * view.focal / depth * (0.4 + spread(burst) * 0.6);
    let at = quad_corner(index) * GLOW_REACH;
    // It is drawn at its near side, so that it swallows the wreck.
    let front = project(mix(centre, view.eye, min(burst.radius / depth, 0.5)));
    let clip = select(NOWHERE, nudge(front, at * max(pixels, 1.7 * view.point)), depth > view.near * 4.0);
    let left = 1.0 - burst.progress;
    let state = vec4(burst.progress, f32(burst.seed % 256u), smoothstep(2.0, 7.0, pixels), onset(burst) * view.headroom);
    let glow = mix(vec3(1.0, 0.32, 0.06), burst.colour, 0.3) * left * left * left * 0.22;
    return Flame(clip, at, state, vec4(glow, pow(left, 14.0) * view.flashes));
}

@fragment
fn fireballs_fragment(in: Flame) -> @location(0) vec4<f32> {
    let age = in.state.x;
    let r = length(in.at);
    let billows = (fractal(vec3(in.at * (3.2 - age * 1.2), in.state.y + age * 1.4), 2u + QUALITY) - 0.5) * in.state.z;
    let body = saturate(1.0 - r + billows * (0.9 + age * 1.5) * saturate(1.3 - r));
    let heat = saturate(body * 1.35 - age * 0.62) * (1.0 - age * age);
    let hot = heat * heat;
    let fire = vec3(2.0, 0.22, 0.02) * heat * sqrt(heat) + vec3(0.6, 1.3, 0.12) * hot * heat + vec3(0.4, 0.7, 1.2) * hot * hot * hot * view.flashes;

    let halo = saturate(1.0 - r / GLOW_REACH);
    let ray = saturate(1.0 - abs(in.at.y) * 11.0) + saturate(1.0 - abs(in.at.x) * 16.0) * halo;
    let flash = vec3(1.0, 0.9, 0.8) * in.glow.a * halo * (halo * halo * halo * 2.0 + ray * 1.5);
    let smoke = saturate(body * 2.2) * age * (1.0 - age) * 1.6 * in.state.z;
    return vec4((fire + in.glow.rgb * halo * halo * halo + flash) * in.state.w, smoke);
}

struct Glimmer {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec2<f32>,
    @location(1) @interpolate(flat) colour: vec3<f32>,
}

// Seed 0 lies level.
@vertex
fn shocks_vertex(@builtin(vertex_index) index: u32) -> Glimmer {
    let burst = bursts[index / 6u];
    let axis = normalize(vec3(0.0, 1.0, 0.0) + (random(burst.seed) - 0.5) * 1.6 * f32(burst.seed != 0u));
    let side = normalize(cross(axis, vec3(0.0, 0.0, 1.0)));
    let at = quad_corner(index);
    let world = burst.centre + burst.drift * spread(burst) + (side * at.x + cross(axis, side) * at.y) * burst.radius * spread(burst);
    let left = 1.0 - burst.progress;
    return Glimmer(project(world), at, burst.colour * left * left * onset(burst) * view.headroom);
}

@fragment
fn shocks_fragment(in: Glimmer) -> @location(0) vec4<f32> {
    let r = dot(in.at, in.at);
    let inner = r * r * r;
    return vec4(in.colour * (inner * inner * 0.1 + pow(inner, 7.0) * 2.5) * saturate((1.0 - r) * 30.0), 0.0);
}

// Mirrors `SPARKS` in `mod.rs`. The first is the flash in the middle.
const SPARKS = 8u;

@vertex
fn sparks_vertex(@builtin(vertex_index) index: u32) -> Glimmer {
    let burst = bursts[index / (3u * SPARKS)];
    let spark = index / 3u % SPARKS;
    // A triangle around the unit circle, pointing along -x.
    let corner = index % 3u;
    let at = select(vec2(1.0, select(-1.73, 1.73, corner == 1u)), vec2(-2.0, 0.0), corner == 2u);
    let centre = burst.centre + burst.drift * spread(burst);
    let depth = depth_of(centre);
    let left = 1.0 - burst.progress;
    let chance = random(burst.seed + spark);
    let way = direction(chance.xy) * burst.radius * (0.35 + chance.z * 0.65);

    var clip = nudge(project(mix(centre, view.eye, 0.5 / depth)), at * min(burst.radius, 1.6) * 0.6 * view.focal / depth);
    var colour = (burst.colour + 0.3 * view.flashes) * left * left * left * left;
    if spark > 0u {
        let head = project(centre + way * spread(burst));
        let flown = to_pixels(head) - to_pixels(project(centre)) + 1e-3;
        let along = normalize(flown);
        let half_length = length(flown) * 0.3 * left + 1.5 * view.point;
        clip = nudge(head, along * at.x * half_length + vec2(-along.y, along.x) * at.y * 1.4 * view.point);
        colour = mix(vec3(1.0, 0.25, 0.03), mix(vec3(1.5, 1.0, 0.45), burst.colour + 0.3, chance.z * 0.6), left) * left * 1.5;
    }
    return Glimmer(select(NOWHERE, clip, depth > burst.radius + 2.0), at, colour * onset(burst) * view.headroom);
}

@fragment
fn sparks_fragment(in: Glimmer) -> @location(0) vec4<f32> {
    let glow = saturate(1.0 - length(in.at));
    return vec4(in.colour * glow * glow * (0.6 + glow), 0.0);
}
