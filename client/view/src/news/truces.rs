//! Offers, truces and tribute.

use std::fmt;

use myriad_protocol::words::funds;
use myriad_protocol::{Gift, Relation, Stance, TeamId, Tribute};
use serde::Serialize;

use super::story::Happening;
use crate::WarView;
use crate::words::{Named, grouped, minutes, title};

#[derive(Debug, Serialize)]
pub struct TruceNews {
    pub from: Named<TeamId>,
    pub to: Named<TeamId>,
    /// `None` once a truce has ended.
    pub stance: Option<Stance>,
    /// Until that changes.
    pub seconds: u32,
}

#[derive(Debug, Serialize)]
pub struct TributeNews {
    pub from: Named<TeamId>,
    pub to: Named<TeamId>,
    /// "4,000 metal", "Mira" or "a fleet of 420".
    pub gift: String,
}

impl TributeNews {
    pub(crate) fn of(war: &WarView, &Tribute { from, to, gift, .. }: &Tribute) -> Self {
        let gift = match gift {
            Gift::Funds(amounts) => funds(amounts),
            Gift::Planet(planet) => war.name(planet).into(),
            Gift::Fleet(might) => format!("a fleet of {}", grouped(might.strength)),
        };
        Self { from: war.named_team(from), to: war.named_team(to), gift }
    }
}

impl TruceNews {
    pub(crate) fn of(war: &WarView, relation: &Relation) -> Self {
        let [from, to] = [relation.from, relation.to].map(|team| war.named_team(team));
        Self { from, to, stance: Some(relation.stance), seconds: war.seconds_until(relation.until) }
    }
}

/// A truce is everybody's business. An offer and its refusal are news only to whoever is waiting.
pub(crate) fn concerns_viewer(war: &WarView, relation: &Relation) -> bool {
    match relation.stance {
        Stance::Offered => Some(relation.to) == war.team,
        Stance::Refused => Some(relation.from) == war.team,
        Stance::Truce | Stance::Broken => true,
    }
}

/// Those of the last step.
pub(super) fn changes(war: &WarView, mut tell: impl FnMut(Happening)) {
    let Some((was, now)) = war.previous.diplomacy.as_ref().zip(war.state.diplomacy.as_ref()) else {
        return;
    };
    for tribute in now.tributes.iter().filter(|it| !was.tributes.contains(it)) {
        tell(Happening::Tribute(TributeNews::of(war, tribute)));
    }
    let holds = |it: &Relation| now.between(it.from, it.to).is_some_and(Relation::closes_borders);
    for ended in was.relations.iter().filter(|it| it.closes_borders() && !holds(it)) {
        tell(Happening::Truce(TruceNews { stance: None, seconds: 0, ..TruceNews::of(war, ended) }));
    }
    for fresh in
        now.relations.iter().filter(|it| !was.relations.contains(it) && concerns_viewer(war, it))
    {
        tell(Happening::Truce(TruceNews::of(war, fresh)));
    }
}

impl fmt::Display for TruceNews {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([from, to], left) =
            ([&self.from, &self.to].map(|it| title(&it.name)), minutes(self.seconds));
        match self.stance {
            Some(Stance::Offered) => write!(f, "{from} offers you a truce: {left} to answer"),
            Some(Stance::Refused) => write!(f, "{to} has not accepted your truce"),
            Some(Stance::Truce) => write!(f, "{from} and {to} have a truce for {left}"),
            Some(Stance::Broken) => write!(f, "{from} breaks its truce with {to}: war in {left}"),
            None => write!(f, "The truce of {from} and {to} is over"),
        }
    }
}

impl fmt::Display for TributeNews {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} gives {} {}", title(&self.from.name), title(&self.to.name), self.gift)
    }
}
