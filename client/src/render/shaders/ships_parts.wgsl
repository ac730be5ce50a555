// Writes the parts that ships are drawn with: hulls, and the vertices of dots, streaks and wakes.

struct Draw {
    vertices: atomic<u32>,
    instances: atomic<u32>,
    first_vertex: u32,
    first_instance: u32,
}

struct Hull {
    position: vec3<f32>,
    size: f32,
    forward: vec3<f32>,
    growth: f32,
    right: vec3<f32>,
    colour: u32,
}

// A vertex of a dot, a streak or a wake, already on screen.
struct Speck {
    clip: vec3<f32>,
    // Alpha is its heat.
    colour: u32,
}

@group(1) @binding(2) var<storage, read_write> draws: array<Draw>;
@group(1) @binding(3) var<storage, read_write> hulls: array<Hull>;
@group(1) @binding(4) var<storage, read_write> specks: array<Speck>;

// These mirror `ships.rs`. The first batches are hulls: a coarse and a fine one for each shape.
const STREAKS = 14u;
const WAKES = 15u;
const DOTS = 16u;
const HULL_ROOM = 16384u;
const SPECK_ROOM = 1572864u;

const FULL = 0xffffffffu;

// Claims vertices in a batch, and gives the first, or FULL.
fn claim(batch: u32, vertices: u32) -> u32 {
    let first = atomicAdd(&draws[batch].vertices, vertices);
    if first + vertices > SPECK_ROOM {
        atomicSub(&draws[batch].vertices, vertices);
        return FULL;
    }
    return (batch - STREAKS) * SPECK_ROOM + first;
}

// Pixels from the middle of the screen, and depth.
fn on_screen(world: vec3<f32>) -> vec3<f32> {
    let depth = max(depth_of(world), view.near);
    let offset = world - view.eye;
    return vec3(vec2(dot(offset, view.right), dot(offset, view.up)) * view.focal / depth, depth);
}

fn speck(seen: vec3<f32>, pixels: vec2<f32>, colour: u32) -> Speck {
    return Speck(vec3((seen.xy + pixels) * 2.0 / view.size, view.near / seen.z), colour);
}

fn add_dot(seen: vec3<f32>, light: vec3<f32>) {
    let first = claim(DOTS, 1u);
    if first != FULL {
        specks[first] = speck(seen, vec2(0.0), pack4x8unorm(vec4(sqrt(light), 0.0)));
    }
}

// One triangle, which `streaks_fragment` shades as a teardrop that is brightest at `head`.
fn add_streak(head: vec3<f32>, tail: vec3<f32>, half_width: f32, light: vec4<f32>) {
    let first = claim(STREAKS, 3u);
    if first != FULL {
        let behind = tail.xy - head.xy + 1e-4;
        let along = normalize(behind);
        let reach = along * max(length(behind), half_width * 2.2);
        let across = vec2(-along.y, along.x) * half_width;
        let colour = pack4x8unorm(light);
        specks[first] = speck(head, across - reach * 0.25, colour);
        specks[first + 1u] = speck(head, -across - reach * 0.25, colour);
        specks[first + 2u] = speck(vec3(head.xy, tail.z), reach, colour);
    }
}

// A strip from the nozzle back through the waymarks. Both ends have no width, which parts it from
// its neighbours in the batch.
fn add_wake(slot: u32, course: Course, nozzle: vec3<f32>, shift: vec3<f32>, width: f32, light: vec3<f32>) {
    let first = claim(WAKES, WAKE_POINTS * 2u + 2u);
    if first == FULL {
        return;
    }
    let latest = waymark_at(view.tick);
    let since = (f32(view.tick % WAYMARK_TICKS) + view.tick_fraction) / f32(WAYMARK_TICKS);
    var here = on_screen(nozzle);
    var before = here;
    specks[first] = speck(here, vec2(0.0), 0u);
    specks[first + 1u] = speck(here, vec2(0.0), 0u);
    for (var i = 0u; i < WAKE_POINTS; i++) {
        let next = on_screen(waymark(slot, course, latest - i) + shift);
        let left = saturate(1.0 - max(f32(i) - 1.0 + since, 0.0) / f32(WAKE_POINTS - 2u));
        let along = normalize(next.xy - before.xy + 1e-4);
        let natural = width * view.focal / here.z * (0.4 + left * 0.6);
        let drawn = clamp(natural, view.point, 40.0 * view.point);
        let across = vec2(-along.y, along.x) * drawn * f32(i + 1u < WAKE_POINTS);
        let strength = left * left * clamp(natural / drawn, 0.4, 1.0) * saturate(here.z * 0.1 - 0.1);
        let colour = pack4x8unorm(vec4(sqrt(light * strength), 0.0));
        specks[first + 2u + i * 2u] = speck(here, across, colour);
        specks[first + 3u + i * 2u] = speck(here, -across, colour);
        before = here;
        here = next;
    }
}

fn add_hull(batch: u32, hull: Hull) -> bool {
    let place = atomicAdd(&draws[batch].instances, 1u);
    if place >= HULL_ROOM {
        atomicSub(&draws[batch].instances, 1u);
        return false;
    }
    hulls[batch * HULL_ROOM + place] = hull;
    return true;
}

// A ship banks by how far it has turned lately, and so rolls smoothly from course to course.
fn banked_right(slot: u32, course: Course, pose: Pose) -> vec3<f32> {
    let latest = waymark_at(view.tick);
    let since = (f32(view.tick % WAYMARK_TICKS) + view.tick_fraction) / f32(WAYMARK_TICKS);
    let behind = mix(waymark(slot, course, latest - 3u), waymark(slot, course, latest - 2u), since) - pose.position;
    return normalize(cross(vec3(0.001, 1.0, 0.0) + behind * 2.2 / (length(behind) + 0.3), pose.forward));
}

// A shape's engines: how many, and their spacing and size in ship's lengths.
fn engines(shape: u32) -> vec3<f32> {
    switch shape {
        case 1u: { return vec3(2.0, 0.17, 0.12); }
        case 2u: { return vec3(3.0, 0.105, 0.085); }
        case 4u, 6u: { return vec3(2.0, 0.22, 0.12); }
        default: { return vec3(1.0, 0.0, 0.19); }
    }
}
