//! What the viewer may do, and who waits for their consent.

use std::fmt;

use myriad_protocol::PlayerId;
use myriad_protocol::control::{self, Name, Wish};
use myriad_session::SessionCore;
use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Rights {
    moderates: bool,
    pauses_freely: bool,
    surrenders: bool,
    /// The match stands still until one of its players is back.
    waiting: bool,
    starts_anew: bool,
    pub(crate) applicants: Vec<Applicant>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Applicant {
    pub(crate) number: PlayerId,
    name: Name,
    wish: &'static str,
    team: String,
}

impl Rights {
    pub(crate) const STARTS_ANEW: &str = "Type rematch to shelve it and start a new one.";

    pub(crate) fn of(session: &SessionCore) -> Self {
        let rights = session.rights();
        let applicants = rights.applicants.iter().filter_map(|&it| Applicant::of(session, it));
        Self {
            moderates: rights.moderates,
            pauses_freely: rights.pauses_freely,
            surrenders: rights.surrenders,
            waiting: rights.is_waiting,
            starts_anew: rights.starts_anew,
            applicants: applicants.collect(),
        }
    }
}

impl Applicant {
    /// `None` until both the person and the team are known.
    pub(crate) fn of(session: &SessionCore, applicant: control::Applicant) -> Option<Self> {
        let (wish, team) = match applicant.wish {
            Wish::Sit(team) => ("sit", team),
            Wish::Ally(team) => ("ally", team),
        };
        Some(Self {
            number: applicant.player,
            name: session.member(applicant.player)?.name.clone(),
            wish,
            team: session.chart()?.teams.get(team.index())?.name.clone(),
        })
    }
}

/// A line for each thing that the viewer may want to act on.
impl fmt::Display for Rights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.waiting, self.starts_anew) {
            (false, _) => {}
            (true, false) => writeln!(f, "The match waits for its players.")?,
            (true, true) => writeln!(f, "The match waits for its players. {}", Self::STARTS_ANEW)?,
        }
        self.applicants.iter().try_for_each(|applicant| writeln!(f, "{applicant}"))
    }
}

impl fmt::Display for Applicant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number: PlayerId(number), name, wish, team } = self;
        let wish = if *wish == "ally" { "to be an ally of" } else { "for a seat on" };
        write!(f, "{name} asks {wish} {team}. Type accept #{number} or decline #{number}.")
    }
}
