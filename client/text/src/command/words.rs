//! Reads a command as a person types it.

use myriad_protocol::{Mix, PlanetRole, Timing};

use super::help::Entry;
use super::names::find;
use super::{Command, Mistake, Send, Switches};

/// These cannot be taken back, so a slip of the finger must not abbreviate them.
const GRAVE: [&str; 4] = ["surrender", "kick", "ban", "quit"];
const ROLES: [(&str, PlanetRole); 4] = [
    ("auto", PlanetRole::Auto),
    ("forge", PlanetRole::Forge),
    ("fortress", PlanetRole::Fortress),
    ("lab", PlanetRole::Lab),
];
const MIXES: [(&str, Mix); 3] =
    [("swarm", Mix::Swarm), ("balanced", Mix::Balanced), ("heavy", Mix::Heavy)];

pub(super) fn parse(line: &str) -> Result<Command, Mistake> {
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let entry = Entry::find(verb)?;
    let name = entry.name();
    if GRAVE.contains(&name) && verb.len() < name.len() {
        return Err(Mistake::usage(format!("Type {name} in full if you mean it.")));
    }
    let usage = || Mistake::usage(format!("Usage: {}, as in \"{}\".", entry.usage, entry.example));

    let (text, lowered) = (rest.trim().to_owned(), rest.to_lowercase().replace(',', " "));
    let words: Vec<&str> = lowered.split_whitespace().filter(|&word| word != "to").collect();
    let first = || words.first().map(|&word| word.to_owned());
    Ok(match (name, &words[..]) {
        ("help", [] | [_]) => Command::Help { topic: first() },
        ("status", []) => Command::Status,
        ("observe", []) => Command::Observe,
        ("rules", [] | [_]) => Command::Rules { key: first() },
        ("hash", []) => Command::Hash,
        ("planets", [] | [_]) => Command::Planets { filter: first() },
        ("planet", &[name]) => Command::Planet { name: name.into() },
        ("fleets", []) => Command::Fleets,
        ("why", [] | [_]) => Command::Why { team: first() },
        ("graphs", []) => Command::Graphs,
        ("events", []) => Command::Events,
        ("wildlife", []) => Command::Wildlife,
        ("lobby", []) => Command::Lobby,
        ("players", []) => Command::Players,

        ("send", words) => Command::Send(send(words).ok_or_else(usage)?),
        ("preview", words) => Command::Preview(send(words).ok_or_else(usage)?),
        ("recall", [_, ..]) => Command::Recall { from: owned(&words) },
        ("release", [_, ..]) => Command::Release { from: owned(&words) },
        ("rally", [from @ .., to]) if !from.is_empty() => {
            Command::Rally { from: owned(from), to: (*to != "off").then(|| (*to).into()) }
        }
        ("role", [planets @ .., role]) if !planets.is_empty() => {
            Command::Role { planets: owned(planets), role: find("role", role, ROLES)? }
        }
        ("build", [planet, moon, building @ ..]) if !building.is_empty() => Command::Build {
            planet: (*planet).into(),
            moon: moon.parse().map_err(|_| usage())?,
            building: (building != ["auto"]).then(|| building.join("_")),
        },
        ("mix", [mix]) => Command::Mix { mix: find("mix", mix, MIXES)? },
        ("autopilot", [.., "on" | "off"]) => Command::Autopilot(switches(&words)?),
        ("treasury", [] | [_]) => Command::Treasury { planet: first() },
        ("buy", &[what] | &[what, _]) => {
            Command::Buy { what: what.into(), planet: words.get(1).map(|&word| word.into()) }
        }
        ("truce", [] | [_] | [_, _]) => {
            Command::Truce { team: first(), action: words.get(1).map(|&word| word.into()) }
        }
        ("tribute", &[team] | &[team, _]) => {
            Command::Tribute { team: team.into(), what: words.get(1).map(|&word| word.into()) }
        }
        ("costs", []) => Command::Costs,
        ("timelimit", ["preset"]) => Command::Timelimit { minutes: None },
        ("timelimit", [minutes]) => {
            Command::Timelimit { minutes: Some(minutes.parse().map_err(|_| usage())?) }
        }
        ("handicap", &[team, percent]) => Command::Handicap {
            team: team.into(),
            percent: percent.trim_end_matches('%').parse().map_err(|_| usage())?,
        },
        ("surrender", []) => Command::Surrender,

        ("sit", [] | [_]) => Command::Sit { team: first() },
        ("spectate", []) => Command::Spectate,
        ("ready", []) => Command::Ready,
        ("unready", []) => Command::Unready,
        ("preset", &[preset]) => Command::Preset { preset: preset.into() },
        ("seed", [seed]) => Command::Seed { seed: seed.parse().map_err(|_| usage())? },
        ("teams", [teams]) => Command::Teams { teams: teams.parse().map_err(|_| usage())? },
        ("ai", &[team, ai]) => Command::Ai { team: team.into(), ai: ai.into() },
        ("ally", &[with]) => Command::Ally { team: None, with: with.into() },
        ("ally", &[_, with]) => Command::Ally { team: first(), with: with.into() },
        ("unally", [] | [_]) => Command::Unally { team: first() },
        ("start", []) => Command::Start,
        ("rematch", []) => Command::Rematch,
        ("takeback", []) => Command::Takeback,
        ("rewind", ["off"]) => Command::Rewind { at: None },
        ("rewind", [_]) => Command::Rewind { at: first() },

        ("accept", _) => Command::Accept { player: (!text.is_empty()).then_some(text) },
        ("decline", _) => Command::Decline { player: (!text.is_empty()).then_some(text) },
        ("name", _) if !text.is_empty() => Command::Name { name: text },
        ("kick", _) if !text.is_empty() => Command::Kick { player: text },
        ("ban", _) if !text.is_empty() => Command::Ban { player: text },
        ("say", _) if !text.is_empty() => Command::Say { text },
        ("tell", _) if !text.is_empty() => Command::Tell { text },
        ("ping", &[planet]) => Command::Ping { planet: planet.into() },
        ("pause", []) => Command::Pause,
        ("resume", []) => Command::Resume,
        ("wait", [word]) => match seconds(word) {
            Some(seconds) => Command::Wait { until: None, seconds: Some(seconds) },
            None => Command::Wait { until: first(), seconds: None },
        },
        ("wait", [_, limit]) => {
            Command::Wait { until: first(), seconds: Some(seconds(limit).ok_or_else(usage)?) }
        }
        ("quit", []) => Command::Quit,
        _ => return Err(usage()),
    })
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.into()).collect()
}

fn send(words: &[&str]) -> Option<Send> {
    let (timing, words) = match words {
        [words @ .., "queue" | "queued"] => (Timing::Queued, words),
        [words @ .., "together"] => (Timing::Together, words),
        _ => (Timing::Now, words),
    };
    let share = match words {
        ["half", ..] => Some(50),
        // Before a source it is a share, and alone it is the source.
        ["all", _, _, ..] => Some(100),
        _ => words.first()?.trim_end_matches('%').parse().ok(),
    };
    let (to, from) = words[usize::from(share.is_some())..].split_last()?;
    (!from.is_empty()).then(|| Send { from: owned(from), to: (*to).into(), share, timing })
}

/// Each `on` or `off` sets the switches named before it, or all four if none is.
fn switches(words: &[&str]) -> Result<Switches, Mistake> {
    const NAMES: [&str; 4] = ["economy", "expansion", "defence", "offence"];
    let (mut set, mut named) = ([None; 4], Vec::new());
    for (index, &word) in words.iter().enumerate() {
        // In "off on", the first is short for offence.
        let is_switch = word == "off" && matches!(words.get(index + 1), Some(&"on" | &"off"));
        if is_switch || !matches!(word, "on" | "off") {
            named.push(find("switch", &word.replace("ense", "ence"), NAMES.into_iter().zip(0..))?);
        } else if named.is_empty() {
            set = [Some(word == "on"); 4];
        } else {
            named.drain(..).for_each(|switch: usize| set[switch] = Some(word == "on"));
        }
    }
    let [economy, expansion, defence, offence] = set;
    Ok(Switches { economy, expansion, defence, offence })
}

fn seconds(word: &str) -> Option<f64> {
    word.parse().ok().or_else(|| Some(humantime::parse_duration(word).ok()?.as_secs_f64()))
}
