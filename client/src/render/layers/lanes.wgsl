// The lanes between planets, each end in its owner's colour.

struct Lane {
    ends: array<u32, 2>,
    brightness: f32,
}

@group(1) @binding(0) var<storage> lanes: array<Lane>;

struct Thread {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(linear) across: f32,
    @location(1) colour: vec3<f32>,
}

@vertex
fn lanes_vertex(@builtin(vertex_index) index: u32) -> Thread {
    let lane = lanes[index / 6u];
    let a = planets[lane.ends[0]];
    let b = planets[lane.ends[1]];
    let corner = quad_corner(index);
    let gap = normalize(b.centre - a.centre);
    let clip = line_corner(a.centre + gap * a.radius * 2.0, b.centre - gap * b.radius * 2.0, corner, 1.3 * view.point);
    let owner = select(a.owner, b.owner, corner.x > 0.0);
    let colour = mix(vec3(0.045, 0.062, 0.10), owner.rgb * 0.20 + 0.015, owner.a);
    return Thread(clip, corner.y, colour * lane.brightness * smoothstep(0.1, 0.9, view.remoteness));
}

@fragment
fn lanes_fragment(in: Thread) -> @location(0) vec4<f32> {
    return vec4(in.colour * max(1.0 - abs(in.across), 0.0), 0.0);
}
