// Places every ship in view, chooses its level of detail, and writes what is to be drawn.
//
// From far to near a ship is a dot, a streak, a coarse hull and a fine one. Each level grows out of
// the one before, and the streak stays on as the flame of the hull's engine. The work is done here
// and not in vertex shaders, which would repeat it for every corner.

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
const WAKE_POINTS = 4u + QUALITY * 2u;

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

// How far a ship of this many points has come into the level that starts at `threshold`.
fn grown(points: f32, threshold: f32) -> f32 {
    return saturate((points / threshold - 1.0) * 3.0);
}

// `aside` is a companion's offset from its ship; `presence` is below 1 while one fades in.
fn add_ship(slot: u32, ship: Ship, pose: Pose, aside: vec3<f32>, presence: f32, weight: f32, crowding: f32) {
    let position = pose.position + aside;
    let seen = on_screen(position);
    let pixels = ship.length * view.focal / seen.z;
    let points = pixels / view.point;
    let team = unpack4x8unorm(ship.colour).rgb;
    let streak = grown(points / crowding, view.streak_from);
    if streak < 1.0 {
        let first = claim(DOTS, 1u);
        let cover = min(0.24 * weight * view.point * ship.length, 0.9) * (1.0 - streak) * presence;
        if first != FULL {
            specks[first] = speck(seen, vec2(0.0), pack4x8unorm(vec4(sqrt(team * cover), 0.0)));
        }
    }
    if streak == 0.0 {
        return;
    }

    let shape = ship.kind & 0xffu;
    // A long, thin ship is told from a streak only at a greater length.
    let nearness = points / (crowding * max(sqrt(ship.length * 0.5), 1.0));
    var hull = grown(nearness, view.hull_from);
    var right = vec3(0.0);
    if hull > 0.0 {
        right = banked_right(slot, ship.course, pose);
        let growth = grown(nearness, view.fine_from);
        let size = ship.length * sqrt(hull) * presence;
        let placed = Hull(position, size, pose.forward, growth, right, ship.colour);
        hull *= f32(add_hull(shape * 2u + u32(growth > 0.0), placed));
    }

    let engine = engines(shape);
    let count = select(1.0, engine.x, hull > 0.0);
    let pace = min(ship.course.step * 3.0, 1.0);
    let wake = grown(points / crowding, view.wake_from) * presence * pace;
    let natural = pixels * mix(0.5 / max(sqrt(ship.length * 0.5), 1.0), engine.z, hull);
    let half_width = max(natural, 1.9 * view.point);
    // A streak drawn larger than its ship is fainter, so that density reads as brightness.
    let share = natural / half_width;
    let cover = min(max(share, 0.2 * ship.length) * mix(weight, 1.0, share), 1.0);
    let flicker = 1.0 + 0.12 * view.flashes * sin(view.seconds * 31.0 + f32(ship.kind >> 16u));
    let flame = mix(ship.length + pace * 1.6, (ship.length * engine.z * 4.0 + 0.4) * (0.3 + pace * 0.7) * flicker, hull);
    let light = vec4(sqrt(team * mix(cover / mix(count, 1.0, hull), 1.0, hull) * streak * presence), mix(share * share * 0.25, 1.0, hull));
    for (var i = 0.0; i < count; i += 1.0) {
        let shift = aside + (right * (i - (count - 1.0) * 0.5) * engine.y - pose.forward * 0.55) * ship.length * hull;
        let nozzle = pose.position + shift;
        if depth_of(nozzle) > view.near + flame {
            add_streak(on_screen(nozzle), on_screen(nozzle - pose.forward * flame), half_width, light);
            if wake > 0.0 {
                let strength = wake * mix(min(weight, 1.0) * 0.9, 1.0, hull) / crowding;
                add_wake(slot, ship.course, nozzle, shift, ship.length * engine.z * 0.5, team * min(strength, 1.0));
            }
        }
    }
}

@compute @workgroup_size(64)
fn sort_ships(@builtin(global_invocation_id) id: vec3<u32>) {
    let slot = id.x;
    if slot >= view.ship_slots {
        return;
    }
    let ship = slots[slot].ship;
    let zone = &planets[ship.zone];
    let sampled = (ship.kind & UNSAMPLED) == 0u;
    let copies = select(1.0, (*zone).copies, sampled);
    // Companions stray far enough to fill the gaps that sampling leaves.
    let stray = 2.5 + 1.1 * sqrt(copies);

    let pose = follow(ship.course, view.tick, view.tick_fraction);
    let offset = pose.position - view.eye;
    let depth = dot(offset, view.forward);
    let margin = ship.length + ship.course.step * f32(WAKE_POINTS * WAYMARK_TICKS) + select(0.0, stray, copies > 1.0);
    let beside = abs(vec2(dot(offset, view.right), dot(offset, view.up)));
    if ship.length == 0.0 || depth < -ship.length || any(beside > depth * view.size * 0.5 / view.focal + margin) {
        return;
    }

    // Each ship has its own thresholds, so that a fleet changes its look gradually.
    let chance = random(ship.kind);
    let crowding = select(1.0, (*zone).crowding, sampled) * (0.85 + chance.y * 0.3);
    let weight = select(1.0, (*zone).weight, sampled);
    for (var copy = 0u; ; copy++) {
        let presence = saturate((copies - f32(copy) - chance.x * 0.75) * 4.0);
        if presence == 0.0 {
            break;
        }
        // Copy 0 is the ship itself; its companions fly beside it, outside the planet.
        var aside = vec3(0.0);
        if copy > 0u {
            let seed = (ship.kind & 0xff0000u) | copy;
            let from_planet = pose.position + (random(seed) + random(~seed) - 1.0) * stray - (*zone).centre;
            aside = (*zone).centre + from_planet * max(((*zone).radius + 1.0) / length(from_planet), 1.0) - pose.position;
        }
        add_ship(slot, ship, pose, aside, presence, weight, crowding);
    }
}
