//! The list of commands, which serves `help`, usage errors and suggestions alike.

use serde::Serialize;

use super::{Mistake, names};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Entry {
    pub group: &'static str,
    pub usage: &'static str,
    pub does: &'static str,
    pub example: &'static str,
}

const fn entry([group, usage, does, example]: [&'static str; 4]) -> Entry {
    Entry { group, usage, does, example }
}

#[rustfmt::skip]
pub const ENTRIES: [Entry; 57] = [
    entry(["Look", "status", "the score, your empire and what threatens it", "status"]),
    entry(["Look", "planets [mine|front|TEAM]", "every planet, or some", "planets front"]),
    entry(["Look", "planet PLANET", "its moons, stocks, ships and lanes", "planet mira"]),
    entry(["Look", "fleets", "every fleet, yours first", "fleets"]),
    entry(["Look", "treasury [PLANET]", "what you have, and what it can buy there", "treasury mira"]),
    entry(["Look", "costs", "what each ship, building, role and mix costs and does", "costs"]),
    entry(["Look", "graphs", "territory, fleet and economy over time", "graphs"]),
    entry(["Look", "events", "the latest captures, battles and leads", "events"]),
    entry(["Look", "wildlife", "the creatures in sight, and what they do for planets", "wildlife"]),
    entry(["Look", "preview [SHARE] FROM... TO", "what a send would meet", "preview 50% mira vega"]),
    entry(["Look", "why [TEAM]", "what the AI weighs, and where the free ships go", "why red"]),
    entry(["Look", "lobby", "the settings and the seats", "lobby"]),
    entry(["Look", "players", "who is here", "players"]),
    entry(["Look", "observe", "the status, the planets and the fleets at once", "observe"]),
    entry(["Look", "rules [KEY]", "the match's figures, or some", "rules ships.frigate"]),
    entry(["Look", "hash", "in lockstep: the state's hash, to compare two runs", "hash"]),

    entry(["Orders", "send [SHARE] FROM... TO [queued|together]", "send 25, 50, 75 or 100% of the fighters", "send 50% mira vega"]),
    entry(["Orders", "recall FROM...", "break off and run for a friendly planet", "recall arrow"]),
    entry(["Orders", "release FROM...", "hand fleets back to the autopilot", "release all"]),
    entry(["Orders", "rally PLANET... TO|off", "new fighters flow there", "rally mira rigel vega"]),
    entry(["Orders", "role PLANET... auto|forge|fortress|lab", "what their moons are for", "role mira forge"]),
    entry(["Orders", "build PLANET MOON BUILDING|auto", "one moon's building", "build mira 2 heavy_turret"]),
    entry(["Orders", "buy WHAT [PLANET]", "develop, starbase, gate, titan, a doctrine or a boon", "buy develop mira"]),
    entry(["Orders", "mix swarm|balanced|heavy", "which fighters to make", "mix heavy"]),
    entry(["Orders", "autopilot [SWITCH...] on|off", "economy, expansion, defence, offence", "autopilot offence on"]),
    entry(["Orders", "truce [TEAM [refuse|break]]", "list them; offer or accept one; or not", "truce green"]),
    entry(["Orders", "tribute TEAM [PLANET|FLEET]", "give them half of your treasury, or that", "tribute green"]),
    entry(["Orders", "surrender", "give up the match, or vote to", "surrender"]),

    entry(["Lobby", "sit [TEAM]", "take a seat, or ask to share one", "sit blue"]),
    entry(["Lobby", "spectate", "give up your seat", "spectate"]),
    entry(["Lobby", "ready", "the match starts when all are", "ready"]),
    entry(["Lobby", "unready", "take that back", "unready"]),
    entry(["Lobby", "ally [TEAM] WITH", "join a team's alliance", "ally blue"]),
    entry(["Lobby", "unally [TEAM]", "leave an alliance", "unally"]),
    entry(["Lobby", "preset NAME", "leader: choose the rules", "preset epic"]),
    entry(["Lobby", "seed N", "leader: choose the galaxy", "seed 7"]),
    entry(["Lobby", "teams N", "leader: choose the number of teams", "teams 6"]),
    entry(["Lobby", "ai TEAM NAME", "leader: who plays a team with no player", "ai green hard"]),
    entry(["Lobby", "timelimit MINUTES|preset", "leader: when the clock decides", "timelimit 20"]),
    entry(["Lobby", "handicap TEAM PERCENT", "leader: less supply and slower factories", "handicap blue 25"]),
    entry(["Lobby", "start", "leader: start without waiting", "start"]),
    entry(["Lobby", "rematch", "play again, or shelve a match that all have left", "rematch"]),
    entry(["Lobby", "rewind M:SS|off", "as a spectator: watch it again from then", "rewind 4:30"]),
    entry(["Lobby", "takeback", "playing alone: undo the last minute", "takeback"]),

    entry(["Anytime", "say TEXT", "to everybody", "say good luck"]),
    entry(["Anytime", "tell TEXT", "to your allies", "tell I take Vega"]),
    entry(["Anytime", "ping PLANET", "point it out to your allies", "ping vega"]),
    entry(["Anytime", "accept [PLAYER]", "let somebody who has asked join your side", "accept Bo"]),
    entry(["Anytime", "decline [PLAYER]", "turn them down", "decline #3"]),
    entry(["Anytime", "name NAME", "change your name", "name Ada"]),
    entry(["Anytime", "pause", "stop the game for a minute or, alone, for any time", "pause"]),
    entry(["Anytime", "resume", "end the pause", "resume"]),
    entry(["Anytime", "kick PLAYER", "host or moderator: send somebody away", "kick #3"]),
    entry(["Anytime", "ban PLAYER", "host or moderator: and keep them away", "ban Mallory"]),
    entry(["Anytime", "wait [FOR] [SECONDS]", "for lobby, playing, ended, news or a planet", "wait vega 60"]),
    entry(["Anytime", "help [COMMAND]", "this list, or an example", "help send"]),
    entry(["Anytime", "quit", "leave; your seat is kept", "quit"]),
];

impl Entry {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    /// The command that `typed` names, or begins.
    pub fn find(typed: &str) -> Result<Self, Mistake> {
        let typed = match typed.to_lowercase().as_str() {
            "?" | "h" => "help",
            "bu" => "build",
            "exit" => "quit",
            "s" => "status",
            "p" => "planets",
            _ => typed,
        };
        names::find("command", typed, ENTRIES.map(|entry| (entry.name(), entry)))
    }
}
