// Explosions: a fireball, a shock ring and a few sparks.

struct Blast {
    centre: vec3<f32>,
    // 0 at the moment of death, 1 when gone.
    progress: f32,
    drift: vec3<f32>,
    radius: f32,
    colour: vec3<f32>,
}

@group(1) @binding(0) var<storage> blasts: array<Blast>;

// The fireball, then the sparks.
const QUADS = 6u;

struct Flame {
    @builtin(position) clip: vec4<f32>,
    @location(0) corner: vec2<f32>,
    @location(1) @interpolate(flat) fire: vec3<f32>,
    @location(2) @interpolate(flat) ring: vec3<f32>,
}

@vertex
fn blasts_vertex(@builtin(vertex_index) index: u32) -> Flame {
    let blast = blasts[index / (6u * QUADS)];
    let part = index / 6u % QUADS;
    let corner = quad_corner(index);
    let left = 1.0 - blast.progress;
    let spread = 1.0 - left * left * left;
    let centre = blast.centre + blast.drift * spread;
    let depth = depth_of(centre);
    let pixels = blast.radius * view.focal / depth;
    let heat = mix(vec3(1.0, 0.25, 0.02), vec3(1.3, 0.85, 0.45), left * left) * view.headroom;
    if depth < view.near || (part > 0u && pixels < 5.0) {
        return Flame(NOWHERE, corner, vec3(0.0), vec3(0.0));
    }
    if part == 0u {
        let size = max(pixels * (0.35 + spread * 0.65), 2.2 * view.point);
        return Flame(nudge(project(centre), corner * size), corner, heat * left * left * 1.6, blast.colour * left * left * left * 0.12);
    }
    let throw_at = random(bitcast<u32>(blast.centre.x) + part);
    let reach = direction(throw_at.xy) * blast.radius * (0.9 + throw_at.z);
    let clip = line_corner(centre + reach * spread * 0.72, centre + reach * spread, corner, 1.3 * view.point);
    return Flame(clip, corner * 0.8, heat * left * 1.5, vec3(0.0));
}

@fragment
fn blasts_fragment(in: Flame) -> @location(0) vec4<f32> {
    let r = length(in.corner);
    let body = max(1.0 - r, 0.0);
    let ring = max(1.0 - abs(r - 0.88) / 0.1, 0.0);
    return vec4(in.fire * body * body * (0.15 + body * 2.2) + in.ring * ring, 0.0);
}
