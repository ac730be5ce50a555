//! What can be asked of the client. Typed words and JSON give the same values.

pub mod help;
mod mistake;
pub(crate) mod names;
mod words;

use myriad_protocol::{Mix, PlanetRole, Timing};
use serde::Deserialize;
use serde_json::Value;

pub use self::mistake::Mistake;

/// Names are as they were typed, and are looked up when the command's turn comes.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "cmd", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    Help { topic: Option<String> },
    Status,
    Observe,
    Rules { key: Option<String> },
    Hash,
    Planets { filter: Option<String> },
    Planet { name: String },
    Fleets,
    Why { team: Option<String> },
    Graphs,
    Events,
    Wildlife,
    Lobby,
    Players,

    Send(Send),
    Preview(Send),
    Recall { from: Vec<String> },
    Release { from: Vec<String> },
    Rally { from: Vec<String>, to: Option<String> },
    Role { planets: Vec<String>, role: PlanetRole },
    Build { planet: String, moon: u8, building: Option<String> },
    Mix { mix: Mix },
    Autopilot(Switches),
    Surrender,
    Treasury { planet: Option<String> },
    Buy { what: String, planet: Option<String> },
    Truce { team: Option<String>, action: Option<String> },
    Tribute { team: String, what: Option<String> },
    Costs,
    Timelimit { minutes: Option<u16> },
    Handicap { team: String, percent: u8 },

    Sit { team: Option<String> },
    Spectate,
    Accept { player: Option<String> },
    Decline { player: Option<String> },
    Ready,
    Unready,
    Name { name: String },
    Preset { preset: String },
    Seed { seed: u64 },
    Teams { teams: u8 },
    Ai { team: String, ai: String },
    Ally { team: Option<String>, with: String },
    Unally { team: Option<String> },
    Start,
    Rematch,
    Rewind { at: Option<String> },
    Takeback,
    Kick { player: String },
    Ban { player: String },

    Say { text: String },
    Tell { text: String },
    Ping { planet: String },
    Pause,
    Resume,
    Wait { until: Option<String>, seconds: Option<f64> },
    Quit,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Send {
    pub from: Vec<String>,
    pub to: String,
    /// In percent; all of them if it is left out.
    pub share: Option<u32>,
    #[serde(default)]
    pub timing: Timing,
}

/// Those that are left out stay as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switches {
    pub economy: Option<bool>,
    pub expansion: Option<bool>,
    pub defence: Option<bool>,
    pub offence: Option<bool>,
}

/// A line's `id`, if it has one, and its command. A blank line or a `#` comment is nothing at all.
pub fn parse(line: &str) -> Option<(Option<Value>, Result<Command, Mistake>)> {
    let line = line.trim_start_matches('\u{FEFF}').trim();
    match line.chars().next()? {
        '#' => None,
        '{' | '[' => Some(match serde_json::from_str::<serde_json::Map<_, _>>(line) {
            Ok(mut fields) => (fields.remove("id"), from_json(fields.into())),
            Err(why) => (None, Err(Mistake::usage(format!("That is not a JSON object: {why}.")))),
        }),
        _ => Some((None, words::parse(line))),
    }
}

fn from_json(object: Value) -> Result<Command, Mistake> {
    let no_name = || Mistake::usage(r#"A command needs its name, as in {"cmd":"status"}."#);
    let name = object["cmd"].as_str().ok_or_else(no_name)?;
    let known = help::ENTRIES.map(|entry| entry.name());
    if !known.contains(&name) {
        return Err(names::unknown("command", name, &known));
    }
    Command::deserialize(&object).map_err(|why| Mistake::usage(format!("In {name}: {why}.")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn command(line: &str) -> Result<Command, String> {
        parse(line).unwrap().1.map_err(|mistake| mistake.message)
    }

    #[test]
    fn words_and_json_say_the_same() {
        for (words, json) in [
            ("send 50% mira vega", r#""send","share":50,"from":["mira"],"to":"vega""#),
            ("SEND half a, b to c", r#""send","share":50,"from":["a","b"],"to":"c""#),
            ("send all vega", r#""send","from":["all"],"to":"vega""#),
            ("send all mira vega", r#""send","share":100,"from":["mira"],"to":"vega""#),
            ("send arrow vega queued", r#""send","from":["arrow"],"to":"vega","timing":"queued""#),
            (
                "preview a b c together",
                r#""preview","from":["a","b"],"to":"c","timing":"together""#,
            ),
            ("recall arrow mira", r#""recall","from":["arrow","mira"]"#),
            ("rally a b to c", r#""rally","from":["a","b"],"to":"c""#),
            ("rally a off", r#""rally","from":["a"]"#),
            ("role a b fort", r#""role","planets":["a","b"],"role":"fortress""#),
            (
                "build a 2 heavy turret",
                r#""build","planet":"a","moon":2,"building":"heavy_turret""#,
            ),
            ("build a 2 auto", r#""build","planet":"a","moon":2"#),
            ("mix heavy", r#""mix","mix":"heavy""#),
            ("autopilot offense economy on", r#""autopilot","offence":true,"economy":true"#),
            ("autopilot off on defence off", r#""autopilot","offence":true,"defence":false"#),
            ("ally red blue", r#""ally","team":"red","with":"blue""#),
            ("say Well,  hello", r#""say","text":"Well,  hello""#),
            ("kick Ada L", r#""kick","player":"Ada L""#),
            ("accept Ada L", r#""accept","player":"Ada L""#),
            ("decline", r#""decline""#),
            ("wait vega 2min", r#""wait","until":"vega","seconds":120"#),
            ("wait 0.5", r#""wait","seconds":0.5"#),
        ] {
            let json = command(&format!(r#"{{"cmd":{json}}}"#)).unwrap();
            assert_eq!(command(words), Ok(json), "{words}");
        }
    }

    #[test]
    fn every_example_in_the_help_is_a_command() {
        for entry in help::ENTRIES {
            assert!(command(entry.example).is_ok(), "{}", entry.example);
            let bare = command(&format!(r#"{{"cmd":"{}"}}"#, entry.name()));
            assert!(bare.err().is_none_or(|why| why.contains("missing field")), "{}", entry.name());
        }
    }

    #[test]
    fn a_slip_says_how_to_put_it_right() {
        for (line, advice) in [
            ("sned mira vega", "Did you mean send?"),
            ("sur", "Type surrender in full"),
            ("send mira", "send [SHARE] FROM... TO"),
            ("role mira froge", "Did you mean forge?"),
            ("teams 900", "teams N"),
            ("ready now", "Usage: ready"),
            (r#"{"cmd":"snd"}"#, "Did you mean send?"),
            (r#"{"cmd":"send","from":["a"],"too":"b"}"#, "unknown field `too`"),
            (r#"{"cmd":"send""#, "not a JSON object"),
            (r#"{"command":"status"}"#, r#"{"cmd":"status"}"#),
        ] {
            let message = command(line).unwrap_err();
            assert!(message.contains(advice), "{line}: {message}");
        }
    }
}
