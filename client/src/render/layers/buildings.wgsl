// Buildings, each standing on its moon and turning slowly. A site is solid as high as it is built,
// and a hologram above that.

struct Building {
    moon: vec3<f32>,
    moon_radius: f32,
    colour: vec3<f32>,
    size: f32,
    design: u32,
    built: f32,
}

@group(1) @binding(0) var<storage> buildings: array<Building>;

struct Works {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec3<f32>,
    @location(1) plating: vec4<f32>,
    // The team's colour, and the height above what is built.
    @location(2) plan: vec4<f32>,
}

@vertex
fn buildings_vertex(vertex: HullVertex, @builtin(instance_index) instance: u32) -> Works {
    let building = buildings[instance];
    let angle = view.seconds * 0.2 + building.moon.x;
    let axes = mat3x3(vec3(cos(angle), 0.0, -sin(angle)), vec3(0.0, 1.0, 0.0), vec3(sin(angle), 0.0, cos(angle)));
    let foot = building.moon + vec3(0.0, building.moon_radius * 0.6, 0.0);
    let lit = light(vertex, foot, axes, building.size, building.colour);
    let level = select(0.1 + building.built * 0.7, 9.0, building.built >= 1.0);
    return Works(lit.clip, lit.colour, lit.plating, vec4(building.colour, vertex.position.y - level));
}

@fragment
fn buildings_fragment(in: Works) -> @location(0) vec4<f32> {
    let solid = shade(Lit(in.clip, in.colour, in.plating));
    let above = in.plan.a;
    if above > 0.0 && fract(in.clip.y / (3.0 * view.point)) > 0.4 {
        discard;
    }
    let hologram = (in.plan.rgb * 0.7 + 0.12) * (0.8 + 0.3 * sin(above * 14.0 - view.seconds * 3.0));
    let weld = saturate(1.0 - abs(above) / 0.035) * view.headroom;
    return vec4(select(solid, hologram, above > 0.0) + vec3(1.3, 0.8, 0.35) * weld, 1.0);
}
