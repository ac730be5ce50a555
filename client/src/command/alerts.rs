//! Notices what the player should know about at once.

use bevy::prelude::*;
use myriad_protocol::{Might, PlanetId, Tick, Ticks};

use crate::state::ShownWar;
use crate::words::grouped;

const NEWS_LASTS: Ticks = Ticks(8 * Ticks::SECOND.0);

const WAVE_WARNING: Ticks = Ticks(30 * Ticks::SECOND.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Concern {
    Inbound,
    Attacked,
    BeingCaptured,
    Lost,
    Won,
}

#[derive(Clone, Debug)]
pub(crate) struct Alert {
    pub(crate) planet: PlanetId,
    pub(crate) concern: Concern,
    pub(crate) text: String,
    raised: Tick,
}

/// At most one alert a planet, the latest first.
#[derive(Resource, Default)]
pub(crate) struct Alerts {
    pub(crate) current: Vec<Alert>,
    owned: Vec<bool>,
}

impl Alerts {
    pub(super) fn review(&mut self, war: &ShownWar) {
        let earlier = std::mem::take(&mut self.current);
        for planet in war.chart.planet_ids() {
            let previous = earlier.iter().find(|alert| alert.planet == planet);
            let news = match (self.owned.get(planet.index()), war.owns(planet)) {
                (Some(true), false) => {
                    Some((Concern::Lost, format!("{} is lost.", war.name(planet))))
                }
                (Some(false), true) => {
                    Some((Concern::Won, format!("{} is yours.", war.name(planet))))
                }
                _ => threat(war, planet)
                    .or_else(|| back_door(war, planet))
                    .or_else(|| wave(war, planet)),
            };
            if let Some((concern, text)) = news {
                let raised = previous
                    .filter(|alert| alert.concern == concern)
                    .map_or(war.tick, |alert| alert.raised);
                self.current.push(Alert { planet, concern, text, raised });
            } else if let Some(alert) = previous
                && matches!(alert.concern, Concern::Lost | Concern::Won)
                && war.tick.since(alert.raised) < NEWS_LASTS
            {
                self.current.push(alert.clone());
            }
        }
        // Good news never pushes a warning off the screen.
        self.current
            .sort_by_key(|alert| (alert.concern == Concern::Won, std::cmp::Reverse(alert.raised)));
        self.owned = war.chart.planet_ids().map(|planet| war.owns(planet)).collect();
    }
}

/// A wormhole that is about to join the planet to somewhere else.
fn back_door(war: &ShownWar, planet: PlanetId) -> Option<(Concern, String)> {
    let announced = war.state.wormholes.iter().filter(|it| war.owns(planet) && war.tick < it.opens);
    let mut ways = announced.flat_map(|it| it.ways_through().map(|way| (way, it.opens)));
    let ([_, exit], opens) = ways.find(|([entry, _], _)| entry.planet == planet)?;
    let (here, there, seconds) =
        (war.name(planet), war.name(exit.planet), war.seconds_until(opens));
    Some((Concern::Inbound, format!("A wormhole joins {here} to {there} in {seconds} s.")))
}

fn threat(war: &ShownWar, planet: PlanetId) -> Option<(Concern, String)> {
    let team = war.command().filter(|_| war.owns(planet))?;
    let name = war.name(planet);
    if let Some(capture) =
        war.state.planets[planet.index()].capture.filter(|capture| !capture.stalled)
    {
        let by = war.team_name(capture.by);
        return Some((
            Concern::BeingCaptured,
            format!("{by} is taking {name}: {}%.", capture.percent),
        ));
    }
    let hostile = || war.inbound(planet).filter(|fleet| !war.chart.allied(fleet.team, team));
    if let Some(first) = hostile().map(|fleet| fleet.arrives).min() {
        let ships = grouped(hostile().map(|fleet| fleet.might).sum::<Might>().ships);
        return Some((
            Concern::Inbound,
            format!("{ships} inbound to {name}, {} s.", war.seconds_until(first)),
        ));
    }
    let enemies = war.state.enemies_at(&war.chart, planet, team);
    let defence =
        war.state.friends_at(&war.chart, planet, team) + war.state.turrets(&war.chart, planet);
    // A few strays that the garrison will see off are no news.
    (enemies.ships >= 10 && enemies.strength.saturating_mul(3) > defence.strength)
        .then(|| (Concern::Attacked, format!("{} attacking {name}.", grouped(enemies.ships))))
}

/// The next wave, if it will soon come to the player's planet or to one next to it.
fn wave(war: &ShownWar, planet: PlanetId) -> Option<(Concern, String)> {
    let wave =
        war.state.next_wave.as_ref().filter(|it| it.arrives.since(war.tick) <= WAVE_WARNING)?;
    let front = wave.fronts.iter().find(|front| front.planet == planet)?;
    let is_near = war.state.lanes[planet.index()].iter().chain([&planet]).any(|&it| war.owns(it));
    let (ships, seconds) = (grouped(front.might.ships), war.seconds_until(wave.arrives));
    let text = format!("Wave {}: {ships} off {} in {seconds} s.", wave.number, war.name(planet));
    is_near.then_some((Concern::Inbound, text))
}

#[cfg(test)]
mod tests {
    use myriad_protocol::FleetId;

    use super::*;
    use crate::state::war::fixture::*;

    fn texts(alerts: &mut Alerts, war: &ShownWar) -> Vec<String> {
        alerts.review(war);
        alerts.current.iter().map(|alert| alert.text.clone()).collect()
    }

    #[test]
    fn only_hostile_fleets_bound_for_our_planets_raise_an_alert() {
        let mut war = war();
        let fleets = [
            fleet(THEM, 2000, MIRA),
            fleet(THEM, 100, MIRA),
            fleet(US, 7, MIRA),
            fleet(THEM, 9, ORION),
        ];
        war.state.fleets.extend((0..).map(FleetId).zip(fleets));

        assert_eq!(texts(&mut default(), &war), ["2,100 inbound to Mira, 14 s."]);
    }

    #[test]
    fn fleets_of_impossible_sizes_do_not_overflow() {
        let mut war = war();
        war.state.fleets.extend([0, 1].map(|id| (FleetId(id), fleet(THEM, u32::MAX, MIRA))));
        assert_eq!(texts(&mut default(), &war), ["4,294,967,295 inbound to Mira, 14 s."]);
    }

    #[test]
    fn a_loss_comes_before_a_gain_and_both_pass() {
        let (mut war, mut alerts) = (war(), Alerts::default());
        assert!(texts(&mut alerts, &war).is_empty());

        war.state.planets[MIRA.index()].owner = Some(THEM);
        alerts.review(&war);
        war.tick += Ticks::SECOND;
        war.state.planets[VEGA.index()].owner = Some(US);
        assert_eq!(texts(&mut alerts, &war), ["Mira is lost.", "Vega is yours."]);

        war.tick += NEWS_LASTS;
        assert!(texts(&mut alerts, &war).is_empty());
    }
}
