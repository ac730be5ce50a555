// Places every ship in view, chooses its level of detail, and has its parts written.
//
// From far to near a ship is a dot, a streak, a coarse hull and a fine one. Each level grows out of
// the one before, and the streak stays on as the flame of the hull's engine. The work is done here
// and not in vertex shaders, which would repeat it for every corner.
//
// `sort_ships` deals with mere dots itself, and queues the rest for `dress_far` or `dress_near`. A
// software renderer runs even the branches that no thread takes, so one shader would cost every
// dot as much as a hull.

struct Dispatch {
    workgroups: atomic<u32>,
    rest: array<u32, 3>,
}

// Each entry is a slot and, above it, which copy of that ship. The queues' lengths follow the draws.
@group(1) @binding(5) var<storage, read_write> queues: array<u32>;
@group(2) @binding(0) var<storage, read_write> dispatches: array<Dispatch>;

const FAR = 0u;
const NEAR = 1u;
const QUEUE_ROOM = 1048576u;
const SLOT_BITS = 22u;

// What a ship and its companions have in common.
struct Flight {
    ship: Ship,
    pose: Pose,
    copies: f32,
    weight: f32,
    crowding: f32,
    // The ship's length on screen, as its level of detail goes by it.
    points: f32,
}

fn flight_in(slot: u32) -> Flight {
    let ship = slots[slot].ship;
    let zone = &planets[ship.zone];
    let crowd = select(vec3(1.0), vec3((*zone).copies, (*zone).weight, (*zone).crowding), (ship.kind & UNSAMPLED) == 0u);
    let pose = follow(ship.course, view.tick, view.tick_fraction);
    // Each ship has its own thresholds, so that a fleet changes its look gradually.
    let chance = random(ship.kind);
    let crowding = crowd.z * (0.85 + chance.y * 0.3);
    let points = ship.length * view.focal / (max(depth_of(pose.position), view.near) * view.point * crowding);
    return Flight(ship, pose, crowd.x - chance.x * 0.75, crowd.y, crowding, points);
}

// Companions stray far enough to fill the gaps that sampling leaves.
fn stray(flight: Flight) -> f32 {
    return 2.5 + 1.1 * sqrt(flight.copies);
}

// How far a ship of this many points has come into the level that starts at `threshold`.
fn grown(points: f32, threshold: f32) -> f32 {
    return saturate((points / threshold - 1.0) * 3.0);
}

fn dot_light(flight: Flight) -> vec3<f32> {
    return unpack4x8unorm(flight.ship.colour).rgb * min(0.27 * flight.weight * view.point * flight.ship.length, 0.9);
}

@compute @workgroup_size(64)
fn sort_ships(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= view.ship_slots {
        return;
    }
    let flight = flight_in(id.x);
    let ship = flight.ship;
    let offset = flight.pose.position - view.eye;
    let depth = dot(offset, view.forward);
    let margin = ship.length + ship.course.step * f32(WAKE_POINTS * WAYMARK_TICKS) + select(0.0, stray(flight), flight.copies > 1.0);
    let beside = abs(vec2(dot(offset, view.right), dot(offset, view.up)));
    if ship.length == 0.0 || depth < -ship.length || any(beside > depth * view.size * 0.5 / view.focal + margin) {
        return;
    }

    let is_dot = flight.points <= view.streak_from;
    if is_dot {
        add_dot(on_screen(flight.pose.position), dot_light(flight));
    }
    let copies = u32(ceil(flight.copies));
    let queued = copies - u32(is_dot);
    if queued > 0u {
        let queue = u32(flight.points > min(view.wake_from, view.hull_from));
        let first = atomicAdd(&draws[DOTS + 1u + queue].vertices, queued);
        let end = min(first + queued, QUEUE_ROOM);
        atomicMax(&dispatches[queue].workgroups, (end + 63u) / 64u);
        for (var place = first; place < end; place++) {
            queues[queue * QUEUE_ROOM + place] = id.x | ((copies - 1u - (place - first)) << SLOT_BITS);
        }
    }
}

@compute @workgroup_size(64)
fn dress_far(@builtin(global_invocation_id) id: vec3<u32>) {
    dress(FAR, id.x);
}

@compute @workgroup_size(64)
fn dress_near(@builtin(global_invocation_id) id: vec3<u32>) {
    dress(NEAR, id.x);
}

// Copy 0 is the ship itself; its companions fly beside it, outside the planet.
fn offset_of(flight: Flight, copy: u32) -> vec3<f32> {
    let zone = &planets[flight.ship.zone];
    let seed = (flight.ship.kind & 0xff0000u) | copy;
    let from_planet = flight.pose.position + (random(seed) + random(~seed) - 1.0) * stray(flight) - (*zone).centre;
    let place = (*zone).centre + from_planet * max(((*zone).radius + 1.0) / length(from_planet), 1.0);
    return (place - flight.pose.position) * f32(copy > 0u);
}

fn dress(queue: u32, place: u32) {
    if place >= atomicLoad(&draws[DOTS + 1u + queue].vertices) {
        return;
    }
    let entry = queues[queue * QUEUE_ROOM + place];
    let slot = entry & ((1u << SLOT_BITS) - 1u);
    let copy = entry >> SLOT_BITS;
    let flight = flight_in(slot);
    let ship = flight.ship;
    let pose = flight.pose;
    // The last companion fades in as a zone's sampling grows.
    let presence = saturate((flight.copies - f32(copy)) * 4.0);
    let aside = offset_of(flight, copy);
    let seen = on_screen(pose.position + aside);
    let streak = grown(flight.points, view.streak_from);
    if queue == FAR && streak < 1.0 {
        add_dot(seen, dot_light(flight) * (1.0 - streak) * presence);
    }
    if streak == 0.0 {
        return;
    }

    let shape = ship.kind & 0xffu;
    // A long, thin ship is told from a streak only at a greater length.
    let slenderness = max(sqrt(ship.length * 0.5), 1.0);
    var hull = grown(flight.points / slenderness, view.hull_from) * f32(queue == NEAR);
    var right = vec3(0.0);
    if queue == NEAR && hull > 0.0 {
        right = banked_right(slot, ship.course, pose);
        let growth = grown(flight.points / slenderness, view.fine_from);
        let placed = Hull(pose.position + aside, ship.length * sqrt(hull) * presence, pose.forward, growth, right, ship.colour);
        hull *= f32(add_hull(shape * 2u + u32(growth > 0.0), placed));
    }

    let team = unpack4x8unorm(ship.colour).rgb;
    let engine = engines(shape);
    let count = select(1.0, engine.x, queue == NEAR && hull > 0.0);
    let pace = min(ship.course.step * 3.0, 1.0);
    let natural = ship.length * view.focal / seen.z * mix(0.5 / slenderness, engine.z, hull);
    let half_width = max(natural, 1.9 * view.point);
    // A streak drawn larger than its ship is fainter, so that density reads as brightness.
    let share = natural / half_width;
    let cover = min(max(share, 0.2 * ship.length) * mix(flight.weight, 1.0, share), 1.0);
    let flicker = 1.0 + 0.12 * view.flashes * sin(view.seconds * 31.0 + f32(ship.kind >> 16u));
    let flame = mix(ship.length + pace * 1.6, (ship.length * engine.z * 4.0 + 0.4) * (0.3 + pace * 0.7) * flicker, hull);
    let light = vec4(sqrt(team * mix(cover / count, 1.0, hull) * streak * presence), mix(share * share * 0.25, 1.0, hull));
    let wake = grown(flight.points, view.wake_from) * presence * pace * min(mix(flight.weight, 1.0, hull) / flight.crowding, 1.0);
    for (var i = 0.0; i < count; i += 1.0) {
        let shift = aside + (right * (i - (count - 1.0) * 0.5) * engine.y - pose.forward * 0.55) * ship.length * hull;
        let nozzle = pose.position + shift;
        if depth_of(nozzle) > view.near + flame {
            add_streak(on_screen(nozzle), on_screen(nozzle - pose.forward * flame), half_width, light);
            if queue == NEAR && wake > 0.0 {
                add_wake(slot, ship.course, nozzle, shift, ship.length * engine.z * 0.5, team * wake);
            }
        }
    }
}
