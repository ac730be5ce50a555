// Lights the generated meshes of ships and buildings.

struct HullVertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // How much bare metal, team paint and glow the face has.
    @location(2) paint: vec3<f32>,
    @location(3) shape: u32,
}

struct Lit {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(flat) colour: vec3<f32>,
}

// `axes` holds the model's right, up and forward directions.
fn light(vertex: HullVertex, origin: vec3<f32>, axes: mat3x3<f32>, size: f32, team: vec3<f32>) -> Lit {
    let normal = axes * vertex.normal;
    let albedo = vec3(0.33, 0.36, 0.42) * vertex.paint.x + team * vertex.paint.y;
    // A lamp at the camera keeps the side that is seen from going black.
    let sun = max(dot(normal, SUN), 0.0);
    let lamps = vec3(0.04, 0.05, 0.08) + sun * sun * 1.2 + max(-dot(normal, view.forward), 0.0) * 0.16;
    let glow = (team + 0.35) * vertex.paint.z * view.headroom;
    return Lit(project(origin + axes * vertex.position * size), albedo * lamps + glow);
}

fn shade(in: Lit) -> vec3<f32> {
    return in.colour;
}
