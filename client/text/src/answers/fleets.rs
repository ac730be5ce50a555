//! The list of fleets.

use std::fmt;

use myriad_protocol::control::Name;
use myriad_protocol::{FleetTask, Might, Source};
use myriad_session::SessionCore;
use myriad_view::WarView;
use myriad_view::orders::fleet_task;
use myriad_view::words::force;
use serde::Serialize;

use super::table::table;

#[derive(Debug, Serialize)]
pub(crate) struct FleetRow {
    name: String,
    team: String,
    mine: bool,
    force: Might,
    makeup: Option<String>,
    task: FleetTask,
    /// Where it is, or is flying to.
    planet: String,
    /// Until it is there.
    seconds: u32,
    onward: Vec<String>,
    /// Who gave its latest order, unless an AI did.
    author: Option<Name>,
    #[serde(skip)]
    doing: String,
}

/// The viewer's first, and then the strongest.
pub(crate) fn fleets(war: &WarView, session: &SessionCore) -> Vec<FleetRow> {
    let rows = war.state.fleets.iter().map(|(&id, fleet)| FleetRow {
        name: fleet.name(),
        team: war.team_name(fleet.team),
        mine: war.team == Some(fleet.team),
        force: fleet.might,
        makeup: war.makeup(Source::Fleet(id), fleet.team),
        task: fleet.task,
        doing: fleet_task(war, fleet),
        planet: war.name(fleet.next).to_owned(),
        seconds: fleet.stopped_at().map_or(war.seconds_until(fleet.arrives), |_| 0),
        onward: fleet.onward.iter().map(|&planet| war.name(planet).to_owned()).collect(),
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
        let mut doing = fleet.doing.clone();
        if !fleet.onward.is_empty() {
            doing += &format!(", then {}", fleet.onward.join(", "));
        }
        let author = fleet.author.as_deref().unwrap_or_default();
        [fleet.team.clone(), fleet.name.clone(), force(fleet.force), doing, author.into()]
    });
    table(f, ["Team", "Fleet", ">Fighters", "Doing", "Ordered by"], rows)
}
