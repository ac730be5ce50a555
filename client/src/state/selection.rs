//! What is selected, and the orders that follow from it.

use bevy::prelude::*;
use myriad_protocol::{
    Fleet, FleetId, Forecast, Order, OrderRefusal, PlanetId, Share, Source, Timing, forecast,
};

use super::ShownWar;

#[derive(Resource)]
pub(crate) struct Selection {
    /// Anything can be selected, to look at; orders go only to what the player commands.
    pub(crate) things: Vec<Source>,
    pub(crate) share: Share,
    /// How a send is timed while no modifier key is held.
    pub(crate) timing: Timing,
    /// What was selected at the last send, and the fleets that came of it.
    last_sent: Vec<Source>,
    last_fleets: Vec<FleetId>,
}

impl Default for Selection {
    fn default() -> Self {
        Self {
            things: Vec::new(),
            share: Share::Half,
            timing: Timing::Now,
            last_sent: Vec::new(),
            last_fleets: Vec::new(),
        }
    }
}

/// Whether the player has anything there to give an order to.
pub(crate) fn commands(war: &ShownWar, thing: Source) -> bool {
    war.command().is_some_and(|team| match thing {
        Source::Planet(planet) => war.owns(planet) || war.state.garrison(planet, team).ships > 0,
        Source::Fleet(id) => war.state.fleets.get(&id).is_some_and(|fleet| fleet.team == team),
    })
}

impl Selection {
    pub(crate) fn has(&self, thing: Source) -> bool {
        self.things.contains(&thing)
    }

    /// A click: `add` toggles the thing, where otherwise it replaces the selection.
    pub(crate) fn pick(&mut self, thing: Source, add: bool) {
        if !add {
            self.things = vec![thing];
        } else if self.has(thing) {
            self.things.retain(|&other| other != thing);
        } else {
            self.things.push(thing);
        }
    }

    /// Selects the player's fleet after the selected one. A spectator goes through everybody's.
    pub(crate) fn next_fleet<'a>(&mut self, war: &'a ShownWar) -> Option<&'a Fleet> {
        let fleets = || {
            war.state
                .fleets
                .iter()
                .filter(|(_, fleet)| war.command().is_none_or(|team| team == fleet.team))
        };
        let next = fleets().skip_while(|(id, _)| !self.has(Source::Fleet(**id))).nth(1);
        let (&id, fleet) = next.or(fleets().next())?;
        self.pick(Source::Fleet(id), false);
        Some(fleet)
    }

    pub(crate) fn sources(&self, war: &ShownWar) -> Vec<Source> {
        self.things.iter().copied().filter(|&thing| commands(war, thing)).collect()
    }

    pub(crate) fn own_planets(&self, war: &ShownWar) -> Vec<PlanetId> {
        let planets = self.things.iter().filter_map(|thing| match thing {
            Source::Planet(planet) => Some(*planet),
            Source::Fleet(_) => None,
        });
        planets.filter(|&planet| war.owns(planet)).collect()
    }

    /// The send to `to` and what would come of it, or why the server would refuse it.
    pub(crate) fn plan(
        &self,
        war: &ShownWar,
        to: PlanetId,
        timing: Timing,
    ) -> Result<(Order, Forecast), OrderRefusal> {
        let team = war.command().ok_or(OrderRefusal::Defeated)?;
        let mut from = self.sources(war);
        from.retain(|&source| source != Source::Planet(to));
        if timing == Timing::Queued {
            from = self.just_sent(war).unwrap_or(from);
        }
        // A share is of a planet's garrison. Someone who picks up a fleet means all of it.
        let only_fleets = from.iter().all(|source| matches!(source, Source::Fleet(_)));
        let share = if only_fleets { Share::All } else { self.share };
        let foreseen = forecast(&war.chart, &war.state, team, &from, share, to)?;
        Ok((Order::Send { from, share, to, timing }, foreseen))
    }

    /// Notes a send, so that a queued one from the same selection can extend the fleets that it makes.
    pub(crate) fn note_send(&mut self) {
        self.last_sent = self.things.clone();
        self.last_fleets.clear();
    }

    /// Takes the server's answer to the last send.
    pub(crate) fn note_fleets(&mut self, fleets: &[FleetId]) {
        if self.last_fleets.is_empty() {
            self.last_fleets = fleets.into();
        }
    }

    fn just_sent(&self, war: &ShownWar) -> Option<Vec<Source>> {
        let fleets = self.last_fleets.iter().map(|&id| Source::Fleet(id));
        let alive: Vec<_> = fleets.filter(|&fleet| commands(war, fleet)).collect();
        (self.last_sent == self.things && !alive.is_empty()).then_some(alive)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::war::fixture::*;

    fn selected(things: &[Source]) -> Selection {
        Selection { things: things.into(), ..default() }
    }

    #[test]
    fn only_what_the_player_commands_is_sent() {
        let selection = selected(&[Source::Planet(MIRA), Source::Planet(ORION)]);
        let (order, foreseen) = selection.plan(&war(), VEGA, Timing::Now).unwrap();

        let from = vec![Source::Planet(MIRA)];
        assert_eq!(order, Order::Send { from, share: Share::Half, to: VEGA, timing: Timing::Now });
        assert_eq!(foreseen.sent.ships, 50);
        let theirs = selected(&[Source::Planet(ORION)]).plan(&war(), VEGA, Timing::Now);
        assert_eq!(theirs.unwrap_err(), OrderRefusal::NothingSelected);
    }

    #[test]
    fn a_queued_send_extends_the_fleet_that_just_left() {
        let (mut war, mut selection) = (war(), selected(&[Source::Planet(MIRA)]));
        war.state.fleets.extend([3, 4].map(|id| (FleetId(id), fleet(US, 50, VEGA))));
        selection.note_send();
        selection.note_fleets(&[FleetId(4)]);

        let (order, _) = selection.plan(&war, ORION, Timing::Queued).unwrap();

        let from = vec![Source::Fleet(FleetId(4))];
        assert_eq!(
            order,
            Order::Send { from, share: Share::All, to: ORION, timing: Timing::Queued }
        );
    }
}
