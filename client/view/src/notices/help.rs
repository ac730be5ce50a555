//! The paragraphs that explain the game, whatever it is played with.

pub const AIM: &str = "Hold the most planets. Your autopilot builds, expands and defends; you pick \
    the wars. Workers follow a fleet and capture its target, which must have a lane to a planet of \
    yours.";

pub const ONSLAUGHT_AIM: &str = "Slay the queen, and keep a home for as long as you can. Mass your \
    fleets where the next wave is announced, choose a boon after each, and take the nests to weaken them.";

pub const PLATES: &str = "A plate shows friendly v hostile strength, turrets included, each + what is on its way. \
    Closer in, its dots are moons (amber factory, red turret, green lab) and its bars are stocks.";
