// Lights the generated meshes.

struct HullVertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // How much bare metal, team paint, glow and window the face has.
    @location(2) paint: vec4<f32>,
    // The point from which a fine part grows.
    @location(3) root: vec3<f32>,
}

struct Lit {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec3<f32>,
    // The place among the plates, how plainly they show, and how brightly the windows do.
    @location(1) plating: vec4<f32>,
}

const PLATES_PER_UNIT = 2.6;

fn grow(vertex: HullVertex, growth: f32) -> HullVertex {
    return HullVertex(mix(vertex.root, vertex.position, growth), vertex.normal, vertex.paint, vertex.root);
}

fn firelight(world: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    var sum = 0.0;
    for (var i = 0u; i < QUALITY * 4u; i++) {
        let towards = view.fires[i].xyz - world;
        let squared = dot(towards, towards) + 4.0;
        sum += view.fires[i].w * max(dot(normal, towards) * inverseSqrt(squared) + 0.2, 0.0) / squared;
    }
    return vec3(1.0, 0.45, 0.14) * min(sum, 4.0);
}

// `axes` holds the model's right, up and forward directions.
fn light(vertex: HullVertex, origin: vec3<f32>, axes: mat3x3<f32>, size: f32, team: vec3<f32>) -> Lit {
    let world = origin + axes * vertex.position * size;
    let normal = axes * vertex.normal;
    let towards_eye = normalize(view.eye - world);
    let pixels_per_unit = view.focal / max(depth_of(origin), view.near);

    // A hull of a few pixels is nearly all paint, or its side could not be told.
    let small = fall(12.0, 60.0, size * pixels_per_unit / view.point);
    let metal = mix(vec3(0.19, 0.215, 0.24), team * 0.45 + 0.09, small * 0.7);
    let albedo = metal * vertex.paint.x + team * 0.7 * vertex.paint.y;
    let sun = max(dot(normal, SUN), 0.0);
    let facing = saturate(dot(normal, towards_eye));
    let sky = mix(vec3(0.05, 0.03, 0.07), vec3(0.04, 0.08, 0.14), normal.y * 0.5 + 0.5) + facing * (0.05 + small * 0.25);
    let glint = pow(max(dot(normal, normalize(SUN + towards_eye)), 0.0), 28.0) * (albedo + 0.06) * 1.6;
    let rim = pow(1.0 - facing, 3.0) * vec3(0.01, 0.025, 0.05);
    let glow = (team + 0.22) * vertex.paint.z * view.headroom;
    let colour = albedo * (sky + SUNLIGHT * sun * sqrt(sun) * 1.5 + firelight(world, normal)) + glint + rim + glow;

    let lie = abs(vertex.normal);
    let flat_on = select(select(vertex.position.xy, vertex.position.zy, lie.x > lie.z), vertex.position.zx, lie.y > max(lie.x, lie.z));
    let plain = smoothstep(5.0, 14.0, pixels_per_unit) * (1.0 - vertex.paint.z);
    return Lit(project(world), colour, vec4(flat_on * size * PLATES_PER_UNIT, plain, vertex.paint.w * plain * view.headroom * (1.0 - lie.y * 0.85)));
}

fn shade(in: Lit) -> vec3<f32> {
    // Rows of plates, staggered like bricks and mirrored about the keel.
    let across = abs(in.plating.y);
    let row = floor(across);
    let at = vec2(in.plating.x * 0.5 + row * 0.37, across);
    let plate = random(bitcast<u32>(i32(floor(at.x))) * 57u + u32(row));
    let pixel = fwidth(in.plating.xy) + 1e-4;
    let from_seam = (0.5 - abs(fract(at) - 0.5)) / (pixel * vec2(0.5, 1.0));
    let seam = saturate(1.0 - min(from_seam.x, from_seam.y)) * saturate(0.07 / max(pixel.x, pixel.y));
    let wear = 1.0 + ((plate.x - 0.5) * 0.42 - seam * 0.5) * in.plating.z;

    let panes = in.plating.xy * vec2(2.0, 2.6);
    let pane = saturate((vec2(0.3, 0.17) - abs(fract(panes) - 0.5)) / (pixel * 2.3) + 0.5);
    let occupied = step(0.72, random(bitcast<u32>(i32(floor(panes.x)) * 31 + i32(floor(panes.y)))).x);
    return in.colour * wear + vec3(1.0, 0.72, 0.38) * pane.x * pane.y * occupied * in.plating.w;
}
