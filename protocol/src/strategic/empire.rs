//! The treasuries, and what they have bought.

use serde::{Deserialize, Serialize};

use super::{Strategic, Table};
use crate::frame::Kind;
use crate::text::Name;
use crate::{Boon, Chart, Doctrine, Funds, PlanetId, TeamId, Tick};

/// Both lists are empty in a match without treasuries.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Empires {
    pub teams: Vec<Empire>,
    pub planets: Vec<Province>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Empire {
    /// Where traders bring the surplus: its home or, once that has fallen, another planet.
    pub capital: Option<PlanetId>,
    pub treasury: Funds,
    /// What the treasury has lately gained in a second.
    pub revenue: Funds,
    /// The levels of all its planets.
    pub development: u32,
    /// One for each age after the first.
    pub doctrines: Vec<Doctrine>,
    /// The kinds that it holds.
    pub landmarks: Vec<Landmark>,
    /// When it entered its present age.
    pub aged_at: Tick,
    /// Those that fly.
    pub titans: u8,
    pub keel: Option<Keel>,
    /// How often it has taken each of [`Boon::ALL`].
    pub boons: [u16; 5],
    /// Those that it has earned, and not chosen yet.
    pub boons_due: u16,
}

/// A titan that is being built.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keel {
    pub name: Name,
    pub planet: PlanetId,
    pub launches: Tick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Province {
    /// Up to [`Empires::LEVELS`].
    pub level: u8,
    /// No friendly lanes lead to its owner's capital, so traders bring nothing from it.
    pub is_cut_off: bool,
    pub landmark: Option<Landmark>,
}

/// A planet that does something for the whole empire of its owner. Two of a kind do no more than one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Landmark {
    Motherlode,
    Depot,
    Foundry,
    Archive,
}

impl Landmark {
    pub const ALL: [Self; 4] = [Self::Motherlode, Self::Depot, Self::Foundry, Self::Archive];
}

impl Empires {
    pub const LEVELS: u8 = 3;

    pub fn of(&self, team: TeamId) -> Option<&Empire> {
        self.teams.get(team.index())
    }

    pub fn follows(&self, team: TeamId, doctrine: Doctrine) -> bool {
        self.of(team).is_some_and(|empire| empire.doctrines.contains(&doctrine))
    }

    pub fn holds(&self, team: TeamId, landmark: Landmark) -> bool {
        self.of(team).is_some_and(|empire| empire.landmarks.contains(&landmark))
    }

    /// How often the team has taken it.
    pub fn boons(&self, team: TeamId, boon: Boon) -> u16 {
        self.of(team).map_or(0, |empire| empire.boons[boon as usize])
    }

    pub fn province(&self, planet: PlanetId) -> Province {
        self.planets.get(planet.index()).copied().unwrap_or_default()
    }
}

impl Empire {
    /// Counted from 1.
    pub fn age(&self) -> usize {
        self.doctrines.len() + 1
    }

    /// Empty in the last age.
    pub fn next_doctrines(&self) -> &'static [Doctrine] {
        Doctrine::BY_AGE.get(self.doctrines.len()).map_or(&[], |choices| choices)
    }

    /// Three that change with each choice, or none while no boon is due.
    pub fn boons_on_offer(&self) -> impl Iterator<Item = Boon> + use<> {
        let taken: usize = self.boons.into_iter().map(usize::from).sum();
        let offered = if self.boons_due > 0 { 3 } else { 0 };
        Boon::ALL.into_iter().cycle().skip(2 * taken % Boon::ALL.len()).take(offered)
    }

    /// How long the treasury takes to reach `price` at its present revenue. `None` for never.
    pub fn seconds_to_afford(&self, price: Funds) -> Option<u32> {
        (0..3).try_fold(0, |longest, it| match price[it].saturating_sub(self.treasury[it]) {
            0 => Some(longest),
            _ if self.revenue[it] == 0 => None,
            short => Some(short.div_ceil(self.revenue[it]).max(longest)),
        })
    }
}

impl Table for Empires {
    const KIND: Kind = Kind(65);

    fn fits(&self, chart: &Chart) -> bool {
        let fits = |empire: &Empire| {
            let mut planets =
                empire.capital.into_iter().chain(empire.keel.as_ref().map(|it| it.planet));
            empire.doctrines.len() <= Doctrine::BY_AGE.len()
                && planets.all(|planet| planet.index() < chart.planets.len())
        };
        (self.teams.len(), self.planets.len()) == (chart.teams.len(), chart.planets.len())
            && self.teams.iter().all(fits)
            && self.planets.iter().all(|province| province.level <= Self::LEVELS)
    }

    /// Ages and keels are announced to all. Development shows on a planet that is in sight.
    fn hide_from(&mut self, view: &Strategic, chart: &Chart) {
        for (_, empire) in
            chart.team_ids().zip(&mut self.teams).filter(|it| !view.knows(chart, it.0))
        {
            let Empire { doctrines, aged_at, keel, .. } = std::mem::take(empire);
            *empire = Empire { doctrines, aged_at, keel, ..Empire::default() };
        }
        for (planet, province) in chart.planet_ids().zip(&mut self.planets) {
            province.level *= u8::from(view.sees(planet));
            province.is_cut_off &= view.knows_stocks(chart, planet);
        }
    }
}
