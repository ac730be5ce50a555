// Patches the ship buffer, then sorts the ships in view into batches by shape and level of detail.

struct Patch {
    ship: Ship,
    slot: u32,
}

struct Draw {
    vertices: atomic<u32>,
    instances: atomic<u32>,
    first_vertex: u32,
    first_instance: u32,
}

@group(1) @binding(0) var<storage, read_write> ships: array<Ship>;
@group(1) @binding(1) var<storage, read_write> batches: array<u32>;
@group(1) @binding(2) var<storage, read_write> draws: array<Draw>;
@group(1) @binding(3) var<storage> patches: array<Patch>;

@compute @workgroup_size(64)
fn apply_patches(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < view.patches {
        ships[patches[id.x].slot] = patches[id.x].ship;
    }
}

// Adds the copies of a ship to a batch, unless it is full.
fn enlist(batch: u32, entry: u32, copies: u32) -> bool {
    var first: u32;
    if batch < HULL_BATCHES {
        first = atomicAdd(&draws[batch].instances, copies);
        if first + copies > HULL_ROOM {
            atomicSub(&draws[batch].instances, copies);
            return false;
        }
    } else {
        // Streaks and dots are too small to be worth an instance each.
        let vertices = select(1u, 3u, batch == STREAKS);
        first = atomicAdd(&draws[batch].vertices, copies * vertices) / vertices;
        if first + copies > SPECK_ROOM {
            atomicSub(&draws[batch].vertices, copies * vertices);
            return false;
        }
    }
    for (var copy = 0u; copy < copies; copy++) {
        batches[batch_start(batch) + first + copy] = entry | (copy << SLOT_BITS);
    }
    return true;
}

@compute @workgroup_size(64)
fn sort_ships(@builtin(global_invocation_id) id: vec3<u32>) {
    let slot = id.x;
    if slot >= view.ship_slots || ships[slot].length == 0.0 {
        return;
    }
    let ship = ships[slot];
    let sampled = (ship.kind & UNSAMPLED) == 0u;
    let mean_copies = select(1.0, planets[ship.zone].copies, sampled);
    let chance = random(ship.kind);
    let copies = u32(mean_copies + chance.x);

    let offset = follow(ship.course, view.tick, view.tick_fraction).position - view.eye;
    let depth = dot(offset, view.forward);
    let margin = ship.length * 2.0 + select(0.0, companion_reach(mean_copies) * 1.5, copies > 1u);
    let beside = abs(vec2(dot(offset, view.right), dot(offset, view.up)));
    if depth < -margin || any(beside > depth * view.size * 0.5 / view.focal + margin) {
        return;
    }

    // Each ship has its own threshold, so that a fleet changes its look gradually.
    let crowding = select(1.0, planets[ship.zone].crowding, sampled) * (0.85 + chance.y * 0.3);
    let points = ship.length * view.focal / (max(depth, view.near) * view.point * crowding);
    if points > view.hull_from && enlist(ship.kind & 0xffu, slot, copies) {
        enlist(STREAKS, slot | HAS_HULL, copies);
    } else if points <= view.streak_from || !enlist(STREAKS, slot, copies) {
        enlist(DOTS, slot, copies);
    }
}
