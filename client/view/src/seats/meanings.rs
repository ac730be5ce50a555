//! What each built-in preset and AI is, in a line. A host's own go by their names alone.

use myriad_protocol::{LESSONS, lesson_number};

pub fn preset_meaning(name: &str) -> Option<&'static str> {
    Some(match name {
        "skirmish" => {
            "The full game: from hundreds of ships to tens of thousands, in 15 to 30 minutes"
        }
        "blitz" => "A developed start, and a result within 8 minutes",
        "epic" => "A skirmish of many teams, and hundreds of thousands of ships",
        "galaxy" => "Up to 128 empires and a million ships. Most planets after 45 minutes wins.",
        "frontier" => "A skirmish with terrain, wormholes, wildlife and fog",
        "onslaught" => "All of you together, against the waves, their nests and their queen",
        "classic" => "The plain war, with the fewest rules, to the last planet",
        _ => LESSONS[lesson_number(name)?].1,
    })
}

pub fn ai_meaning(name: &str) -> Option<&'static str> {
    Some(match name {
        "easy" => "Slow to act, and never retreats",
        "normal" => "Attacks on good odds, and defends",
        "hard" => "Times its attacks, and counters your ships",
        "expert" => "Plays each attack through, and wastes nothing",
        "magnate" => "Builds labs, and comes late with better ships",
        "raider" => "Swarms on thin odds, and breaks its word",
        "warden" => "Digs in, and attacks only when sure",
        "autopilot" => "Gives no orders",
        "idle" => "Never attacks",
        _ => return None,
    })
}
