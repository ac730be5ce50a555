//! What cannot wait: a delay, the victory countdown, the next wave, a mod, a pause, a lost connection.

use myriad_protocol::control::{Name, Phase};
use myriad_protocol::{Beyond, Delay, Queen, Relation, Rewound, Stance, Ticks};

use crate::WarView;
use crate::news::neighbourhood::Neighbourhood;
use crate::news::truces::{TributeNews, TruceNews, concerns_viewer};
use crate::standings::{NextWave, VictoryCountdown, is_fresh, mod_notices};
use crate::words::{Phrase, Tone, counted, minutes, roman, seconds, word};

/// The deadline is announced from this many seconds before it.
const LAST_MINUTES: u32 = 120;
/// A wave is announced in its own colour from this many seconds before it comes.
const IMMINENT: u32 = 20;

pub const WAITS_FOR_PLAYERS: &str = "This match waits for its players.";
pub const WAITS_FOR_SERVER: &str = "Waiting for the server…";
pub const IDLE: &str = "You seem to be away, so the autopilot is in full command.";

/// `speed` is game time per real time.
pub fn overload(speed: f32) -> Phrase {
    let pace = if speed < 1.0 { format!("{:.0}%", speed * 100.0) } else { format!("{speed:.1}×") };
    (format!("The server cannot keep up: the game runs at {pace} speed."), Tone::Warning)
}

fn rewound(war: &WarView) -> Option<Phrase> {
    let text = match war.rewound? {
        Rewound { beyond: Beyond::Live, end, .. } => {
            format!("Replay, {} behind the match", minutes(seconds(end.since(war.tick))))
        }
        _ => "This is the replay".into(),
    };
    Some((text, Tone::Warning))
}

/// Those that follow from the state of the war.
pub fn of_war(war: &WarView) -> impl Iterator<Item = Phrase> {
    let delay = war.state.delay.map(|it| delay(it, war.state.is_withheld()));
    let near = Neighbourhood::of(war);
    let (truce, empire) = (truce(war, &near), empire(war, &near));
    [rewound(war), delay, standing(war), line(war), wave(war), queen(war), boon(war), truce, empire]
        .into_iter()
        .flatten()
        .chain(mods(war))
}

/// `waits` is for how many more seconds a server that said that it was stopping is waited for.
pub fn outage(waits: Option<u32>, is_playing: bool) -> Phrase {
    let cover = if is_playing { " The autopilot is covering for you." } else { "" };
    match waits.map(minutes) {
        Some(left) => (
            format!("The server has stopped. You rejoin if it is back within {left}."),
            Tone::Warning,
        ),
        None => (format!("Connection lost. Reconnecting…{cover}"), Tone::Bad),
    }
}

/// `key` is the one that would end the pause now, if any would.
pub fn pause(phase: Phase, by: Option<&Name>, seconds_left: u32, key: Option<String>) -> Phrase {
    let who = by.map(|name| format!(" by {name}")).unwrap_or_default();
    let text = match key {
        _ if phase == Phase::HELD => "Paused by the server's admin.".into(),
        _ if !phase.is_open_ended() => format!("Paused{who}. Resumes in {seconds_left} s."),
        Some(key) => format!("Paused. Press {key} to go on."),
        None => format!("Paused{who}."),
    };
    (text, Tone::Strong)
}

fn delay(Delay { behind, starts_in }: Delay, is_withheld: bool) -> Phrase {
    let [behind, wait] = [behind, starts_in].map(|span| minutes(seconds(span)));
    let notice = format!("Delayed by {behind} while people play");
    match starts_in {
        _ if is_withheld => (
            format!("Spectators are {behind} behind, so the map is empty for {wait} more of play"),
            Tone::Warning,
        ),
        Ticks(0) => (notice, Tone::Quiet),
        _ => (format!("{notice}. The picture starts in {wait}"), Tone::Warning),
    }
}

fn standing(war: &WarView) -> Option<Phrase> {
    if let Some(VictoryCountdown { teams, seconds }) = VictoryCountdown::of(war) {
        let (time, first) = (minutes(seconds), teams.first()?.id);
        let name = war.team_title(first);
        return Some(match teams.len() {
            _ if war.is_ally(first) => {
                (format!("Hold your planets: you win in {time}"), Tone::Good)
            }
            1 => (format!("{name} wins in {time}"), Tone::Team(first)),
            _ => (format!("{name} and allies win in {time}"), Tone::Warning),
        });
    }
    if war.team.is_some() && war.command().is_none() && !war.is_over() && war.rewound.is_none() {
        return Some(("Your team is out. You can stay and watch.".into(), Tone::Bad));
    }
    let left = war.seconds_until(war.state.standing.deadline.filter(|_| !war.is_over())?);
    (left <= LAST_MINUTES)
        .then(|| (format!("Most planets wins in {}", minutes(left)), Tone::Warning))
}

fn line(war: &WarView) -> Option<Phrase> {
    let is_news = war.line_moved.is_some_and(|at| is_fresh(war, at)) && !war.is_over();
    let planets = war.state.standing.planets_to_win.filter(|_| is_news)?;
    Some((format!("It now takes {planets} planets to win"), Tone::Warning))
}

fn queen(war: &WarView) -> Option<Phrase> {
    match war.horde.as_ref()?.queen.filter(|_| !war.is_over())? {
        Queen::Awaited { wave } => (war.state.next_wave.as_ref()?.number == wave)
            .then(|| ("The queen comes with it. Slay her, and you have won".into(), Tone::Bad)),
        Queen::Abroad { planet, percent_health } => Some((
            format!("The queen is at {}, with {percent_health}% health", war.name(planet)),
            Tone::Bad,
        )),
        Queen::Slain { at } => (war.tick.since(at).seconds() < IMMINENT as f32).then(|| {
            ("Victory: the queen is slain. The waves go on, for the score".into(), Tone::Good)
        }),
    }
}

fn boon(war: &WarView) -> Option<Phrase> {
    let due = war.empires.of(war.command()?)?.boons_due;
    (due > 0).then(|| (format!("Open Buy to choose {}", counted(due.into(), "boon")), Tone::Good))
}

/// What the player must answer or prepare for, or else the latest news of diplomacy.
fn truce(war: &WarView, near: &Neighbourhood) -> Option<Phrase> {
    let diplomacy = war.state.diplomacy.as_ref().filter(|_| !war.is_over())?;
    let is_pressing = |it: &Relation| {
        let is_ending = it.closes_borders() && war.seconds_until(it.until) <= IMMINENT;
        war.team.is_some_and(|team| it.partner_of(team).is_some())
            && (it.stance == Stance::Offered || is_ending)
    };
    let shown = (diplomacy.relations.iter())
        .filter(|it| near.has(it.from) || near.has(it.to))
        .filter(|it| concerns_viewer(war, it) && (is_pressing(it) || is_fresh(war, it.since)));
    if let Some(relation) = shown.max_by_key(|it| (is_pressing(it), it.since)) {
        let tone = if is_pressing(relation) { Tone::Warning } else { Tone::Team(relation.from) };
        return Some((TruceNews::of(war, relation).to_string(), tone));
    }
    let tribute = diplomacy
        .tributes
        .iter()
        .rfind(|it| near.has(it.from) || near.has(it.to))
        .filter(|it| is_fresh(war, it.at))?;
    Some((TributeNews::of(war, tribute).to_string(), Tone::Team(tribute.from)))
}

/// The titan that is nearest to its launch, or else an age that has just begun.
fn empire(war: &WarView, near: &Neighbourhood) -> Option<Phrase> {
    let empires = || {
        war.chart.team_ids().zip(&war.empires.teams).filter(|it| !war.is_over() && near.has(it.0))
    };
    let keels = empires().filter_map(|(team, empire)| Some((team, empire.keel.as_ref()?)));
    if let Some((team, keel)) = keels.min_by_key(|(_, keel)| keel.launches) {
        let (who, place, left) =
            (war.team_title(team), war.name(keel.planet), war.seconds_until(keel.launches));
        return Some((
            format!("{who} launches the titan {} at {place} in {left} s", keel.name),
            Tone::Team(team),
        ));
    }
    let (team, empire) = empires().filter(|it| it.1.age() > 1).max_by_key(|it| it.1.aged_at)?;
    let (who, age, doctrine) =
        (war.team_title(team), roman(empire.age()), word(empire.doctrines.last()?));
    is_fresh(war, empire.aged_at)
        .then(|| (format!("{who} enters age {age}, with {doctrine}"), Tone::Team(team)))
}

/// Each mod's banner, and the two newest notices while they are fresh.
fn mods(war: &WarView) -> Vec<Phrase> {
    if war.is_over() {
        return Vec::new();
    }
    let banners = war.mods.iter().filter_map(|board| board.banner.as_ref());
    let mut fresh: Vec<_> = mod_notices(war).filter(|it| is_fresh(war, it.0)).collect();
    fresh.sort_by_key(|it| it.0);
    let notices = fresh.into_iter().rev().take(2).map(|(.., text)| (text, Tone::Warning));
    let tone = if war.is_lesson() { Tone::Warning } else { Tone::Quiet };
    banners.map(|text| (text.to_string(), tone)).chain(notices).collect()
}

fn wave(war: &WarView) -> Option<Phrase> {
    let (wave, team) = NextWave::of(war).zip(war.chart.outsider())?;
    let tone = if wave.seconds <= IMMINENT { Tone::Team(team) } else { Tone::Quiet };
    Some((wave.to_string().trim_end_matches('.').into(), tone))
}
