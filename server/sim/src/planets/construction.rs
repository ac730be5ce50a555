//! Workers raise buildings, one moon of a planet at a time.

use legion::world::SubWorld;
use legion::{Query, system};
use myriad_protocol::{BuildingKind, BuildingTypeId, MoonState, MoonUse, PlanetRole, Tick};

use super::{Building, Holding, Lot, PERIOD, Structure};
use crate::constants::MatchConstants;
use crate::random::Purpose;
use crate::rules::Units;
use crate::schedule::columns;
use crate::ships::Census;
use crate::totals::Totals;

pub(crate) struct BuildJob {
    pub moon: usize,
    /// `None` leaves it to a weighted draw.
    kind: Option<BuildingTypeId>,
    /// A player asked for it, by a Build order or a role.
    pub is_ordered: bool,
}

/// What the planet builds next. Orders come first, then unfinished sites, then empty moons, and
/// only then is a building that does not suit the role pulled down.
pub(crate) fn next_job(units: &Units, role: PlanetRole, moons: &[MoonState]) -> Option<BuildJob> {
    let layout = units.layout(role);
    let by_role = |moon: usize| (!layout.is_empty()).then(|| layout[moon % layout.len()]);
    let job = |moon, kind| BuildJob { moon, kind, is_ordered: role != PlanetRole::Auto };
    let is_factory = |kind: BuildingTypeId| units.building(kind).kind == BuildingKind::Factory;
    let mut all = moons.iter().enumerate();

    let ordered =
        all.clone().find(|(_, it)| it.planned.is_some() && it.planned != it.holds.standing());
    let ordered = ordered.map(|(moon, it)| BuildJob { moon, kind: it.planned, is_ordered: true });
    let site = || {
        all.clone().find_map(|(moon, it)| match it.holds {
            MoonUse::Site { kind, .. } if Some(kind) != units.starbase => {
                Some(job(moon, Some(kind)))
            }
            _ => None,
        })
    };
    let empty = || {
        let moon = moons.iter().position(|it| it.holds == MoonUse::Empty)?;
        let has_factory = moons.iter().any(|it| it.holds.standing().is_some_and(is_factory));
        let factory =
            (0..units.buildings.len() as u8).map(BuildingTypeId).find(|&kind| is_factory(kind));
        Some(job(moon, by_role(moon).or(factory.filter(|_| !has_factory))))
    };
    ordered.or_else(site).or_else(empty).or_else(|| {
        let is_misfit =
            |kind| !layout.is_empty() && !layout.contains(&kind) && Some(kind) != units.starbase;
        let is_turret = |kind| units.building(kind).kind == BuildingKind::Turret;
        let is_surplus = |moon, kind| {
            let is_spare_factory = is_factory(kind) && role != PlanetRole::Forge;
            by_role(moon).is_some_and(|wanted| {
                wanted != kind && (is_spare_factory || (is_turret(wanted) && !is_turret(kind)))
            })
        };
        let (moon, _) = all.find(|&(moon, it)| {
            it.planned.is_none()
                && it.holds.standing().is_some_and(|kind| is_misfit(kind) || is_surplus(moon, kind))
        })?;
        Some(job(moon, by_role(moon)))
    })
}

#[system]
pub(super) fn construct(
    world: &mut SubWorld,
    moons: &mut Query<&mut Building>,
    planets: &mut Query<&Holding>,
    #[resource] now: &Tick,
    #[resource] constants: &MatchConstants,
    #[resource] census: &Census,
    #[resource] totals: &mut Totals,
) {
    let (mut moon_world, planet_world) = world.split_for_query(moons);
    let buildings = columns!(mut moons, &mut moon_world);
    let units = &constants.units;
    for (planet, holding) in constants.chart.planet_ids().zip(columns!(planets, &planet_world)) {
        let Some(owner) = holding.owner else { continue };
        let builders = census.presence(planet, owner).map(|presence| &presence.build_rates);
        let Some(rates) = builders.filter(|rates| rates.iter().any(|&rate| rate > 0)) else {
            continue;
        };
        let buildings = &mut buildings[constants.moons_of(planet)];
        let states: Vec<_> = buildings.iter().map(|building| building.state(units)).collect();
        let Some(job) = next_job(units, holding.role, &states).filter(|job| rates[job.moon] > 0)
        else {
            continue;
        };
        let mut random = constants.random(planet.0.into(), *now, Purpose::Construction);
        let mut draw = || random.draw(units.buildings.iter().map(|building| building.draw));
        let Some(kind) = job.kind.or_else(|| Some(BuildingTypeId(draw()? as u8))) else { continue };

        let lot = &mut buildings[job.moon].lot;
        let done = match *lot {
            Lot::Site { kind: begun, progress } if begun == kind => progress,
            _ => 0.0,
        };
        let seconds = units.building(kind).work / rates[job.moon] as f32;
        let progress =
            done + PERIOD.seconds() / seconds.max(constants.figures.construction.shortest_seconds);
        *lot = if progress < 1.0 {
            Lot::Site { kind, progress }
        } else {
            totals.buildings_built[kind.index()] += 1;
            Lot::Standing(Structure::new(kind, owner, units))
        };
    }
}
