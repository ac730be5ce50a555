// The ship buffer's records, and the batches that visible ships are sorted into.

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

// Batches 0 to 6 are hulls, one for each shape.
const HULL_BATCHES = 7u;
const STREAKS = 7u;
const DOTS = 8u;
const HULL_ROOM = 16384u;
const SPECK_ROOM = 1048576u;

// A batch's entry names a slot, which copy of that ship, and whether a hull is drawn for it too.
const SLOT_BITS = 22u;
const HAS_HULL = 0x80000000u;

fn batch_start(batch: u32) -> u32 {
    return min(batch, HULL_BATCHES) * HULL_ROOM + select(0u, SPECK_ROOM, batch == DOTS);
}

// How far companions stray from their ship: far enough to fill the gaps that sampling leaves.
fn companion_reach(copies: f32) -> f32 {
    return 2.5 + 1.1 * sqrt(copies);
}
