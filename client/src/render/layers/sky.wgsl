// The nebulae and the stars, which are infinitely far away, and the spiral that a flat map lies on.

// Glowing gas, with dark dust in front of it.
fn nebulae(ray: vec3<f32>) -> vec3<f32> {
    let warp = vec3(noise(ray * 5.0), noise(ray * 5.0 + 17.3), noise(ray * 5.0 + 41.7)) - 0.5;
    let mass = noise(ray * 3.1 + warp * 0.7 + 8.0);
    let gas = fractal(ray * 7.0 + warp * 1.3 + 11.0, view.octaves);
    let dust = fractal(ray * 10.0 + warp.zxy * 1.1 + gas * 1.2 + 3.0, view.octaves);
    let hue = saturate(0.5 + warp.x * 0.7 + (noise(ray * 2.3 + 5.0) - 0.5) * 1.7);

    let density = saturate(gas * 1.5 + mass * 0.85 - 0.78);
    let thin = mix(vec3(0.002, 0.012, 0.042), vec3(0.020, 0.004, 0.040), hue);
    let thick = mix(vec3(0.004, 0.085, 0.115), vec3(0.150, 0.030, 0.060), smoothstep(0.3, 0.8, hue));
    let cube = density * density * density;
    let glow = thin * density + thick * cube + vec3(0.10, 0.07, 0.04) * cube * cube;
    // The edge of a bank of dust catches the light behind it.
    let bank = smoothstep(0.48, 0.68, dust);
    return glow * (1.0 - bank * 0.88 + bank * (1.0 - bank) * 1.3);
}

fn spiral(ray: vec3<f32>) -> vec3<f32> {
    let below = view.eye.y + 90.0;
    let at = (view.eye.xz - ray.xz * below / min(ray.y, -0.02)) / view.map_radius;
    let r = length(at);
    let clumps = fractal(vec3(at * 6.0, 2.0), view.octaves);
    let winding = atan2(at.y, at.x) * 2.0 + log(r + 0.12) * 8.0 + clumps * 2.0;
    let arm = 0.5 + 0.5 * sin(winding);
    let lane = 1.0 - 0.75 * smoothstep(0.6, 1.0, sin(winding - 1.0)) * smoothstep(0.3, 0.6, clumps);
    let arms = vec3(0.012, 0.020, 0.046) * (0.12 + arm * arm * clumps * clumps * 4.0) * fall(0.8, 2.7, r);
    let core = vec3(0.050, 0.036, 0.026) * exp(-r * 4.5);
    return (arms * lane + core) * smoothstep(0.05, 0.3, -ray.y) * smoothstep(0.0, 200.0, below);
}

fn sky(at: vec2<f32>) -> vec3<f32> {
    let slope = at * view.size * 0.5 / view.focal;
    let ray = normalize(view.forward + view.right * slope.x + view.up * slope.y);
    // Behind the map, nothing may be taken for territory.
    let mapped = smoothstep(0.35, 1.0, view.remoteness);
    var colour = vec3(0.0008, 0.0012, 0.0032) + nebulae(ray) * mix(0.9, 0.22, sqrt(mapped));
    if mapped > 0.0 && view.flat_map != 0u {
        colour += spiral(ray) * mapped * mapped;
    }
    return colour;
}

struct Haze {
    @builtin(position) clip: vec4<f32>,
    // The colour or, at high quality, the place on screen.
    @location(0) @interpolate(linear) value: vec3<f32>,
}

// Below high quality it is shaded only at the corners of a grid.
@vertex
fn nebula_vertex(@builtin(vertex_index) index: u32) -> Haze {
    let cell = vec2(index / 6u % view.sky_cells, index / 6u / view.sky_cells);
    let at = (vec2<f32>(cell) * 2.0 + quad_corner(index) + 1.0) / f32(view.sky_cells) - 1.0;
    if QUALITY == HIGH {
        return Haze(vec4(at, 0.0, 1.0), vec3(at, 0.0));
    }
    return Haze(vec4(at, 0.0, 1.0), sky(at));
}

@fragment
fn nebula_fragment(in: Haze) -> @location(0) vec4<f32> {
    var colour = in.value;
    if QUALITY == HIGH {
        colour = sky(in.value.xy);
    }
    // Grain hides the bands of so dark a gradient.
    let grain = fract(dot(in.clip.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    return vec4(colour + grain * (0.0003 + colour * 0.03), 1.0);
}

struct Star {
    direction: vec3<f32>,
    rank: f32,
}

@group(1) @binding(0) var<storage> stars: array<Star>;

struct Twinkle {
    @builtin(position) clip: vec4<f32>,
    // In points.
    @location(0) @interpolate(linear) at: vec2<f32>,
    // Then the reach of its rays.
    @location(1) @interpolate(flat) colour: vec4<f32>,
}

@vertex
fn stars_vertex(@builtin(vertex_index) index: u32) -> Twinkle {
    let star = stars[index / 6u];
    let clip = view.clip_from_world * vec4(star.direction, 0.0);
    let magnitude = 0.005 / (star.rank + 0.005);
    let reach = 1.3 + magnitude * magnitude * 13.0;
    let at = quad_corner(index) * reach;
    let tint = mix(vec3(0.55, 0.72, 1.0), vec3(1.0, 0.78, 0.58), fract(star.rank * 7919.0));
    // No star may be taken for a ship on the map.
    let colour = tint * (0.014 + magnitude * 1.2) * mix(1.0, 0.6, view.remoteness);
    return Twinkle(nudge(vec4(clip.xy, 0.0, clip.w), at * view.point), at, vec4(colour, reach));
}

@fragment
fn stars_fragment(in: Twinkle) -> @location(0) vec4<f32> {
    let squared = dot(in.at, in.at);
    let edge = saturate(1.0 - sqrt(squared) / in.colour.a);
    let rays = saturate(1.0 - min(abs(in.at.x), abs(in.at.y))) * 0.22 + 0.04;
    return vec4(in.colour.rgb * (exp2(-squared * 1.6) + rays * edge * edge), 0.0);
}
