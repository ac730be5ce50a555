//! Who is fighting whom, and who is ahead.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Might, Strategic};
use crate::{AllianceId, Chart, PlanetId, TeamId};

/// The fighters of one alliance at a planet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    /// The team that brings the most.
    pub team: TeamId,
    pub might: Might,
}

impl Strategic {
    /// The two strongest sides in a planet's zone, the stronger first, if there are two.
    pub fn battle(&self, chart: &Chart, planet: PlanetId) -> Option<[Side; 2]> {
        let mut forces: Vec<_> =
            self.forces[planet.index()].iter().filter(|force| force.fighters.ships > 0).collect();
        forces.sort_by_key(|force| Reverse(force.fighters.strength));
        let mut sides: Vec<Side> = Vec::new();
        for force in forces {
            match sides.iter_mut().find(|side| chart.allied(side.team, force.team)) {
                Some(side) => side.might += force.fighters,
                None => sides.push(Side { team: force.team, might: force.fighters }),
            }
        }
        sides.sort_by_key(|side| Reverse(side.might.strength));
        sides.first_chunk().copied()
    }

    /// The alliance with more planets than any other, as its largest team, and their number.
    pub fn leader(&self, chart: &Chart) -> Option<(TeamId, u32)> {
        let mut held = BTreeMap::<AllianceId, u32>::new();
        for owner in self.planets.iter().filter_map(|planet| planet.owner) {
            *held.entry(chart.team(owner).alliance).or_default() += 1;
        }
        let (&alliance, &most) = held.iter().max_by_key(|(_, planets)| **planets)?;
        let is_alone = held.values().filter(|&&planets| planets == most).count() == 1;
        self.largest_of(chart, alliance).filter(|_| is_alone).map(|team| (team, most))
    }

    /// The team that speaks for an alliance: the one with most planets.
    pub fn largest_of(&self, chart: &Chart, alliance: AllianceId) -> Option<TeamId> {
        let members = chart.team_ids().filter(|&team| chart.team(team).alliance == alliance);
        members.min_by_key(|team| Reverse(self.scores[team.index()].planets))
    }
}
