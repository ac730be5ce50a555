// Level discs of gas, which thin out towards their edge.

struct Cloud {
    centre: vec3<f32>,
    radius: f32,
    colour: vec3<f32>,
    swirl: f32,
}

@group(1) @binding(0) var<storage> clouds: array<Cloud>;

struct Gas {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec2<f32>,
    @location(1) world: vec3<f32>,
    @location(2) @interpolate(flat) colour: vec4<f32>,
}

@vertex
fn clouds_vertex(@builtin(vertex_index) index: u32) -> Gas {
    let cloud = clouds[index / 6u];
    let at = quad_corner(index);
    let world = cloud.centre + vec3(at.x, 0.0, at.y) * cloud.radius;
    // Haze only helps to read a belt from afar.
    let strength = select(smoothstep(0.1, 0.7, view.remoteness), 1.0, cloud.swirl > 0.0);
    return Gas(select(NOWHERE, project(world), strength > 0.0), at, world, vec4(cloud.colour * strength, cloud.swirl));
}

@fragment
fn clouds_fragment(in: Gas) -> @location(0) vec4<f32> {
    let inside = max(1.0 - dot(in.at, in.at), 0.0);
    if in.colour.a == 0.0 {
        return vec4(in.colour.rgb * inside * inside, 0.0);
    }
    let drift = vec3(0.0, view.seconds * 0.02, 0.0);
    let bend = noise(in.world * 0.021 + drift) - 0.5;
    let wisps = fractal(in.world * 0.045 + bend * in.colour.a - drift, view.octaves);
    let density = smoothstep(0.0, 0.75, inside + (wisps - 0.62) * 1.3) * smoothstep(0.0, 0.3, inside);
    // Seen edge on, or from within, a disc would show as a sheet.
    let towards = in.world - view.eye;
    let fade = smoothstep(0.0, 0.3, abs(normalize(towards).y)) * smoothstep(5.0, 90.0, length(towards));
    let colour = mix(in.colour.rgb, in.colour.gbr * 0.6 + in.colour.rgb * 0.5, saturate(0.5 + bend * 2.0));
    return vec4(colour * (0.25 + 3.0 * wisps * wisps * wisps), 0.3) * density * fade;
}
