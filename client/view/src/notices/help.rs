//! The paragraphs that explain the game, whatever it is played with.

pub const AIM: &str = "Hold the most planets. Your autopilot builds, expands and defends; you pick \
    the wars. Workers follow a fleet and capture its target, which must have a lane to a planet of \
    yours.";

pub const ONSLAUGHT_AIM: &str = "Keep a home for as long as you can. Your autopilot builds, expands \
    and defends; you mass fleets where the next wave is announced.";

pub const PLATES: &str = "A plate shows friendly v hostile fighters, each + those on their way. \
    Closer in, its dots are moons (amber factory, red turret, green lab) and its bars are stocks.";
