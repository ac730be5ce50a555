//! The fleets at each planet, and on their way to it.

use myriad_protocol::{Fleet, Might, PlanetId, TeamId};

use crate::WarView;

/// For whoever asks about every planet. A galaxy has too many fleets to search for each.
pub struct Traffic<'a> {
    war: &'a WarView,
    /// By the planet that is their next stop.
    fleets: Vec<Vec<&'a Fleet>>,
}

impl<'a> Traffic<'a> {
    pub fn of(war: &'a WarView) -> Self {
        let mut fleets = vec![Vec::new(); war.chart.planets.len()];
        war.state.fleets.values().for_each(|fleet| fleets[fleet.next.index()].push(fleet));
        Self { war, fleets }
    }

    /// As [`WarView::inbound`].
    pub(super) fn inbound(&self, planet: PlanetId) -> impl Iterator<Item = &Fleet> {
        self.fleets[planet.index()].iter().copied().filter(|it| it.stopped_at().is_none())
    }

    /// As [`WarView::stationed`].
    pub(super) fn stationed(&self, planet: PlanetId, side: impl Fn(TeamId) -> bool) -> Might {
        let stopped = self.fleets[planet.index()].iter().filter(|it| it.stopped_at().is_some());
        let forces = self.war.state.forces[planet.index()].iter().filter(|it| side(it.team));
        let garrisons = forces.map(|force| {
            let fleets = stopped.clone().filter(|fleet| fleet.team == force.team);
            force.unclaimed + fleets.map(|fleet| fleet.might).sum()
        });
        garrisons.sum()
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{FleetId, FleetTask};

    use super::*;
    use crate::fixture::*;

    #[test]
    fn it_agrees_with_a_search_for_each_planet() {
        let mut war = war();
        war.state.forces[MIRA.index()].push(force(THEM, 40));
        let holding = |team, ships| Fleet { task: FleetTask::Holding, ..fleet(team, ships, MIRA) };
        let fleets = [holding(US, 7), holding(THEM, 9), fleet(US, 30, MIRA), fleet(THEM, 50, VEGA)];
        war.state.fleets = (1..).map(FleetId).zip(fleets).collect();

        let traffic = Traffic::of(&war);
        assert_eq!(traffic.stationed(MIRA, |team| team == US).strength, 107);
        for planet in war.chart.planet_ids() {
            assert!(traffic.inbound(planet).eq(war.inbound(planet).map(|(_, fleet)| fleet)));
            for side in [US, THEM].map(|own| move |team| team == own) {
                assert_eq!(traffic.stationed(planet, side), war.stationed(planet, side));
            }
        }
    }
}
