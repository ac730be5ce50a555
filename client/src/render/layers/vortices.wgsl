// A wormhole's mouth: arms of light that wind into a black eye.

struct Vortex {
    centre: vec3<f32>,
    openness: f32,
}

@group(1) @binding(0) var<storage> vortices: array<Vortex>;

const RADIUS = 15.0;
const LEAST_POINTS = 17.0;

struct Swirl {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec2<f32>,
    @location(1) @interpolate(flat) openness: f32,
}

@vertex
fn vortices_vertex(@builtin(vertex_index) index: u32) -> Swirl {
    let vortex = vortices[index / 6u];
    let depth = depth_of(vortex.centre);
    let pixels = max(RADIUS * view.focal / depth, LEAST_POINTS * view.point) * mix(0.45, 1.0, vortex.openness);
    let at = quad_corner(index);
    return Swirl(select(NOWHERE, nudge(project(vortex.centre), at * pixels), depth > view.near), at, vortex.openness);
}

@fragment
fn vortices_fragment(in: Swirl) -> @location(0) vec4<f32> {
    let radius = length(in.at);
    let eye = 0.26 * in.openness;
    let wound = atan2(in.at.y, in.at.x) + log(radius + 0.02) * 2.6 + view.seconds * 0.9;
    let arms = noise(vec3(cos(wound) * 1.7, sin(wound) * 1.7, radius * 2.0 + view.seconds * 0.5));
    let outside = smoothstep(eye - 0.03, eye + 0.02, radius);
    let falloff = max(1.0 - radius, 0.0);
    let rim = exp(-abs(radius - eye) * 22.0);
    let glow = mix(vec3(0.30, 0.10, 1.0), vec3(0.25, 0.85, 1.0), falloff) * arms * arms * falloff * falloff * 5.0;
    let light = glow * outside + vec3(0.7, 0.85, 1.0) * rim * min(view.headroom, 2.0);
    return vec4(light, (1.0 - outside) * in.openness);
}
