//! The lobby and its people.

use std::fmt;
use std::time::Instant;

use myriad_protocol::PlayerId;
use myriad_protocol::control::{ModLabel, Name, ServerTime};
use myriad_session::SessionCore;
use myriad_view::seats::{handicap, preset_meaning};
use myriad_view::words::{minutes, seconds, word};
use serde::Serialize;

use super::Rights;
use super::table::table;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct LobbyOverview {
    pub(crate) phase: &'static str,
    preset: String,
    mods: Vec<ModLabel>,
    seed: u64,
    planets: usize,
    time_limit_seconds: Option<u32>,
    seats: Vec<SeatRow>,
    /// Those with a seat.
    players: Vec<Person>,
    spectators: usize,
    /// Until the match starts without those who are not ready.
    seconds: Option<u64>,
    presets: Vec<Name>,
    ais: Vec<Name>,
    rights: Rights,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct SeatRow {
    team: String,
    home: String,
    ai: Name,
    #[serde(skip)]
    stand_in: String,
    allies: Vec<String>,
    /// In percent.
    handicap: u8,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Person {
    number: PlayerId,
    pub(crate) name: Name,
    pub(crate) team: Option<String>,
    pub(crate) you: bool,
    ready: bool,
    leader: bool,
    host: bool,
    presence: String,
    round_trip_ms: Option<u32>,
    pauses_left: u8,
}

pub(crate) fn people(session: &SessionCore) -> Vec<Person> {
    let Some(lobby) = session.lobby() else { return Vec::new() };
    let round_trips = session.status().map_or(&[][..], |status| &status.round_trips);
    let teams = session.chart().map_or(&[][..], |chart| &chart.teams);
    (session.members())
        .map(|member| Person {
            number: member.id,
            name: member.name.clone(),
            team: member.team.and_then(|team| Some(teams.get(team.index())?.name.clone())),
            you: session.me() == Some(member),
            ready: member.ready,
            leader: lobby.leader == Some(member.id),
            host: lobby.host == Some(member.id),
            presence: word(member.presence),
            round_trip_ms: (round_trips.iter().find(|(id, _)| *id == member.id))
                .map(|(_, time)| time.millis().round() as u32),
            pauses_left: member.pauses_left,
        })
        .collect()
}

/// `None` while the server's clock is unknown, and for the end of time, which stands for no limit.
pub(crate) fn seconds_until(session: &SessionCore, then: ServerTime) -> Option<u64> {
    let now = session.server_time(Instant::now()).filter(|_| then != ServerTime(u64::MAX))?;
    Some(then.since(now).as_secs_f32().round() as u64)
}

impl LobbyOverview {
    pub(crate) fn of(session: &SessionCore) -> Self {
        let Some((lobby, chart)) = session.lobby().zip(session.chart()) else {
            return Self::default();
        };
        let seats = chart.team_ids().zip(&lobby.seats).map(|(id, seat)| {
            let allies = chart.team_ids().filter(|&other| other != id && chart.allied(other, id));
            SeatRow {
                team: chart.team(id).name.clone(),
                home: chart.planet(chart.team(id).home).name.clone(),
                ai: seat.ai.clone(),
                stand_in: seat.stand_in(),
                handicap: session.terms().handicap(id),
                allies: allies.map(|ally| chart.team(ally).name.clone()).collect(),
            }
        });
        let (players, spectators): (Vec<_>, Vec<_>) =
            people(session).into_iter().partition(|person| person.team.is_some());
        Self {
            phase: lobby.phase.name(),
            preset: lobby.preset.to_string(),
            mods: session.mods().to_vec(),
            seed: lobby.seed,
            planets: chart.planets.len(),
            time_limit_seconds: session.terms().time_limit.map(seconds),
            seats: seats.collect(),
            players,
            spectators: spectators.len(),
            seconds: lobby.deadline.and_then(|deadline| seconds_until(session, deadline)),
            presets: lobby.presets.clone(),
            ais: lobby.ais.clone(),
            rights: Rights::of(session),
        }
    }

    pub(crate) fn has_settings_of(&self, other: &Self) -> bool {
        (&self.preset, self.seed, &self.seats) == (&other.preset, other.seed, &other.seats)
            && self.time_limit_seconds == other.time_limit_seconds
    }

    /// The others who are ready now and were not `before`.
    pub(crate) fn newly_ready(&self, before: &Self) -> impl Iterator<Item = &Person> {
        let was_ready =
            |id| before.players.iter().any(|person| person.number == id && person.ready);
        self.players.iter().filter(move |p| p.ready && !p.you && !was_ready(p.number))
    }
}

impl Person {
    fn notes(&self) -> String {
        let notes = [
            (self.you, "you"),
            (self.leader, "leader"),
            (self.host, "host"),
            (self.ready, "ready"),
            (self.presence != "here", &self.presence),
        ];
        let notes = notes.into_iter().filter_map(|(holds, note)| holds.then_some(note));
        notes.collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for LobbyOverview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { preset, seed, planets, spectators, .. } = self;
        writeln!(f, "Lobby: {preset}, seed {seed}, {planets} planets, {spectators} watching.")?;
        preset_meaning(preset).into_iter().try_for_each(|meaning| writeln!(f, "{meaning}."))?;
        self.time_limit_seconds
            .iter()
            .try_for_each(|&it| writeln!(f, "The clock decides at {}.", minutes(it)))?;
        for ModLabel { title, description } in &self.mods {
            writeln!(f, "Mod: {title}. {description}")?;
        }
        let rows = self.seats.iter().map(|seat| {
            let crew =
                self.players.iter().filter(|person| person.team.as_ref() == Some(&seat.team));
            let crew = crew.map(|person| match person.notes().as_str() {
                "" => person.name.to_string(),
                notes => format!("{} ({notes})", person.name),
            });
            let crew = crew.reduce(|a, b| format!("{a}, {b}"));
            let mut played_by = crew.unwrap_or_else(|| seat.stand_in.clone());
            if seat.handicap > 0 {
                played_by += &format!(", {}", handicap(seat.handicap));
            }
            [seat.team.clone(), seat.home.clone(), seat.allies.join(", "), played_by]
        });
        table(f, ["Team", "Home", "Allies", "Played by"], rows)?;
        self.rights.fmt(f)?;
        let waits_for_us = self.players.iter().any(|person| person.you && !person.ready);
        match self.seconds {
            _ if self.phase != "lobby" => Ok(()),
            Some(seconds) => write!(f, "The match starts in {seconds} s, or when all are ready."),
            None if waits_for_us => write!(f, "Type ready when you are."),
            None => Ok(()),
        }
    }
}

/// The name comes last, where its width in any script cannot upset the columns.
pub(crate) fn write_people(f: &mut fmt::Formatter<'_>, people: &[Person]) -> fmt::Result {
    let rows = people.iter().map(|person| {
        [
            format!("#{}", person.number.0),
            person.team.clone().unwrap_or_else(|| "watching".into()),
            person.round_trip_ms.map(|ms| format!("{ms} ms")).unwrap_or_default(),
            person.notes(),
            person.name.to_string(),
        ]
    });
    table(f, [">", "Team", ">Ping", "", "Name"], rows)
}
