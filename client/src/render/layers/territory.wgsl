// The tint over each owned planet's zone, with a bright edge where it meets another side's.

// One triangle of a zone: from its planet to one edge of its outline.
struct Wedge {
    rim: array<vec2<f32>, 2>,
    planet: u32,
    // The planet across this edge, or the planet itself at the edge of the galaxy.
    neighbour: u32,
}

@group(1) @binding(0) var<storage> wedges: array<Wedge>;

struct Tint {
    @builtin(position) clip: vec4<f32>,
    // 0 at the planet, 1 on the outline.
    @location(0) outward: f32,
    @location(1) @interpolate(flat) colour: vec3<f32>,
    @location(2) @interpolate(flat) front: f32,
}

@vertex
fn territory_vertex(@builtin(vertex_index) index: u32) -> Tint {
    let wedge = &wedges[index / 3u];
    let planet = planets[(*wedge).planet];
    let strength = planet.owner.a * smoothstep(0.3, 1.0, view.remoteness);
    if strength == 0.0 {
        return Tint(NOWHERE, 0.0, vec3(0.0), 0.0);
    }
    let corner = index % 3u;
    let rim = (*wedge).rim[corner % 2u];
    let world = select(vec3(rim.x, 0.0, rim.y), planet.centre, corner == 2u);
    let front = (*wedge).neighbour == (*wedge).planet || planets[(*wedge).neighbour].side != planet.side;
    return Tint(project(world), f32(corner != 2u), planet.owner.rgb * strength, f32(front));
}

@fragment
fn territory_fragment(in: Tint) -> @location(0) vec4<f32> {
    let pixels_in = (1.0 - in.outward) / max(length(vec2(dpdx(in.outward), dpdy(in.outward))), 1e-6) / view.point;
    let edge = max(1.0 - abs(pixels_in - 1.3) / 1.3, 0.0);
    let glow = max(1.0 - pixels_in / 14.0, 0.0);
    return vec4(in.colour * (0.011 + edge * 0.008 + in.front * (edge * 0.24 + glow * glow * 0.035)), 0.0);
}
