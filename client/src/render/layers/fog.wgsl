// A cold glow where the player's sensors reach, and murk that dims whatever lies beyond.

struct FogPatch {
    corner: vec2<f32>,
    width: f32,
    rim: f32,
    cells: array<u32, 256>,
}

@group(1) @binding(0) var<storage> fog_patches: array<FogPatch>;

const GLOW = vec3(0.010, 0.019, 0.034);
const GLEAM = vec3(0.014, 0.034, 0.058);
const MURK = vec3(0.0030, 0.0028, 0.0050);
const MURK_DEPTH = 0.74;

struct Veil {
    @builtin(position) clip: vec4<f32>,
    // In cells.
    @location(0) within: vec2<f32>,
    @location(1) place: vec2<f32>,
    @location(2) @interpolate(flat) index: u32,
    @location(3) @interpolate(flat) rim: f32,
}

@vertex
fn fog_vertex(@builtin(vertex_index) vertex: u32) -> Veil {
    let index = vertex / 6u;
    let corner = quad_corner(vertex) * 0.5 + 0.5;
    let place = fog_patches[index].corner + corner * fog_patches[index].width;
    return Veil(project(vec3(place.x, 0.0, place.y)), corner * 16.0, place, index, fog_patches[index].rim);
}

@fragment
fn fog_fragment(in: Veil) -> @location(0) vec4<f32> {
    let cell = clamp(floor(in.within), vec2(0.0), vec2(15.0));
    let corners = unpack4x8unorm(fog_patches[in.index].cells[u32(cell.y * 16.0 + cell.x)]);
    let rows = mix(corners.xz, corners.yw, in.within.x - cell.x);
    let level = mix(rows.x, rows.y, in.within.y - cell.y);

    let lit = smoothstep(0.12, 0.88, level);
    let edge = 4.0 * lit * (1.0 - lit);
    let murk = (1.0 - lit) * (1.0 - smoothstep(in.rim - 220.0, in.rim, length(in.place)));

    // From close by the plane is a wall across the picture, with a horizon.
    let to_eye = view.eye - vec3(in.place.x, 0.0, in.place.y);
    let strength = smoothstep(0.02, 0.35, abs(to_eye.y) * inverseSqrt(dot(to_eye, to_eye))) * mix(0.45, 1.0, view.remoteness);
    return vec4(GLOW * lit + GLEAM * edge * edge * lit + MURK * murk, MURK_DEPTH * murk) * strength;
}
