// The ship buffer: each slot holds a ship's course, and where it was before that course began.

struct Ship {
    course: Course,
    colour: u32,
    // 0 marks an empty slot.
    length: f32,
    zone: u32,
    // The shape in the low byte, then flags, then a number that the ship keeps from zone to zone.
    kind: u32,
}

// Ships of this kind are all followed even in a sampled zone, so they get no companions.
const UNSAMPLED = 0x100u;

// A wake runs through the ship's places at every third tick, its waymarks, which stay put in space.
const WAYMARK_TICKS = 3u;
const WAYMARKS = 8u;
const WAKE_POINTS = 4u + QUALITY * 2u;

struct Slot {
    ship: Ship,
    // Waymark n is at n % WAYMARKS.
    waymarks: array<vec3<f32>, WAYMARKS>,
}

struct Patch {
    ship: Ship,
    slot: u32,
}

@group(1) @binding(0) var<storage, read_write> slots: array<Slot>;
@group(1) @binding(1) var<storage> patches: array<Patch>;

// The number of the last waymark by this tick. Numbers start high, so that counting back is safe.
fn waymark_at(tick: u32) -> u32 {
    return tick / WAYMARK_TICKS + WAYMARKS;
}

fn tick_of(waymark: u32) -> u32 {
    return (waymark - WAYMARKS) * WAYMARK_TICKS;
}

fn waymark(slot: u32, course: Course, number: u32) -> vec3<f32> {
    if number > waymark_at(course.start) {
        return follow(course, tick_of(number), 0.0).position;
    }
    return slots[slot].waymarks[number % WAYMARKS];
}

@compute @workgroup_size(64)
fn apply_patches(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= view.patches {
        return;
    }
    let slot = patches[id.x].slot;
    let ship = patches[id.x].ship;
    let old = slots[slot].ship;
    let start = ship.course.start;
    let continues = old.kind == ship.kind && old.length > 0.0 && old.course.start <= start;
    // A slow frame skips courses. The gap that they leave is spread along the wake.
    let gap = ship.course.origin - follow(old.course, start, 0.0).position;
    for (var back = 0u; back < WAKE_POINTS; back++) {
        let number = waymark_at(start) - back;
        var place = ship.course.origin - ship.course.forward * ship.course.step * f32(start - tick_of(number));
        if continues {
            place = waymark(slot, old.course, number) + gap * (1.0 - f32(back) / f32(WAKE_POINTS));
        }
        slots[slot].waymarks[number % WAYMARKS] = place;
    }
    slots[slot].ship = ship;
}
