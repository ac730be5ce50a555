// The nebula and the stars, both infinitely far away.

struct Haze {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec3<f32>,
}

const GALACTIC_POLE = vec3(0.78, 0.33, -0.53);

// Shaded at the corners of a screen grid: a software renderer cannot afford noise for every pixel.
@vertex
fn nebula_vertex(@builtin(vertex_index) index: u32) -> Haze {
    let cell = vec2(index / 6u % view.sky_cells, index / 6u / view.sky_cells);
    let at = (vec2<f32>(cell) * 2.0 + quad_corner(index) + 1.0) / f32(view.sky_cells) - 1.0;
    let slope = at * view.size * 0.5 / view.focal;
    let ray = normalize(view.forward + view.right * slope.x + view.up * slope.y);

    let cloud = fractal(ray * 4.0 + 11.0, view.octaves);
    let hue = noise(ray * 2.0 + 3.0);
    let latitude = dot(ray, GALACTIC_POLE) + (cloud - 0.5) * 0.7;
    let band = exp(-latitude * latitude * 9.0);
    let density = smoothstep(0.35, 0.85, cloud) * (0.3 + band);
    let tint = mix(vec3(0.003, 0.014, 0.030), vec3(0.022, 0.006, 0.032), smoothstep(0.3, 0.7, hue));
    // Behind the map it must not be taken for territory.
    let glow = (tint * density + vec3(0.003, 0.0035, 0.006) * band) * mix(1.0, 0.6, view.remoteness);
    let colour = vec3(0.0010, 0.0015, 0.0036) + glow;
    return Haze(vec4(at, 0.0, 1.0), colour);
}

@fragment
fn nebula_fragment(in: Haze) -> @location(0) vec4<f32> {
    return vec4(in.colour, 1.0);
}

struct Star {
    direction: vec3<f32>,
    rank: f32,
}

@group(1) @binding(0) var<storage> stars: array<Star>;

struct Twinkle {
    @builtin(position) clip: vec4<f32>,
    @location(0) corner: vec2<f32>,
    @location(1) @interpolate(flat) colour: vec3<f32>,
}

@vertex
fn stars_vertex(@builtin(vertex_index) index: u32) -> Twinkle {
    let star = stars[index / 6u];
    let clip = view.clip_from_world * vec4(star.direction, 0.0);
    let corner = quad_corner(index);
    let magnitude = 0.004 / (star.rank + 0.004);
    let colour = mix(vec3(0.6, 0.75, 1.0), vec3(1.0, 0.85, 0.7), fract(star.rank * 7919.0)) * (0.03 + magnitude * 0.5);
    return Twinkle(nudge(vec4(clip.xy, 0.0, clip.w), corner * (1.1 + magnitude * 0.8) * view.point), corner, colour);
}

@fragment
fn stars_fragment(in: Twinkle) -> @location(0) vec4<f32> {
    let falloff = max(1.0 - dot(in.corner, in.corner), 0.0);
    return vec4(in.colour * falloff * falloff, 0.0);
}
