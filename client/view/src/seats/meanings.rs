//! What each built-in preset and AI is, in a line. A host's own go by their names alone.

pub fn preset_meaning(name: &str) -> Option<&'static str> {
    Some(match name {
        "skirmish" => "Fronts, supply and battles that you can steer, in 15 to 30 minutes",
        "blitz" => "Treasuries, titans and truces, and a result within 8 minutes",
        "epic" => "A skirmish of many teams, and about 100,000 ships",
        "frontier" => "A skirmish with terrain, wormholes, wildlife and fog",
        "onslaught" => "All of you together, against endless waves",
        "classic" => "The plain war, with the fewest rules, to the last planet",
        _ => return None,
    })
}

pub fn ai_meaning(name: &str) -> Option<&'static str> {
    Some(match name {
        "easy" => "Slow to act, and never retreats",
        "normal" => "Attacks on good odds, and defends",
        "hard" => "Times its attacks, and counters your ships",
        "raider" => "Swarms on thin odds, and breaks its word",
        "warden" => "Digs in, and attacks only when sure",
        "autopilot" => "Gives no orders",
        "idle" => "Never attacks",
        _ => return None,
    })
}
