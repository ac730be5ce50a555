//! What ends a step.

use myriad_protocol::{Empires, Mix, PlanetRole, Stance, Strategic};
use serde::Deserialize;

use super::PUPIL;
use super::places::Places;
use crate::constants::MatchConstants;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Goal {
    Planets(u32),
    /// The pupil has taken `{rival}`.
    Conquest,
    Rally,
    Role(PlanetRole),
    Mix(Mix),
    Strength(u32),
    /// No enemy has a fleet.
    Repelled,
    Levels(u32),
    Age(usize),
    Landmark,
    Starbase,
    Titan,
    Truce,
    Gift,
}

impl Goal {
    pub(super) fn is_met(
        self,
        constants: &MatchConstants,
        view: &Strategic,
        empires: &Empires,
        places: Places,
    ) -> bool {
        let mut own = constants.chart.planet_ids().filter(|&it| view.owner(it) == Some(PUPIL));
        let (score, empire) =
            (view.scores[PUPIL.index()], empires.of(PUPIL).cloned().unwrap_or_default());
        match self {
            Self::Planets(count) => score.planets >= count,
            Self::Conquest => own.any(|it| it == places.rival),
            Self::Rally => own.any(|it| view.planets[it.index()].rally.is_some()),
            Self::Role(role) => own.any(|it| view.planets[it.index()].role == role),
            Self::Mix(mix) => view.teams[PUPIL.index()].mix == mix,
            Self::Strength(least) => score.fighters.strength >= least,
            Self::Repelled => view.fleets.values().all(|fleet| fleet.team == PUPIL),
            Self::Levels(count) => empire.development >= count,
            Self::Age(age) => empire.age() >= age,
            Self::Landmark => !empire.landmarks.is_empty(),
            Self::Starbase => (constants.catalogue.iter())
                .any(|it| own.any(|planet| it.starbases(view, planet) > 0)),
            Self::Titan => empire.titans > 0,
            Self::Truce => (view.relations().iter())
                .any(|it| it.stance == Stance::Truce && it.partner_of(PUPIL).is_some()),
            Self::Gift => {
                view.diplomacy.iter().flat_map(|it| &it.tributes).any(|it| it.from == PUPIL)
            }
        }
    }
}
