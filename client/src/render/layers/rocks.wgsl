// Asteroids, each a square on which a lumpy, slowly tumbling stone is shaded.

struct Rock {
    centre: vec3<f32>,
    radius: f32,
}

@group(1) @binding(0) var<storage> rocks: array<Rock>;

struct Stone {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec2<f32>,
    // Three numbers that give it its shape, and its radius in pixels.
    @location(1) @interpolate(flat) looks: vec4<f32>,
}

@vertex
fn rocks_vertex(@builtin(vertex_index) index: u32) -> Stone {
    let rock = rocks[index / 6u];
    let depth = depth_of(rock.centre);
    let pixels = rock.radius * view.focal / depth;
    let at = quad_corner(index);
    // One that the camera is about to hit gets out of the way.
    let shown = depth > view.near + rock.radius * 5.0 && pixels > 0.35;
    let clip = select(NOWHERE, nudge(project(rock.centre), at * max(pixels, 1.0)), shown);
    return Stone(clip, at, vec4(random(index / 6u), pixels));
}

@fragment
fn rocks_fragment(in: Stone) -> @location(0) vec4<f32> {
    let pixels = in.looks.w;
    let offset = in.looks.xyz * 50.0;
    let turn = in.looks.x * TAU + view.seconds * (in.looks.y - 0.5) * 0.15;
    let spin = mat3x3(vec3(cos(turn), 0.0, sin(turn)), vec3(0.0, 1.0, 0.0), vec3(-sin(turn), 0.0, cos(turn)));
    let outward = view.right * in.at.x + view.up * in.at.y;
    let outline = 0.52 + 0.48 * noise(spin * normalize(outward + 1e-5) * 1.25 + offset);
    let reach = length(in.at) / outline;
    let cover = saturate((1.0 - reach) * max(pixels, 1.0) + 0.3) * min(pixels, 1.0);
    if cover <= 0.02 {
        discard;
    }
    var normal = outward / outline - view.forward * sqrt(max(1.0 - reach * reach, 0.0));
    var albedo = mix(vec3(0.15, 0.12, 0.10), vec3(0.13, 0.135, 0.15), in.looks.z);
    if pixels > 3.0 {
        // The slope towards the sun is all that the light needs of the bumps.
        let ground = spin * normal * 2.2 + offset;
        let octaves = min(view.octaves, 1u + u32(pixels / 12.0));
        let height = fractal(ground, octaves);
        normal += SUN * (height - fractal(ground + spin * SUN * 0.2, octaves)) * 3.2;
        albedo *= 0.55 + height;
    }
    let sun = max(dot(normal, SUN), 0.0);
    let lamps = vec3(0.05, 0.06, 0.10) + vec3(1.0, 0.93, 0.82) * sun * (0.35 + 0.75 * sun);
    return vec4(albedo * lamps, 1.0) * cover;
}
