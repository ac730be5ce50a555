//! What is selected, and the orders that follow from it.

use bevy::prelude::*;
use myriad_protocol::{
    FleetId, Forecast, Order, OrderRefusal, PlanetId, Share, Source, Timing, forecast,
};

use crate::war::War;

#[derive(Resource)]
pub(crate) struct Selection {
    /// Anything can be selected, to look at; orders go only to what the player commands.
    pub(crate) things: Vec<Source>,
    pub(crate) share: Share,
    /// How a send is timed while no modifier key is held.
    pub(crate) timing: Timing,
    /// The sources of the last send, and the newest fleet before it.
    last_send: Option<(Vec<Source>, Option<FleetId>)>,
}

impl Default for Selection {
    fn default() -> Self {
        Self { things: Vec::new(), share: Share::Half, timing: Timing::Now, last_send: None }
    }
}

/// Whether the player has anything there to give an order to.
pub(crate) fn commands(war: &War, thing: Source) -> bool {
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

    pub(crate) fn sources(&self, war: &War) -> Vec<Source> {
        self.things.iter().copied().filter(|&thing| commands(war, thing)).collect()
    }

    pub(crate) fn own_planets(&self, war: &War) -> Vec<PlanetId> {
        let planets = self.things.iter().filter_map(|thing| match thing {
            Source::Planet(planet) => Some(*planet),
            Source::Fleet(_) => None,
        });
        planets.filter(|&planet| war.owns(planet)).collect()
    }

    /// The send to `to` and what would come of it, or why the server would refuse it.
    pub(crate) fn plan(
        &self,
        war: &War,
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

    /// Notes a send, so that a queued one from the same selection extends the fleets that it made.
    pub(super) fn remember_send(&mut self, war: &War) {
        self.last_send = Some((self.things.clone(), war.state.fleets.keys().next_back().copied()));
    }

    fn just_sent(&self, war: &War) -> Option<Vec<Source>> {
        let (_, newest_before) =
            self.last_send.as_ref().filter(|(things, _)| *things == self.things)?;
        let made = war
            .own_fleets()
            .filter(|&(id, fleet)| Some(id) > *newest_before && fleet.author.is_some());
        Some(made.map(|(id, _)| Source::Fleet(id)).collect::<Vec<_>>())
            .filter(|fleets| !fleets.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::{Fleet, PlayerId};

    use super::*;
    use crate::war::fixture::*;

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
        let ours = Fleet { author: Some(PlayerId(1)), ..fleet(US, 50, VEGA) };
        war.state.fleets.insert(FleetId(3), ours.clone());
        selection.remember_send(&war);
        war.state.fleets.insert(FleetId(4), ours);

        let (order, _) = selection.plan(&war, ORION, Timing::Queued).unwrap();

        let from = vec![Source::Fleet(FleetId(4))];
        assert_eq!(
            order,
            Order::Send { from, share: Share::All, to: ORION, timing: Timing::Queued }
        );
    }
}
