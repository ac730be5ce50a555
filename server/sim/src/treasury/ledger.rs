//! Once a second: who holds what, where each capital is, and what has reached its treasury.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{
    Chart, Doctrine, Empires, Gift, Landmark, PlanetId, Strategic, TeamId, Tick, Ticks, Tribute,
};
use serde::{Deserialize, Serialize};

use crate::constants::MatchConstants;
use crate::planets::Economy;
use crate::rules::Goods;
use crate::schedule::columns;
use crate::teams::Takings;

/// Traders come in one by one, so revenue is a mean over about this many seconds, or fewer at first.
const REVENUE_SECONDS: f32 = 20.0;

/// What the treasuries remember, and no viewer needs.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Books {
    /// By planet, as of the last second. Empty before the first.
    owners: Vec<Option<TeamId>>,
    /// By team, unrounded.
    revenues: Vec<Goods>,
}

impl Books {
    pub(super) fn new(chart: &Chart) -> Self {
        Self { owners: Vec::new(), revenues: vec![Goods::ZERO; chart.teams.len()] }
    }
}

#[system]
#[expect(clippy::too_many_arguments, reason = "a system's arguments declare its access")]
pub(super) fn govern(
    world: &mut SubWorld,
    planets: &mut Query<&mut Economy>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] view: &Strategic,
    #[resource] books: &mut Books,
    #[resource] empires: &mut Empires,
    #[resource] takings: &mut Takings,
) {
    let (chart, rules) = (&*constants.chart, &constants.figures.treasury);
    let economies = columns!(mut planets, world);
    let owners = view.planets.iter().map(|planet| planet.owner).collect();
    let before = std::mem::replace(&mut books.owners, owners);
    for (planet, (was, owner)) in chart.planet_ids().zip(before.into_iter().zip(&books.owners)) {
        // Or two allies could pass a planet to and fro for what their doctrines get of a capture.
        let mut gifts = view.diplomacy.iter().flat_map(|it| &it.tributes);
        let is_fresh = |it: &Tribute| now.since(it.at) <= Ticks::SECOND && Some(it.to) == *owner;
        if was != *owner && !gifts.any(|it| it.gift == Gift::Planet(planet) && is_fresh(it)) {
            change_hands(planet, *owner, empires, &mut economies[planet.index()], takings);
        }
    }
    for empire in &mut empires.teams {
        empire.development = 0;
        empire.landmarks.clear();
    }
    for team in chart.seat_ids() {
        empires.teams[team.index()].capital = capital(chart, view, empires, team);
    }
    mark_cut_off(chart, view, empires);

    for (planet, economy) in chart.planet_ids().zip(economies) {
        let Some(owner) = view.owner(planet) else { continue };
        let (province, empire) = (empires.province(planet), &mut empires.teams[owner.index()]);
        empire.development += u32::from(province.level);
        if let Some(landmark) = province.landmark.filter(|it| !empire.landmarks.contains(it)) {
            empire.landmarks.push(landmark);
            if landmark == Landmark::Motherlode {
                takings.add(owner, rules.landmarks.motherlode.map(|it| it as f32).into());
            }
        }
        let surplus = (economy.stock - rules.reserve).max(Goods::ZERO);
        let paid = match &empires.teams[owner.index()] {
            empire if empire.doctrines.contains(&Doctrine::Mobilisation) => Goods::ZERO,
            empire if empire.capital == Some(planet) => surplus,
            empire if empire.doctrines.contains(&Doctrine::Tithe) => {
                surplus.min(economy.income * rules.doctrines.tithe)
            }
            _ => Goods::ZERO,
        };
        economy.stock -= paid;
        takings.add(owner, paid);
    }
    for ((empire, takings), revenue) in
        empires.teams.iter_mut().zip(&mut takings.0).zip(&mut books.revenues)
    {
        let whole = takings.floor();
        *takings -= whole;
        *revenue += (whole - *revenue) / REVENUE_SECONDS.min(now.seconds() + 5.0);
        empire.treasury = whole.as_uvec3().saturating_add(empire.treasury.into()).to_array();
        empire.revenue = revenue.round().as_uvec3().to_array();
    }
}

/// A capture costs a planet one level, unless colonists have taken it.
fn change_hands(
    planet: PlanetId,
    captor: Option<TeamId>,
    empires: &mut Empires,
    economy: &mut Economy,
    takings: &mut Takings,
) {
    let follows = |doctrine| captor.filter(|&captor| empires.follows(captor, doctrine));
    if let Some(raider) = follows(Doctrine::Raiders) {
        takings.add(raider, std::mem::take(&mut economy.stock));
    }
    let (is_settled, level) =
        (follows(Doctrine::Colonists).is_some(), empires.province(planet).level);
    empires.planets[planet.index()].level =
        if is_settled { (level + 1).min(Empires::LEVELS) } else { level.saturating_sub(1) };
}

/// It stays where it is for as long as that is held. Then it moves to the planet nearest to home.
fn capital(chart: &Chart, view: &Strategic, empires: &Empires, team: TeamId) -> Option<PlanetId> {
    let is_own = |planet: &PlanetId| view.owner(*planet) == Some(team);
    let from_home = |&planet: &PlanetId| chart.distance(planet, chart.team(team).home).to_bits();
    let present = empires.teams[team.index()].capital.filter(is_own);
    present.or_else(|| chart.planet_ids().filter(is_own).min_by_key(from_home))
}

fn mark_cut_off(chart: &Chart, view: &Strategic, empires: &mut Empires) {
    let Empires { teams, planets } = empires;
    planets
        .iter_mut()
        .zip(&view.planets)
        .for_each(|(it, state)| it.is_cut_off = state.owner.is_some());
    // The last team whose search has been there, so that no list need be cleared between searches.
    let mut visited = vec![None; planets.len()];
    for (team, empire) in chart.team_ids().zip(teams) {
        let mut frontier = Vec::from_iter(empire.capital);
        while let Some(planet) = frontier.pop() {
            if view.is_friendly(chart, planet, team)
                && visited[planet.index()].replace(team) != Some(team)
            {
                planets[planet.index()].is_cut_off &= view.owner(planet) != Some(team);
                frontier.extend(&view.lanes[planet.index()]);
            }
        }
    }
}
