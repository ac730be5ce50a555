// Shots: a bolt that crosses from gun to target and fades.

struct Beam {
    gun: vec3<f32>,
    // 0 when fired, 1 when gone.
    progress: f32,
    hit: vec3<f32>,
    width: f32,
    colour: vec3<f32>,
}

@group(1) @binding(0) var<storage> beams: array<Beam>;

struct Bolt {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(linear) corner: vec2<f32>,
    @location(1) @interpolate(flat) colour: vec4<f32>,
}

@vertex
fn beams_vertex(@builtin(vertex_index) index: u32) -> Bolt {
    let beam = beams[index / 6u];
    let corner = quad_corner(index);
    let head = mix(beam.gun, beam.hit, min(0.35 + beam.progress * 1.8, 1.0));
    let tail = mix(beam.gun, beam.hit, beam.progress * beam.progress);
    let pixels = beam.width * view.focal / max(depth_of(head), view.near);
    let drawn = clamp(pixels, 1.5 * view.point, 6.0 * view.point);
    // A beam drawn wider than it is gets dimmer, or a far battle would be one white blot.
    let strength = (1.0 - beam.progress * beam.progress) * clamp(pixels / drawn, 0.35, 1.0);
    return Bolt(line_corner(tail, head, corner, drawn), corner, vec4(beam.colour, strength * view.headroom));
}

@fragment
fn beams_fragment(in: Bolt) -> @location(0) vec4<f32> {
    // Brightest just behind the head, and tapering to both ends.
    let along = min(0.55 + in.corner.x * 0.5, (1.0 - in.corner.x) * 9.0);
    let core = max(along - abs(in.corner.y), 0.0);
    let hot = core * core;
    return vec4((in.colour.rgb * (core * 0.6 + hot * 2.0) + hot * hot * 1.1) * in.colour.a, 0.0);
}
