//! The planets that a step can name, as `{home}`, `{free}`, `{landmark}`, `{front}` and `{rival}`.

use myriad_protocol::{Chart, PlanetId, Strategic};
use serde::{Deserialize, Serialize};

use super::PUPIL;
use crate::constants::MatchConstants;

/// One that the map lacks is the pupil's home.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Places {
    home: PlanetId,
    /// The nearest neutral planet, and the nearest landmark.
    free: PlanetId,
    landmark: PlanetId,
    /// The pupil's planet and an enemy's that are nearest to each other.
    pub front: PlanetId,
    pub rival: PlanetId,
}

impl Places {
    pub(super) fn of(constants: &MatchConstants, view: &Strategic) -> Self {
        let (chart, home) = (&*constants.chart, constants.chart.team(PUPIL).home);
        let nearest = |suits: &dyn Fn(PlanetId) -> bool| {
            let own = chart.planet_ids().filter(|&planet| view.owner(planet) == Some(PUPIL));
            let others = chart.planet_ids().filter(|&planet| suits(planet));
            let pairs = others.flat_map(|far| own.clone().map(move |near| [near, far]));
            let cost = |&[near, far]: &[PlanetId; 2]| {
                (!view.lanes[near.index()].contains(&far), chart.distance(near, far).to_bits())
            };
            pairs.min_by_key(cost).unwrap_or([home; 2])
        };
        let is_foe = |planet| {
            view.owner(planet).is_some_and(|it| it != PUPIL)
                && view.truce_over(planet, PUPIL).is_none()
        };
        let [front, rival] = nearest(&is_foe);
        let [_, free] = nearest(&|planet| view.owner(planet).is_none());
        let [_, landmark] = nearest(&|planet| constants.landmarks[planet.index()].is_some());
        Self { home, free, landmark, front, rival }
    }

    fn by_key(self) -> [(&'static str, PlanetId); 5] {
        let Self { home, free, landmark, front, rival } = self;
        [
            ("{home}", home),
            ("{free}", free),
            ("{landmark}", landmark),
            ("{front}", front),
            ("{rival}", rival),
        ]
    }

    pub(super) fn named_in(self, text: &str) -> impl Iterator<Item = PlanetId> {
        let mut named = Vec::from_iter(
            self.by_key().into_iter().filter(|it| text.contains(it.0)).map(|it| it.1),
        );
        named.sort_unstable();
        named.dedup();
        named.into_iter()
    }

    /// `{foe}` is the team that owns `{rival}`.
    pub(super) fn fill_in(self, text: &str, chart: &Chart, view: &Strategic) -> String {
        let foe = view.owner(self.rival).map_or("nobody", |team| &chart.team(team).name);
        let name =
            |text: String, (key, planet)| text.replace::<&str>(key, &chart.planet(planet).name);
        self.by_key().into_iter().fold(text.replace("{foe}", foe), name)
    }
}
