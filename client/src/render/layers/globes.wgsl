// Planets and moons, each a square on which a sphere is shaded, and the planets' halos and rings.

struct Globe {
    centre: vec3<f32>,
    radius: f32,
    planet: u32,
    seed: u32,
    surface: u32,
    // The least radius on screen, in points.
    least: f32,
}

@group(1) @binding(0) var<storage> globes: array<Globe>;

struct Disc {
    @builtin(position) clip: vec4<f32>,
    // The globe's outline is the unit circle.
    @location(0) at: vec2<f32>,
    @location(1) @interpolate(flat) owner: vec4<f32>,
    @location(2) @interpolate(flat) captor: vec4<f32>,
    // Radius in pixels, depth, how far it bulges towards the eye, and how far the square reaches.
    @location(3) @interpolate(flat) size: vec4<f32>,
    @location(4) @interpolate(flat) surface: u32,
    @location(5) @interpolate(flat) own: vec3<f32>,
    @location(6) @interpolate(flat) towards_eye: vec3<f32>,
    // The way to the sun, with z towards the eye.
    @location(7) @interpolate(flat) sun: vec3<f32>,
}

fn facing(towards_eye: vec3<f32>) -> mat3x3<f32> {
    let right = normalize(cross(view.up, towards_eye));
    return mat3x3(right, cross(towards_eye, right), towards_eye);
}

fn drawn_radius(globe: Globe) -> f32 {
    let scale = view.focal / depth_of(globe.centre);
    return max(globe.radius * scale, min(globe.least * view.point, view.most_inflated_radius * scale));
}

fn disc(globe: Globe, index: u32, reach: f32) -> Disc {
    let depth = depth_of(globe.centre);
    let pixels = drawn_radius(globe);
    var out: Disc;
    out.at = quad_corner(index) * reach;
    out.clip = select(NOWHERE, nudge(project(globe.centre), out.at * pixels), depth > view.near + globe.radius && pixels > 0.6);
    out.owner = planets[globe.planet].owner;
    out.captor = planets[globe.planet].captor;
    // A planet drawn larger than it is comes forward as much, or the ships around it would hide it.
    let enlargement = pixels * depth / (globe.radius * view.focal);
    out.size = vec4(pixels, depth, globe.radius * min(enlargement * enlargement, 16.0), reach);
    out.surface = globe.surface;
    out.own = random(globe.seed);
    out.towards_eye = normalize(view.eye - globe.centre);
    // On the map a planet is a symbol, and is lit from the front so that all of it shows.
    out.sun = normalize(SUN * facing(out.towards_eye) + vec3(0.0, 0.0, 0.9) * view.remoteness * view.remoteness);
    return out;
}

@vertex
fn globes_vertex(@builtin(vertex_index) index: u32) -> Disc {
    return disc(globes[index / 6u], index, 1.0);
}

// A planet's axis. Those of giants lean, so that their bands and rings show from above.
fn pole_of(own: vec3<f32>) -> vec3<f32> {
    return normalize(vec3(own.y - 0.5, 0.9, own.z * 0.7 - 0.6));
}

// A direction in the frame of a globe that has turned by `angle`.
fn turned(normal: vec3<f32>, pole: vec3<f32>, angle: f32) -> vec3<f32> {
    let east = normalize(cross(pole, vec3(0.0, 0.0, 1.0)));
    let level = vec2(dot(normal, east), dot(normal, cross(east, pole)));
    return vec3(level.x * cos(angle) - level.y * sin(angle), dot(normal, pole), level.x * sin(angle) + level.y * cos(angle));
}

// A capture spreads over the ground as a net of light with a bright front.
fn conquest(p: vec3<f32>, own: vec3<f32>, captor: vec4<f32>, pixels: f32) -> vec3<f32> {
    let taken = mix(0.18, 0.82, captor.a) - (noise(p * 1.7 + own * 9.0) * 0.75 + noise(p * 5.0) * 0.25);
    let from_thread = (0.5 - abs(fract(p * 7.0) - 0.5)) * pixels / 7.0;
    let net = saturate(1.0 - min(from_thread.x, min(from_thread.y, from_thread.z))) * smoothstep(14.0, 40.0, pixels);
    let front = saturate(1.0 - abs(taken) / (0.008 + 0.6 / pixels));
    let pulse = 0.75 + 0.25 * sin(taken * 40.0 + view.seconds * 3.0);
    return (captor.rgb + 0.06) * (step(0.0, taken) * (0.12 + net * 0.6) * pulse + front * view.headroom) * saturate(captor.a * 20.0);
}

struct Shaded {
    @location(0) colour: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn globes_fragment(in: Disc) -> Shaded {
    let r = length(in.at);
    let pixels = in.size.x;
    let bulge = sqrt(saturate(1.0 - r * r));
    let normal = vec3(in.at, bulge);
    let world = facing(in.towards_eye) * normal;
    let p = turned(world, pole_of(in.own), view.seconds * 0.02);

    // Octaves finer than a pixel would only sparkle.
    let octaves = clamp(u32(log2(pixels) - 1.0), 2u, view.octaves + 1u);
    let height = fractal(p * 2.0 + in.own * 40.0, octaves);
    let detail = fractal(p * 3.5 + in.own.zxy * 40.0 + height * 1.2, octaves - 1u);
    let ground = ground_of(in.surface, height, detail, p.y, in.own);
    let slope = vec2(dpdx(height), -dpdy(height)) * pixels * bulge * 0.2 * ground.relief * smoothstep(15.0, 60.0, pixels);
    if r >= 1.0 {
        discard;
    }

    let sun = dot(normal, in.sun);
    let day = smoothstep(-0.12, 0.85, sun);
    let daylight = mix(vec3(1.0, 0.5, 0.28), SUNLIGHT, smoothstep(-0.05, 0.35, sun)) * 1.35;
    let night = vec3(0.014, 0.022, 0.05);
    let lit = smoothstep(-0.12, 0.85, dot(normalize(normal - vec3(slope, 0.0)), in.sun)) * smoothstep(-0.2, 0.1, sun);
    var colour = ground.albedo * (night + daylight * lit) + ground.heat * view.headroom * 0.8;
    colour += daylight * ground.gloss * pow(max(dot(normal, normalize(in.sun + vec3(0.0, 0.0, 1.0))), 0.0), 70.0) * 0.35;
    if in.surface != MOON {
        let towns = smoothstep(0.66, 0.95, noise(p * 55.0)) * fall(0.0, 0.05, abs(detail - 0.52)) * min(ground.relief, 1.0);
        let lamps = mix(vec3(1.0, 0.6, 0.25), in.owner.rgb, 0.4) * in.owner.a * view.headroom;
        colour += lamps * towns * fall(-0.1, 0.15, sun) * smoothstep(22.0, 60.0, pixels);

        let aloft = turned(world, pole_of(in.own), view.seconds * 0.032);
        let swirl = noise(aloft * 3.0 + in.own * 7.0);
        let vapour = fractal(aloft * vec3(3.0, 6.0, 3.0) + swirl * 2.0 + in.own.yzx * 40.0, octaves - 1u);
        colour = mix(colour, (night + daylight * day) * 0.72, smoothstep(0.52, 0.72, vapour) * ground.cloud);

        let rim = 1.0 - bulge;
        colour = mix(colour, air_of(in.surface) * (0.04 + smoothstep(-0.35, 0.6, sun) * 1.15), rim * rim * rim * 0.85 + 0.03);
        if in.captor.a > 0.0 {
            colour += conquest(p, in.own, in.captor, pixels);
        }
    }
    let cover = min((1.0 - r) * pixels, 1.0);
    return Shaded(vec4(colour, 1.0) * cover, view.near / (in.size.y - bulge * in.size.z));
}

const HALO_REACH = 2.0;
// A ball has no ground to tint, so there a cloud of this radius shows whose space it is.
const AURA_RADIUS = 130.0;

@vertex
fn halos_vertex(@builtin(vertex_index) index: u32) -> Disc {
    let globe = globes[index / 6u];
    let aura = AURA_RADIUS * smoothstep(0.6, 1.0, view.remoteness) * f32(view.flat_map == 0u) * planets[globe.planet].owner.a;
    var out = disc(globe, index, max(HALO_REACH, aura * view.focal / depth_of(globe.centre) / drawn_radius(globe)));
    out.clip = select(out.clip, NOWHERE, globe.surface == MOON);
    return out;
}

@fragment
fn halos_fragment(in: Disc) -> @location(0) vec4<f32> {
    let r = length(in.at);
    let height = max(r - 1.0, 0.0);
    let sunlit = smoothstep(-0.5, 0.7, dot(in.at / max(r, 1e-3), in.sun.xy) + in.sun.z * 0.2);
    let near = saturate(1.0 - height / (HALO_REACH - 1.0));
    let air = air_of(in.surface) * (0.05 + sunlit) * (exp2(-height * 34.0) * 0.9 + exp2(-height * 7.0) * 0.1 * near);

    // From afar, the halo is what tells whose planet it is.
    let cloud = saturate(1.0 - r / in.size.w);
    let flag = near * near * near * mix(0.02, 0.75, view.remoteness * view.remoteness) + cloud * cloud * 0.07 * saturate(in.size.w - HALO_REACH);
    // Ripples close in on a planet that is being taken.
    let ripple = pow(1.0 - fract(height * 2.2 + view.seconds * 0.7), 7.0) * near * saturate(in.captor.a * 12.0);
    return vec4(air + in.owner.rgb * in.owner.a * flag + in.captor.rgb * ripple * 0.4, 0.0);
}

const RING_REACH = 2.25;

struct Ring {
    @builtin(position) clip: vec4<f32>,
    // From the planet's centre, in its radii.
    @location(0) at: vec3<f32>,
    // Then a seed.
    @location(1) @interpolate(flat) colour: vec4<f32>,
    @location(2) @interpolate(flat) cover: f32,
}

@vertex
fn rings_vertex(@builtin(vertex_index) index: u32) -> Ring {
    let globe = globes[index / 6u];
    let own = random(globe.seed);
    let pole = pole_of(own);
    let east = normalize(cross(pole, vec3(0.0, 0.0, 1.0)));
    let corner = quad_corner(index) * RING_REACH;
    let at = east * corner.x + cross(east, pole) * corner.y;
    // Rings go before a planet is drawn larger than it is.
    let cover = smoothstep(0.0, 8.0, globe.radius * view.focal / (depth_of(globe.centre) * view.point) - globe.least);
    let ringed = globe.surface == WARM_GIANT || globe.surface == COLD_GIANT || (globe.surface == ICE && own.x > 0.5);
    let colour = mix(air_of(globe.surface), vec3(0.55, 0.5, 0.45), 0.65);
    return Ring(select(NOWHERE, project(globe.centre + at * globe.radius), ringed && cover > 0.0), at, vec4(colour, own.x * 50.0), cover);
}

@fragment
fn rings_fragment(in: Ring) -> @location(0) vec4<f32> {
    let r = length(in.at);
    let fine = (noise(vec3(r * 46.0, in.colour.a, 3.0)) - 0.5) * saturate(1.5 - fwidth(r) * 46.0);
    let bands = smoothstep(0.2, 0.7, noise(vec3(r * 9.0, in.colour.a, 0.0)) + fine * 0.5);
    let cover = (0.12 + bands * 0.6) * smoothstep(1.32, 1.45, r) * fall(RING_REACH - 0.12, RING_REACH, r) * in.cover;
    let behind = min(dot(in.at, SUN), 0.0);
    let sunlit = smoothstep(0.93, 1.05, length(in.at - SUN * behind));
    return vec4(in.colour.rgb * (0.03 + sunlit * (0.55 + fine * 0.3)), 1.0) * cover;
}
