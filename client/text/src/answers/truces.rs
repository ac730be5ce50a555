//! Where the viewer stands with each other team.

use std::fmt;

use myriad_protocol::{OvertureRefusal, Stance};
use myriad_view::WarView;
use myriad_view::orders::{Counterpart, counterparts, truce_terms};
use serde::Serialize;

use crate::command::Mistake;
use crate::game::seat;

#[derive(Debug, Serialize)]
pub(crate) struct Truces {
    teams: Vec<Row>,
    #[serde(skip)]
    terms: String,
}

#[derive(Debug, Serialize)]
struct Row {
    team: String,
    stance: Option<Stance>,
    /// Who made the offer, or broke the truce.
    by: Option<String>,
    seconds: Option<u32>,
    oathbreaker: bool,
    message: String,
}

impl Truces {
    pub(crate) fn of(war: &WarView) -> Result<Self, Mistake> {
        let (own, why) = (seat(war.team)?, OvertureRefusal::NoDiplomacy);
        let known = war.state.diplomacy.as_ref().zip(truce_terms(war, "Name"));
        let (diplomacy, terms) =
            known.ok_or_else(|| Mistake::new(why.code(), why.explain(&war.chart)))?;
        let row = |Counterpart { team, standing, .. }| {
            let relation = diplomacy.between(own, team);
            Row {
                team: war.team_name(team),
                stance: relation.map(|it| it.stance),
                by: relation.map(|it| war.team_name(it.from)),
                seconds: relation.map(|it| war.seconds_until(it.until)),
                oathbreaker: diplomacy.faithless.contains(&team),
                message: standing.0,
            }
        };
        Ok(Self { teams: counterparts(war, &[]).into_iter().map(row).collect(), terms })
    }
}

impl fmt::Display for Truces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.teams.iter().try_for_each(|row| writeln!(f, "{}: {}.", row.team, row.message))?;
        f.write_str(&self.terms)
    }
}
