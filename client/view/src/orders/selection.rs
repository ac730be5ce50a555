//! What is selected, and the orders that follow from it.

use myriad_protocol::control::{OrderNumber, Reply};
use myriad_protocol::{
    Fleet, FleetId, Forecast, Order, OrderRefusal, PlanetId, Share, Source, Timing, forecast,
};

use super::Convoy;
use crate::WarView;

pub struct Selection {
    /// Anything can be selected, to look at; orders go only to what the player commands.
    pub things: Vec<Source>,
    pub share: Share,
    /// How a send is timed while no modifier key is held.
    pub timing: Timing,
    last_send: Option<LastSend>,
}

/// A queued send from the same selection extends the fleets that came of this one.
struct LastSend {
    things: Vec<Source>,
    order: Order,
    number: Option<OrderNumber>,
    fleets: Vec<FleetId>,
}

impl Default for Selection {
    fn default() -> Self {
        Self { things: Vec::new(), share: Share::Half, timing: Timing::Now, last_send: None }
    }
}

/// Whether the player has anything there to give an order to.
pub fn commands(war: &WarView, thing: Source) -> bool {
    war.command().is_some_and(|team| match thing {
        Source::Planet(planet) => war.owns(planet) || war.state.garrison(planet, team).ships > 0,
        Source::Fleet(id) => war.state.fleets.get(&id).is_some_and(|fleet| fleet.team == team),
    })
}

impl Selection {
    pub fn has(&self, thing: Source) -> bool {
        self.things.contains(&thing)
    }

    /// A click: `add` toggles the thing, where otherwise it replaces the selection.
    pub fn pick(&mut self, thing: Source, add: bool) {
        if !add {
            self.things = vec![thing];
        } else if self.has(thing) {
            self.things.retain(|&other| other != thing);
        } else {
            self.things.push(thing);
        }
    }

    /// A box: it takes the player's own planets and fleets, and no strays at somebody else's planet.
    pub fn pick_own(&mut self, war: &WarView, boxed: impl Iterator<Item = Source>, add: bool) {
        self.things.retain(|_| add);
        for thing in boxed.filter(|&thing| commands(war, thing)) {
            let is_foreign = matches!(thing, Source::Planet(planet) if !war.owns(planet));
            if !is_foreign && !self.has(thing) {
                self.things.push(thing);
            }
        }
    }

    /// Call it after each step of `war`. It lets go of what has been lost.
    pub fn follow(&mut self, war: &WarView) {
        let is_kept = |thing: &Source| match *thing {
            Source::Planet(planet) => {
                war.owns(planet) || war.team.is_none() || war.previous.owner(planet) != war.team
            }
            Source::Fleet(id) => war.state.fleets.contains_key(&id),
        };
        self.things.retain(is_kept);
        self.last_send.iter_mut().for_each(|send| send.things.retain(is_kept));
    }

    /// Selects the player's fleet after the selected one. A spectator goes through everybody's.
    pub fn next_fleet<'a>(&mut self, war: &'a WarView) -> Option<&'a Fleet> {
        let is_offered = |fleet: &Fleet| war.command().is_none_or(|team| team == fleet.team);
        let fleets = || war.state.fleets.iter().filter(|(_, fleet)| is_offered(fleet));
        let next = fleets().skip_while(|(id, _)| !self.has(Source::Fleet(**id))).nth(1);
        let (&id, fleet) = next.or(fleets().next())?;
        self.pick(Source::Fleet(id), false);
        Some(fleet)
    }

    /// What takes the player's orders. A fleet brings its convoy.
    pub fn sources(&self, war: &WarView) -> Vec<Source> {
        let mut sources = Vec::new();
        for &thing in self.things.iter().filter(|&&thing| commands(war, thing)) {
            match thing {
                Source::Planet(_) => sources.push(thing),
                Source::Fleet(_) if sources.contains(&thing) => {}
                Source::Fleet(id) => {
                    let convoy = Convoy::of(war, id).into_iter().flat_map(|it| it.fleets);
                    sources.extend(convoy.map(|(id, _)| Source::Fleet(id)));
                }
            }
        }
        sources
    }

    pub fn own_planets(&self, war: &WarView) -> Vec<PlanetId> {
        let planets = self.things.iter().filter_map(|thing| match thing {
            Source::Planet(planet) => Some(*planet),
            Source::Fleet(_) => None,
        });
        planets.filter(|&planet| war.owns(planet)).collect()
    }

    /// The send to `to` and what would come of it, or why the server would refuse it.
    pub fn plan(
        &self,
        war: &WarView,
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
        let foreseen = forecast(&war.chart, &war.state, team, (&from, share), to, timing)?;
        Ok((Order::Send { from, share, to, timing }, foreseen))
    }

    /// The order of [`Self::plan`], for the caller to give.
    pub fn send(
        &mut self,
        war: &WarView,
        to: PlanetId,
        timing: Timing,
    ) -> Result<Order, OrderRefusal> {
        let (order, _) = self.plan(war, to, timing)?;
        if timing != Timing::Queued || self.just_sent(war).is_none() {
            let (things, order) = (self.things.clone(), order.clone());
            self.last_send = Some(LastSend { things, order, number: None, fleets: Vec::new() });
        }
        Ok(order)
    }

    pub fn rally(&self, war: &WarView, to: Option<PlanetId>) -> Result<Order, OrderRefusal> {
        let mut from = self.own_planets(war);
        from.retain(|&planet| Some(planet) != to);
        Ok(Order::Rally { from: some(from)?, to })
    }

    pub fn recall(&self, war: &WarView) -> Result<Order, OrderRefusal> {
        Ok(Order::Recall { from: some(self.sources(war))? })
    }

    pub fn release(&self, war: &WarView) -> Result<Order, OrderRefusal> {
        Ok(Order::Release { from: some(self.sources(war))? })
    }

    /// Call it with the number that the session gives each order.
    pub fn note_number(&mut self, order: &Order, number: OrderNumber) {
        if let Some(send) = self.last_send.as_mut().filter(|send| send.order == *order) {
            send.number = Some(number);
        }
    }

    /// Call it with each reply. Several orders may be under way, so only the number tells whose it is.
    pub fn note_reply(&mut self, reply: &Reply) {
        if let Some(send) = self.last_send.as_mut().filter(|it| it.number == Some(reply.number)) {
            send.fleets.clone_from(&reply.fleets);
        }
    }

    fn just_sent(&self, war: &WarView) -> Option<Vec<Source>> {
        let send = self.last_send.as_ref().filter(|send| send.things == self.things)?;
        let fleets = send.fleets.iter().map(|&id| Source::Fleet(id));
        some(fleets.filter(|&fleet| commands(war, fleet)).collect()).ok()
    }
}

fn some<T>(things: Vec<T>) -> Result<Vec<T>, OrderRefusal> {
    if things.is_empty() { Err(OrderRefusal::NothingSelected) } else { Ok(things) }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::Tick;

    use super::*;
    use crate::fixture::*;

    fn selected(things: &[Source]) -> Selection {
        Selection { things: things.into(), ..Default::default() }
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

    /// Mira is selected, and fleets 3 and 4 are on their way to Vega.
    fn two_fleets() -> (WarView, Selection) {
        let mut war = war();
        war.state.fleets.extend([3, 4].map(|id| (FleetId(id), fleet(US, 50, VEGA))));
        (war, selected(&[Source::Planet(MIRA)]))
    }

    fn give(selection: &mut Selection, war: &WarView, timing: Timing, number: u64) {
        let order = selection.send(war, VEGA, timing).unwrap();
        selection.note_number(&order, OrderNumber(number));
    }

    fn reply(selection: &mut Selection, number: u64, fleet: u32) {
        let (number, fleets) = (OrderNumber(number), vec![FleetId(fleet)]);
        selection.note_reply(&Reply { number, result: Ok(Tick(0)), fleets });
    }

    #[track_caller]
    fn assert_queues_fleet_4(selection: &mut Selection, war: &WarView) {
        let (from, timing) = (vec![Source::Fleet(FleetId(4))], Timing::Queued);
        let order = selection.send(war, ORION, timing);
        assert_eq!(order, Ok(Order::Send { from, share: Share::All, to: ORION, timing }));
    }

    #[test]
    fn queued_sends_extend_the_fleet_that_just_left_however_that_was_timed() {
        for timing in [Timing::Now, Timing::Queued, Timing::Together] {
            let (war, mut selection) = two_fleets();
            give(&mut selection, &war, timing, 1);
            reply(&mut selection, 1, 4);
            assert_queues_fleet_4(&mut selection, &war);
            assert_queues_fleet_4(&mut selection, &war);
        }
    }

    #[test]
    fn the_late_reply_to_an_earlier_order_is_not_taken_for_the_last_sends() {
        let (war, mut selection) = two_fleets();
        give(&mut selection, &war, Timing::Now, 1);
        give(&mut selection, &war, Timing::Now, 2);
        selection.note_number(&selection.recall(&war).unwrap(), OrderNumber(3));
        for (number, fleet) in [(1, 3), (2, 4), (3, 3)] {
            reply(&mut selection, number, fleet);
        }
        assert_queues_fleet_4(&mut selection, &war);
    }

    #[test]
    fn what_is_lost_leaves_the_selection_and_what_is_only_looked_at_stays() {
        let (mut war, mut selection) = two_fleets();
        selection.things.extend([Source::Planet(VEGA), Source::Fleet(FleetId(3))]);
        advance(&mut war, |state| {
            state.planets.iter_mut().for_each(|planet| planet.owner = Some(THEM));
            state.fleets.remove(&FleetId(3));
        });
        selection.follow(&war);
        assert_eq!(selection.things, [Source::Planet(VEGA)]);
    }
}
