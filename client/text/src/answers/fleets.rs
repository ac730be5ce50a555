//! The list of fleets.

use std::fmt;

use myriad_protocol::control::Name;
use myriad_protocol::{FleetTask, Might};
use myriad_session::Session;
use serde::Serialize;

use super::War;
use super::table::{force, seconds, table, word};

#[derive(Debug, Serialize)]
pub(crate) struct FleetRow {
    name: String,
    team: String,
    mine: bool,
    force: Might,
    task: FleetTask,
    /// Where it is, or is flying to.
    planet: String,
    /// Until it is there.
    seconds: u32,
    onward: Vec<String>,
    /// Who gave its latest order, unless an AI did.
    author: Option<Name>,
}

/// The viewer's first, and then the strongest.
pub(crate) fn fleets(war: War, session: &Session) -> Vec<FleetRow> {
    let rows = war.state.fleets.values().map(|fleet| FleetRow {
        name: fleet.name(),
        team: war.team_name(fleet.team),
        mine: war.team == Some(fleet.team),
        force: fleet.might,
        task: fleet.task,
        planet: war.planet_name(fleet.next),
        seconds: fleet.stopped_at().map_or(seconds(fleet.arrives.since(war.now)), |_| 0),
        onward: fleet.onward.iter().map(|&planet| war.planet_name(planet)).collect(),
        author: fleet.author.and_then(|id| session.member(id)).map(|member| member.name.clone()),
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_key(|row| std::cmp::Reverse((row.mine, row.force.strength)));
    rows
}

pub(crate) fn write_fleets(f: &mut fmt::Formatter<'_>, fleets: &[FleetRow]) -> fmt::Result {
    if fleets.is_empty() {
        return write!(f, "There are no fleets.");
    }
    let rows = fleets.iter().map(|fleet| {
        let FleetRow { planet, seconds, .. } = fleet;
        let mut doing = match fleet.task {
            FleetTask::Travelling => format!("to {planet}, {seconds} s"),
            FleetTask::Retreating => format!("retreating to {planet}, {seconds} s"),
            FleetTask::Attacking => format!("attacking {planet}"),
            task => format!("{} at {planet}", word(task)),
        };
        if !fleet.onward.is_empty() {
            doing += &format!(", then {}", fleet.onward.join(", "));
        }
        let author = fleet.author.as_deref().unwrap_or_default();
        [fleet.team.clone(), fleet.name.clone(), force(fleet.force), doing, author.into()]
    });
    table(f, ["Team", "Fleet", ">Fighters", "Doing", "Ordered by"], rows)
}
