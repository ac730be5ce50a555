// Planets and moons, each a square on which a sphere is shaded, and the planets' atmospheres.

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

const MOON = 5u;

struct Disc {
    @builtin(position) clip: vec4<f32>,
    // The globe's outline is the unit circle.
    @location(0) at: vec2<f32>,
    @location(1) @interpolate(flat) owner: vec4<f32>,
    // Radius in pixels, depth, and how far it bulges towards the eye.
    @location(2) @interpolate(flat) size: vec3<f32>,
    @location(3) @interpolate(flat) surface: u32,
    @location(4) @interpolate(flat) offset: vec3<f32>,
    @location(5) @interpolate(flat) towards_eye: vec3<f32>,
}

fn disc(index: u32, reach: f32) -> Disc {
    let globe = globes[index / 6u];
    let depth = depth_of(globe.centre);
    let pixels = max(globe.radius * view.focal / depth, globe.least * view.point);
    var out: Disc;
    out.at = quad_corner(index) * reach;
    out.clip = select(NOWHERE, nudge(project(globe.centre), out.at * pixels), depth > view.near + globe.radius && pixels > 0.6);
    out.owner = planets[globe.planet].owner;
    // A planet drawn larger than it is comes forward as much, or the ships around it would hide it.
    let enlargement = pixels * depth / (globe.radius * view.focal);
    out.size = vec3(pixels, depth, globe.radius * min(enlargement * enlargement, 16.0));
    out.surface = globe.surface;
    out.offset = random(globe.seed) * 40.0;
    out.towards_eye = normalize(view.eye - globe.centre);
    return out;
}

@vertex
fn globes_vertex(@builtin(vertex_index) index: u32) -> Disc {
    return disc(index, 1.0);
}

fn ramp(height: f32, low: vec3<f32>, middle: vec3<f32>, high: vec3<f32>) -> vec3<f32> {
    return mix(mix(low, middle, smoothstep(0.36, 0.5, height)), high, smoothstep(0.52, 0.68, height));
}

fn ground(surface: u32, height: f32, detail: f32, latitude: f32) -> vec3<f32> {
    switch surface {
        case 0u: {
            let sea = mix(vec3(0.004, 0.025, 0.11), vec3(0.01, 0.12, 0.25), smoothstep(0.38, 0.52, height));
            let land = mix(vec3(0.04, 0.14, 0.035), vec3(0.30, 0.24, 0.11), smoothstep(0.54, 0.68, height));
            let white = max(smoothstep(0.80, 0.84, abs(latitude) + height * 0.4 - 0.27), smoothstep(0.52, 0.74, detail) * 0.8);
            return mix(mix(sea, land, smoothstep(0.515, 0.53, height)), vec3(0.75), white);
        }
        case 1u: {
            return ramp(height, vec3(0.16, 0.05, 0.025), vec3(0.45, 0.20, 0.08), vec3(0.66, 0.46, 0.24)) * (0.6 + detail * 0.8);
        }
        case 2u: {
            let crack = 1.0 - smoothstep(0.0, 0.03, abs(detail - 0.5));
            return ramp(height, vec3(0.10, 0.24, 0.40), vec3(0.36, 0.52, 0.64), vec3(0.72, 0.78, 0.82)) * (1.0 - crack * 0.3);
        }
        case 3u: {
            let band = 0.5 + 0.14 * sin(latitude * 13.0 + height * 7.0) + 0.07 * sin(latitude * 37.0 + detail * 7.0);
            return ramp(band, vec3(0.26, 0.13, 0.09), vec3(0.52, 0.36, 0.22), vec3(0.70, 0.62, 0.50));
        }
        case 4u: {
            let band = 0.5 + 0.11 * sin(latitude * 8.0 + height * 9.0) + (detail - 0.5) * 0.35;
            return ramp(band, vec3(0.07, 0.06, 0.26), vec3(0.16, 0.20, 0.46), vec3(0.42, 0.48, 0.68));
        }
        default: {
            return vec3(0.30, 0.29, 0.28) * (0.25 + height * 1.3);
        }
    }
}

struct Shaded {
    @location(0) colour: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn globes_fragment(in: Disc) -> Shaded {
    let r = length(in.at);
    if r >= 1.0 {
        discard;
    }
    let bulge = sqrt(1.0 - r * r);
    let right = normalize(cross(view.up, in.towards_eye));
    let normal = right * in.at.x + cross(in.towards_eye, right) * in.at.y + in.towards_eye * bulge;
    let spin = view.seconds * 0.02;
    let p = vec3(normal.x * cos(spin) - normal.z * sin(spin), normal.y, normal.x * sin(spin) + normal.z * cos(spin));

    // Octaves finer than a pixel would only sparkle.
    let octaves = clamp(u32(log2(in.size.x) - 1.0), 2u, view.octaves + 1u);
    let height = fractal(p * 2.2 + in.offset, octaves);
    let detail = fractal(p * vec3(4.0, 8.0, 4.0) + in.offset.zxy + height * 2.0, octaves - 1u);

    let sun = dot(normal, SUN);
    let day = smoothstep(-0.15, 0.75, sun);
    var colour = ground(in.surface, height, detail, p.y) * (vec3(0.035, 0.045, 0.08) + vec3(1.1, 1.05, 0.95) * day);
    if in.surface != MOON {
        let air = mix(vec3(0.20, 0.32, 0.55), in.owner.rgb, in.owner.a);
        let rim = 1.0 - bulge;
        colour += air * rim * rim * rim * (0.35 + day * 0.6);
        let cities = smoothstep(0.7, 1.0, noise(p * 70.0)) * smoothstep(0.53, 0.6, height) * smoothstep(0.3, 0.0, day);
        colour += (in.owner.rgb + 0.25) * in.owner.a * cities * smoothstep(30.0, 90.0, in.size.x);
    }
    let cover = min((1.0 - r) * in.size.x, 1.0);
    return Shaded(vec4(colour, 1.0) * cover, view.near / (in.size.y - bulge * in.size.z));
}

const HALO_REACH = 2.0;

@vertex
fn halos_vertex(@builtin(vertex_index) index: u32) -> Disc {
    var out = disc(index, HALO_REACH);
    out.clip = select(out.clip, NOWHERE, out.surface == MOON);
    return out;
}

@fragment
fn halos_fragment(in: Disc) -> @location(0) vec4<f32> {
    let out = clamp((HALO_REACH - length(in.at)) / (HALO_REACH - 1.0), 0.0, 1.0);
    let squared = out * out;
    let air = mix(vec3(0.10, 0.16, 0.28), in.owner.rgb, in.owner.a);
    // From afar the halo is what tells whose planet it is.
    let wide = mix(0.04, 0.45, view.remoteness);
    return vec4(air * (squared * out * wide + pow(out, 16.0) * 0.35), 0.0);
}
