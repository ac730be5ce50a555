//! One team's options, where its ships went as a result, and its commander's orders.

use serde::{Deserialize, Serialize};

use super::{Aim, Reason};
use crate::text::Name;
use crate::words::grouped;
use crate::{Chart, PlanetId, ShipRole, TeamId, Tick};

/// Of each thing in one team's reasoning, and far more than a server sends.
const MAX_LISTED: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reasoning {
    pub team: TeamId,
    pub at: Tick,
    pub allotments: Vec<Allotment>,
    /// `None` where people, or nobody, give the orders.
    pub commander: Option<Commander>,
}

/// How the ships of one role that no order has claimed are spread.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Allotment {
    pub role: ShipRole,
    pub ships: u32,
    /// Those that drew most ships come first. A long list is cut short.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub planet: PlanetId,
    pub aim: Aim,
    /// Its importance, in percent of all the role's options together.
    pub weight: u8,
    /// The ships that have picked it. Each also favours what is near, and is slow to change its
    /// mind, so their share differs from the weight.
    pub ships: u32,
    /// Those of them that are in the planet's zone.
    pub arrived: u32,
    pub reasons: Vec<Reason>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Commander {
    pub personality: Name,
    /// Its latest orders, newest first.
    pub given: Vec<Decision>,
    /// What it will order at its next turn, if nothing changes before then.
    pub next: Option<Decision>,
    /// It leaves other teams, and their side of the map, alone until then.
    pub peace_until: Option<Tick>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub at: Tick,
    pub aim: Aim,
    pub planet: Option<PlanetId>,
    /// The strength that it commits, and the strength that it expects to meet.
    pub odds: Option<[u32; 2]>,
    pub reasons: Vec<Reason>,
}

impl Reasoning {
    pub(super) fn fits(&self, chart: &Chart) -> bool {
        let decisions = self.commander.iter().flat_map(|it| it.given.iter().chain(&it.next));
        let choices = self.allotments.iter().flat_map(|allotment| &allotment.choices);
        let reasons = (decisions.clone().map(|it| it.reasons.len()))
            .chain(choices.clone().map(|choice| choice.reasons.len()));
        let lists = [self.allotments.len(), decisions.clone().count(), choices.clone().count()];
        let mut planets =
            decisions.filter_map(|it| it.planet).chain(choices.map(|choice| choice.planet));
        self.team.index() < chart.teams.len()
            && reasons.chain(lists).all(|length| length <= MAX_LISTED)
            && planets.all(|planet| planet.index() < chart.planets.len())
    }
}

impl Allotment {
    /// "free fighters"
    pub fn who(&self) -> &'static str {
        match self.role {
            ShipRole::Fighter => "free fighters",
            ShipRole::Worker => "workers",
            ShipRole::Trader => "traders",
        }
    }

    /// The share of these ships that has picked `choice`.
    pub fn percent(&self, choice: &Choice) -> u8 {
        (f64::from(choice.ships) * 100.0 / f64::from(self.ships.max(1))).round().min(100.0) as u8
    }

    /// "38% of free fighters are going to Vega: rich, close, lightly held"
    pub fn describe(&self, choice: &Choice, chart: &Chart) -> String {
        let (percent, who) = (self.percent(choice), self.who());
        because(format!("{percent}% of {who} are {}", choice.doing(chart)), &choice.reasons)
    }
}

impl Choice {
    /// "going to Vega" or, once most of them are there, "attacking Vega".
    pub fn doing(&self, chart: &Chart) -> String {
        let verb = if self.arrived > self.ships / 2 { self.aim.doing() } else { "going to" };
        format!("{verb} {}", chart.planet(self.planet).name)
    }
}

impl Decision {
    /// "attack Vega, strength 420 against 300: rich, shortens the front"
    pub fn describe(&self, chart: &Chart) -> String {
        let mut text = self.aim.verb().to_owned();
        if let Some(planet) = self.planet {
            text += if self.aim == Aim::EXPAND { " to " } else { " " };
            text += &chart.planet(planet).name;
        }
        if let Some([ours, theirs]) = self.odds.map(|odds| odds.map(grouped)) {
            text += &format!(", strength {ours} against {theirs}");
        }
        because(text, &self.reasons)
    }
}

fn because(what: String, reasons: &[Reason]) -> String {
    match Reason::list(reasons) {
        why if why.is_empty() => what,
        why => format!("{what}: {why}"),
    }
}
