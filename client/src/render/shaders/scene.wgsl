// What every shader of the scene shares: the view, the planets, projection and noise.

struct View {
    clip_from_world: mat4x4<f32>,
    eye: vec3<f32>,
    // Pixels spanned by one world unit at depth 1.
    focal: f32,
    right: vec3<f32>,
    // Pixels in a point: minimum sizes are in points, so that they hold on dense screens.
    point: f32,
    up: vec3<f32>,
    // 0 at battle zoom, 1 at galaxy zoom.
    remoteness: f32,
    forward: vec3<f32>,
    near: f32,
    size: vec2<f32>,
    tick: u32,
    tick_fraction: f32,
    // The lengths on screen, in points, from which a ship has each of these.
    streak_from: f32,
    wake_from: f32,
    hull_from: f32,
    fine_from: f32,
    octaves: u32,
    sky_cells: u32,
    // Wall-clock seconds, for decoration alone.
    seconds: f32,
    ship_slots: u32,
    patches: u32,
    // How much of the light above 1.0 the target can hold.
    headroom: f32,
    // 0 if the player has asked for reduced flashes, and otherwise 1.
    flashes: f32,
    map_radius: f32,
    flat_map: u32,
    most_inflated_radius: f32,
    // The brightest explosions, which light the hulls near them: each one's place and power.
    fires: array<vec4<f32>, 8>,
}

struct Planet {
    centre: vec3<f32>,
    radius: f32,
    // The owner's colour; alpha is 0 for a neutral planet.
    owner: vec4<f32>,
    // The colour of whoever is capturing it; alpha is how far they have come.
    captor: vec4<f32>,
    // Ships drawn for each one followed in this zone.
    copies: f32,
    // How strongly a far ship is drawn: more where it stands for several, less in a very large war.
    weight: f32,
    // Raises the sizes at which ships get more detail, in a crowded zone.
    crowding: f32,
    // Equal for allies; 0 for a neutral planet.
    side: u32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage> planets: array<Planet>;

const TAU = 6.283185307;
const SUN = vec3(-0.775, 0.624, -0.1);
const SUNLIGHT = vec3(1.0, 0.94, 0.85);
// Outside the clip volume: a primitive with all its corners here is dropped.
const NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

// A `smoothstep` that falls. With its edges reversed, that one is undefined on Metal and Vulkan.
fn fall(low: f32, high: f32, x: f32) -> f32 {
    return 1.0 - smoothstep(low, high, x);
}

fn project(world: vec3<f32>) -> vec4<f32> {
    return view.clip_from_world * vec4(world, 1.0);
}

fn depth_of(world: vec3<f32>) -> f32 {
    return dot(world - view.eye, view.forward);
}

fn nudge(clip: vec4<f32>, pixels: vec2<f32>) -> vec4<f32> {
    return vec4(clip.xy + pixels * 2.0 / view.size * clip.w, clip.zw);
}

fn to_pixels(clip: vec4<f32>) -> vec2<f32> {
    return clip.xy / clip.w * view.size * 0.5;
}

// Corner `index % 6` of the two triangles that cover -1..1.
fn quad_corner(index: u32) -> vec2<f32> {
    let i = index % 6u;
    return vec2(f32((0x16u >> i) & 1u), f32((0x34u >> i) & 1u)) * 2.0 - 1.0;
}

// One corner of a line of constant width on screen, cut off where it passes behind the camera.
fn line_corner(a: vec3<f32>, b: vec3<f32>, corner: vec2<f32>, half_width: f32) -> vec4<f32> {
    let limit = view.near * 1.01;
    let depth_a = depth_of(a);
    let depth_b = depth_of(b);
    if max(depth_a, depth_b) <= limit {
        return NOWHERE;
    }
    let cut = mix(a, b, (limit - depth_a) / (depth_b - depth_a));
    let start = project(select(a, cut, depth_a < limit));
    let end = project(select(b, cut, depth_b < limit));
    let along = normalize(to_pixels(end) - to_pixels(start) + 1e-5);
    return nudge(select(start, end, corner.x > 0.0), vec2(-along.y, along.x) * corner.y * half_width);
}

fn hash(seed: u32) -> u32 {
    var x = seed * 0x9e3779b9u + 0x7f4a7c15u;
    x = (x ^ (x >> 16u)) * 0x85ebca6bu;
    x = (x ^ (x >> 13u)) * 0xc2b2ae35u;
    return x ^ (x >> 16u);
}

// Three numbers in 0..1.
fn random(seed: u32) -> vec3<f32> {
    let bits = hash(seed);
    return vec3<f32>(vec3(bits, bits >> 11u, bits >> 22u) & vec3(0x7ffu, 0x7ffu, 0x3ffu)) / vec3(2048.0, 2048.0, 1024.0);
}

// Two numbers in 0..1 to a direction, evenly over the sphere.
fn direction(r: vec2<f32>) -> vec3<f32> {
    let y = r.x * 2.0 - 1.0;
    let ring = sqrt(1.0 - y * y);
    return vec3(ring * cos(r.y * TAU), y, ring * sin(r.y * TAU));
}

fn lattice(cells: vec4<u32>) -> vec4<f32> {
    let x = (cells ^ (cells >> vec4(15u))) * 0x2c1b3c6du;
    return vec4<f32>((x ^ (x >> vec4(13u))) & vec4(0xffffu)) / 65535.0;
}

// Value noise in 0..1.
fn noise(p: vec3<f32>) -> f32 {
    let steps = vec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    let cell = bitcast<vec3<u32>>(vec3<i32>(floor(p))) * steps;
    let f = fract(p);
    let t = f * f * (3.0 - 2.0 * f);
    let face = cell.x + cell.y + cell.z + vec4(0u, steps.y, steps.z, steps.y + steps.z);
    let x = mix(lattice(face), lattice(face + steps.x), t.x);
    let y = mix(x.xz, x.yw, t.y);
    return mix(y.x, y.y, t.z);
}

fn fractal(start: vec3<f32>, octaves: u32) -> f32 {
    var p = start;
    var sum = 0.5;
    var gain = 0.55;
    for (var i = 0u; i < octaves; i++) {
        sum += (noise(p) - 0.5) * gain;
        p = p.yzx * 2.13 + 5.7;
        gain *= 0.52;
    }
    return sum;
}
