//! Foretells a Send order, for the preview under the cursor.

mod logistics;
mod relief;
mod words;

pub use self::logistics::Logistics;
pub use self::relief::relief;
use crate::{
    Chart, Might, OrderRefusal, PlanetId, Share, Source, Strategic, TeamId, Ticks, Timing,
    check_truces, route,
};

/// About how long a fight for a planet and its capture take.
const FIGHT_SECONDS: f32 = 25.0;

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
    /// The enemy strength that can join them in time.
    pub relief: u32,
    /// The extra damage that the fleet takes so far from home, in percent.
    pub fatigue: u32,
    pub odds: Odds,
    /// Why sources that were to arrive together will not.
    pub disarray: Option<Disarray>,
    /// The strength that stays at each source planet.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disarray {
    /// Some have to take this planet on the way, and nobody knows how long that will be.
    FightAt(PlanetId),
    /// A fleet is on its last leg already, and has nowhere to wait.
    UnderWay,
}

/// What one source sends.
struct Column {
    source: Source,
    might: Might,
    way: Vec<PlanetId>,
    seconds: f32,
}

/// What would come of sending `share` of `sources` to `to`, or why the server would refuse.
pub fn forecast(
    chart: &Chart,
    state: &Strategic,
    team: TeamId,
    (sources, share): (&[Source], Share),
    to: PlanetId,
    timing: Timing,
) -> Result<Forecast, OrderRefusal> {
    let logistics: Logistics = state.tables.get(chart).unwrap_or_default();
    let exists = |planet: PlanetId| match chart.planets.get(planet.index()) {
        Some(_) => Ok(planet),
        None => Err(OrderRefusal::NoSuchPlanet(planet)),
    };
    exists(to)?;
    let (mut columns, mut leaves) = (Vec::new(), Vec::new());
    let mut if_none = OrderRefusal::NothingSelected;
    for &source in sources {
        let (start, all) = match source {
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
        if all.ships == 0 {
            if_none = OrderRefusal::NoFighters(start);
            continue;
        }
        check_truces(state, team, [start], to)?;
        let way = route(chart, state, team, start, to).planets;
        if way.is_empty() {
            return Err(OrderRefusal::NoLane { to, take_first: None });
        }
        let might = Might { ships: share.of(all.ships), strength: share.of(all.strength) };
        if source == Source::Planet(start) {
            leaves.push((start, all.strength - might.strength));
        }
        let seconds = logistics.flight_seconds(chart, state, &way);
        columns.push(Column { source, might, way, seconds });
    }
    let farthest = columns.iter().rev().max_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let Column { way: route, seconds, .. } = farthest.ok_or(if_none)?;

    let ahead = || route.iter().copied().skip(usize::from(route.len() > 1));
    let is_hostile = |planet: &PlanetId| !state.is_friendly(chart, *planet, team);
    let enemies: Might = ahead().map(|planet| state.enemies_reported(chart, planet, team)).sum();
    let turrets: Might = ahead().filter(is_hostile).map(|it| state.turrets(chart, it)).sum();
    let relief = (relief(chart, state, &logistics, team, route)
        + relief::recruits(chart, state, team, to, *seconds)) as u32;
    let fatigue = logistics.fatigue(chart, state, team, to);

    let disarray = disarray(chart, state, team, &columns).filter(|_| timing == Timing::Together);
    let help = if route.len() > 1 { state.friends_at(chart, to, team).strength } else { 0 };
    let ours = punch(&columns, timing == Timing::Together && disarray.is_none()) + help as f32;
    let theirs = (enemies + turrets).strength.saturating_add(relief);
    let odds = match Odds::of(ours / (1.0 + fatigue).sqrt(), theirs) {
        Odds::Unopposed | Odds::LikelyWin | Odds::Even if !ahead().all(|it| state.sees(it)) => {
            Odds::Unknown
        }
        odds => odds,
    };
    Ok(Forecast {
        sent: columns.iter().map(|column| column.might).sum(),
        flight: Ticks::from_seconds(*seconds),
        route: route.clone(),
        enemies,
        turrets,
        relief,
        fatigue: (fatigue * 100.0).round() as u32,
        odds,
        disarray,
        leaves,
    })
}

/// The strength that counts in the fight. Ships that come a whole fight after the largest column,
/// or before it, are worth half.
fn punch(columns: &[Column], arrive_together: bool) -> f32 {
    let main = columns.iter().max_by_key(|it| it.might.strength).map_or(0.0, |it| it.seconds);
    let lag = |it: &Column| f32::from(!arrive_together) * (it.seconds - main).abs() / FIGHT_SECONDS;
    columns.iter().map(|it| it.might.strength as f32 * (1.0 - 0.5 * lag(it).min(1.0))).sum()
}

fn disarray(
    chart: &Chart,
    state: &Strategic,
    team: TeamId,
    columns: &[Column],
) -> Option<Disarray> {
    let obstacle = |column: &Column| {
        let (&to, before) = column.way.split_last()?;
        match column.source {
            Source::Fleet(id)
                if before.is_empty() && state.fleets[&id].stopped_at() != Some(to) =>
            {
                Some(Disarray::UnderWay)
            }
            _ => (before.iter().skip(1).copied())
                .find(|&planet| !state.is_friendly(chart, planet, team))
                .map(Disarray::FightAt),
        }
    };
    columns.iter().filter(|_| columns.len() > 1).find_map(obstacle)
}

impl Odds {
    fn of(ours: f32, theirs: u32) -> Self {
        match ours / theirs as f32 {
            _ if theirs == 0 => Self::Unopposed,
            1.3.. => Self::LikelyWin,
            0.9.. => Self::Even,
            _ => Self::LikelyLoss,
        }
    }
}
