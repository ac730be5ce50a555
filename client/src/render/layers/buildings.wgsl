// Buildings, each standing on its moon and turning slowly.

struct Building {
    moon: vec3<f32>,
    moon_radius: f32,
    colour: vec3<f32>,
    size: f32,
    design: u32,
}

@group(1) @binding(0) var<storage> buildings: array<Building>;

@vertex
fn buildings_vertex(vertex: HullVertex, @builtin(instance_index) instance: u32) -> Lit {
    let building = buildings[instance];
    let angle = view.seconds * 0.25 + building.moon.x;
    let axes = mat3x3(vec3(cos(angle), 0.0, -sin(angle)), vec3(0.0, 1.0, 0.0), vec3(sin(angle), 0.0, cos(angle)));
    let foot = building.moon + vec3(0.0, building.moon_radius * 0.6, 0.0);
    return light(vertex, foot, axes, building.size, building.colour);
}

@fragment
fn buildings_fragment(in: Lit) -> @location(0) vec4<f32> {
    return vec4(shade(in), 1.0);
}
