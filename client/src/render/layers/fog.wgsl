// A cold glow where the player's sensors reach, and murk that dims whatever lies beyond.

struct FogPatch {
    corner: vec2<f32>,
    width: f32,
    rim: f32,
    heights: array<f32, 50>,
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
    // That of the whole sheet, and of the murk.
    @location(1) strength: vec2<f32>,
    @location(2) @interpolate(flat) index: u32,
}

fn fog_height(index: u32, corner: vec2<u32>, x: i32, z: i32) -> f32 {
    return fog_patches[index].heights[(i32(corner.y) + z + 1) * 7 + i32(corner.x) + x + 1];
}

// The least that any facet at this corner faces the eye. Below 0, the sheet folds over itself.
fn fog_facing(index: u32, corner: vec2<u32>, to_eye: vec3<f32>) -> f32 {
    let here = fog_height(index, corner, 0, 0);
    let ahead = vec2(fog_height(index, corner, 1, 0), fog_height(index, corner, 0, 1)) - here;
    let behind = here - vec2(fog_height(index, corner, -1, 0), fog_height(index, corner, 0, -1));
    let sight = to_eye * sign(to_eye.y);
    let rise = max(ahead * sight.xz, behind * sight.xz) * 4.0 / fog_patches[index].width;
    return sight.y - rise.x - rise.y;
}

@vertex
fn fog_vertex(@builtin(vertex_index) vertex: u32) -> Veil {
    let index = vertex / 96u;
    let facet = vertex / 6u % 16u;
    let corner = vec2(facet % 4u, facet / 4u) + vec2<u32>(quad_corner(vertex) * 0.5 + 0.5);
    let place = fog_patches[index].corner + vec2<f32>(corner) * fog_patches[index].width / 4.0;
    let world = vec3(place.x, fog_height(index, corner, 0, 0), place.y);
    // A little nearer than it is, so that it covers what stands in it, but not what is far in front.
    let clip = project(world) * vec4(1.0, 1.0, 1.12, 1.0);

    // From close by and low down, the sheet would be a wall across the picture.
    let to_eye = normalize(view.eye - world);
    // A fold would be a bright band with hard edges. From afar it is too thin to see.
    let unfolded = mix(smoothstep(-0.1, 0.3, fog_facing(index, corner, to_eye)), 1.0, view.remoteness);
    let strength = smoothstep(0.02, 0.35, abs(to_eye.y)) * unfolded * mix(0.55, 1.0, view.remoteness);
    let rim = fog_patches[index].rim;
    return Veil(clip, vec2<f32>(corner) * 4.0, vec2(strength, 1.0 - smoothstep(rim - 220.0, rim, length(place))), index);
}

@fragment
fn fog_fragment(in: Veil) -> @location(0) vec4<f32> {
    let cell = clamp(floor(in.within), vec2(0.0), vec2(15.0));
    let corners = unpack4x8unorm(fog_patches[in.index].cells[u32(cell.y * 16.0 + cell.x)]);
    let rows = mix(corners.xz, corners.yw, in.within.x - cell.x);
    let level = mix(rows.x, rows.y, in.within.y - cell.y);

    let lit = smoothstep(0.12, 0.88, level);
    let edge = 4.0 * lit * (1.0 - lit);
    let murk = (1.0 - lit) * in.strength.y;
    return vec4(GLOW * lit + GLEAM * edge * edge * lit + MURK * murk, MURK_DEPTH * murk) * in.strength.x;
}
