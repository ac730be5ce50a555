// Shots: a bolt that crosses from gun to target or, from a turret, a beam that spans them and thins.

struct Beam {
    gun: vec3<f32>,
    // 0 when fired, 1 when gone.
    progress: f32,
    hit: vec3<f32>,
    width: f32,
    colour: vec3<f32>,
    // 1 for a turret's beam.
    heavy: f32,
}

@group(1) @binding(0) var<storage> beams: array<Beam>;

struct Bolt {
    @builtin(position) clip: vec4<f32>,
    // From tail to head, and across; then how bright the tail is, and how white the core.
    @location(0) @interpolate(linear) shape: vec4<f32>,
    @location(1) @interpolate(flat) colour: vec3<f32>,
}

@vertex
fn beams_vertex(@builtin(vertex_index) index: u32) -> Bolt {
    let beam = beams[index / 6u];
    let corner = quad_corner(index);
    let age = beam.progress * beam.progress;
    let head = mix(beam.gun, beam.hit, min(0.3 + beam.heavy * 0.4 + beam.progress * 2.2, 1.0));
    let tail = mix(beam.gun, beam.hit, age * (1.0 - beam.heavy * 0.8));
    let pixels = beam.width * (1.0 - age * 0.5) * view.focal / max(depth_of(head), view.near);
    let drawn = clamp(pixels, 1.6 * view.point, 12.0 * view.point);
    // A beam drawn wider than it is gets dimmer, or a far battle would be one white blot.
    let share = min(pixels / drawn, 1.0);
    let strength = (1.0 - age) * max(share, 0.4) * view.headroom * mix(0.45, 1.0, view.flashes);
    let shape = vec4(corner, 0.05 + beam.heavy * 0.6, strength * share * view.flashes);
    return Bolt(line_corner(tail, head, corner, drawn), shape, beam.colour * strength);
}

@fragment
fn beams_fragment(in: Bolt) -> @location(0) vec4<f32> {
    let along = saturate(min(mix(in.shape.z, 1.0, in.shape.x * 0.5 + 0.5), (1.0 - abs(in.shape.x)) * 22.0));
    let glow = saturate(1.0 - abs(in.shape.y));
    let core = glow * glow * glow * along;
    return vec4(in.colour * (glow * glow * along * 0.45 + core * 1.8) + core * core * core * in.shape.w * 1.3, 0.0);
}
