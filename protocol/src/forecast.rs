//! Foretells a Send order, for the preview under the cursor.

use crate::words::{counted, grouped};
use crate::{
    Chart, Might, OrderRefusal, PlanetId, Share, Source, Strategic, TeamId, Ticks, check_truces,
    route,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub sent: Might,
    /// The flight of the farthest source, without fights on the way.
    pub flight: Ticks,
    /// The way of the farthest source, both ends included.
    pub route: Vec<PlanetId>,
    /// Enemy fighters and turrets at the target and at the planets on the way.
    pub enemies: Might,
    pub turrets: Might,
    pub odds: Odds,
    /// The fighters that stay at each source planet.
    pub leaves: Vec<(PlanetId, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Odds {
    Unopposed,
    LikelyWin,
    Even,
    LikelyLoss,
    /// Fog hides a planet on the way, and what was last seen does not already mean a loss.
    Unknown,
}

/// What would come of sending `share` of `sources` to `to`, or why the server would refuse.
pub fn forecast(
    chart: &Chart,
    state: &Strategic,
    team: TeamId,
    sources: &[Source],
    share: Share,
    to: PlanetId,
) -> Result<Forecast, OrderRefusal> {
    let exists = |planet: PlanetId| match chart.planets.get(planet.index()) {
        Some(_) => Ok(planet),
        None => Err(OrderRefusal::NoSuchPlanet(planet)),
    };
    exists(to)?;
    let (mut sent, mut leaves) = (Might::default(), Vec::new());
    let mut farthest: Option<(f32, Vec<PlanetId>)> = None;
    let mut if_none = OrderRefusal::NothingSelected;
    for &source in sources {
        let (start, might) = match source {
            Source::Planet(planet) => (exists(planet)?, state.garrison(planet, team)),
            Source::Fleet(id) => match state.fleets.get(&id) {
                None => return Err(OrderRefusal::FleetGone(id)),
                Some(fleet) if fleet.team != team => return Err(OrderRefusal::NotYourFleet(id)),
                // Its planet's garrison counts it already.
                Some(fleet)
                    if fleet.stopped_at().is_some_and(|p| sources.contains(&Source::Planet(p))) =>
                {
                    continue;
                }
                Some(fleet) => (fleet.next, fleet.might),
            },
        };
        if might.ships == 0 {
            if_none = OrderRefusal::NoFighters(start);
            continue;
        }
        check_truces(state, team, [start], to)?;
        let way = route(chart, state, team, start, to).planets;
        if way.is_empty() {
            return Err(OrderRefusal::NoLane { to, take_first: None });
        }
        sent += Might { ships: share.of(might.ships), strength: share.of(might.strength) };
        if source == Source::Planet(start) {
            leaves.push((start, might.ships - share.of(might.ships)));
        }
        let length = way.windows(2).map(|leg| state.leg_length(chart, leg[0], leg[1])).sum();
        if farthest.as_ref().is_none_or(|(longest, _)| length > *longest) {
            farthest = Some((length, way));
        }
    }
    let (length, route) = farthest.ok_or(if_none)?;
    let ahead = || route.iter().copied().skip(usize::from(route.len() > 1));
    let enemies: Might = ahead().map(|planet| state.enemies_reported(chart, planet, team)).sum();
    let turrets: Might = ahead()
        .filter(|&planet| !state.is_friendly(chart, planet, team))
        .map(|planet| state.turrets(chart, planet))
        .sum();
    let help = if route.len() > 1 { state.friends_at(chart, to, team) } else { Might::default() };
    let odds = match Odds::of((sent + help).strength, (enemies + turrets).strength) {
        Odds::Unopposed | Odds::LikelyWin | Odds::Even if !ahead().all(|it| state.sees(it)) => {
            Odds::Unknown
        }
        odds => odds,
    };
    let flight = Ticks::from_seconds(length / state.fleet_speed.unwrap_or(chart.fleet_speed));
    Ok(Forecast { sent, flight, route, enemies, turrets, odds, leaves })
}

impl Odds {
    fn of(ours: u32, theirs: u32) -> Self {
        match ours as f32 / theirs as f32 {
            _ if theirs == 0 => Self::Unopposed,
            1.3.. => Self::LikelyWin,
            0.9.. => Self::Even,
            _ => Self::LikelyLoss,
        }
    }
}

impl Forecast {
    /// "1,240 ships, 18 s, against 800 + 3 turrets: likely win. Leaves Mira with 90."
    pub fn describe(&self, chart: &Chart) -> String {
        let against = match self.turrets.ships {
            0 => grouped(self.enemies.ships),
            turrets => format!("{} + {}", grouped(self.enemies.ships), counted(turrets, "turret")),
        };
        let fight = match self.odds {
            Odds::Unopposed => "unopposed".to_owned(),
            Odds::LikelyWin => format!("against {against}: likely win"),
            Odds::Even => format!("against {against}: too close to call"),
            Odds::LikelyLoss => format!("against {against}: likely loss"),
            Odds::Unknown if (self.enemies + self.turrets).ships == 0 => "into the fog".to_owned(),
            Odds::Unknown => format!("into the fog, against {against} when last seen"),
        };
        let ships = counted(self.sent.ships, "ship");
        let mut text = format!("{ships}, {:.0} s, {fight}.", self.flight.seconds());
        if let Some(&(planet, left)) = self.leaves.iter().min_by_key(|(_, left)| left) {
            text += &format!(" Leaves {} with {}.", chart.planet(planet).name, grouped(left));
        }
        text
    }
}
