//! Refuses figures that the simulation could not run on.

use myriad_protocol::control::Terms;
use myriad_protocol::limits::{MAX_LABEL_BYTES, MAX_MOONS, MAX_SHIPS, MAX_TEAMS, MAX_TYPES};
use myriad_protocol::{BuildingKind, Course, ShipRole};
use toml::Table;

use super::units::MOST_STRENGTH;
use super::{BuildingRules, Figures, GalaxyRules, Rules, ShipRules, Weapon};
use crate::Personality;
use crate::toml_file::numbers::{LARGEST_NUMBER, check_numbers};
use crate::toml_file::{Fault, require, suggest, within};

pub(super) fn one_of<'a>(
    name: &str,
    known: impl Iterator<Item = &'a str>,
    key: &str,
) -> Result<(), Fault> {
    let known: Vec<_> = known.collect();
    let problem = format_args!("names `{name}`, which does not exist; {}", suggest(name, &known));
    require(known.contains(&name), key, problem)
}

/// The rules that `unchecked` makes of `table`, if every figure is within its range.
pub(super) fn read(
    table: &Table,
    unchecked: impl Fn(&Table) -> Result<Rules, Fault>,
) -> Result<Rules, Fault> {
    let read = unchecked(table).map_err(|fault| {
        // A whole number that overflows its type never gets to its key's own range, which may be
        // narrower. If it is, one of the type's ends brings it out.
        let own_range = [0, u8::MAX.into(), u16::MAX.into()].into_iter().find_map(|end| {
            let probe = unchecked(&with_integer(table, &fault.key, end)?).ok()?;
            rules(&probe).err().filter(|it| fault.key.split('[').next() == Some(&it.key))
        });
        own_range.unwrap_or(fault)
    })?;
    rules(&read).map(|()| read)
}

/// `table` with another whole number at a `key` such as `galaxy.neutral_moons[1]`.
fn with_integer(table: &Table, key: &str, number: i64) -> Option<Table> {
    let (mut table, mut parts) = (table.clone(), key.split(['.', '[']));
    let root = table.get_mut(parts.next()?)?;
    let value = parts.try_fold(root, |value, part| match part.strip_suffix(']') {
        Some(index) => value.get_mut(index.parse::<usize>().ok()?),
        None => value.get_mut(part),
    })?;
    *value = value.is_integer().then_some(number)?.into();
    Some(table)
}

fn rules(rules: &Rules) -> Result<(), Fault> {
    figures(&rules.figures, rules.is_cooperative())?;
    rules.modules.all().try_for_each(|module| module.check())?;
    check_numbers(&rules.table)
}

fn figures(figures: &Figures, is_cooperative: bool) -> Result<(), Fault> {
    let Figures { teams, start, limits, capture, construction, victory, mix, .. } = figures;
    let fewest = if is_cooperative { 1.0 } else { 2.0 };
    within(teams.most, fewest, 255.0, "teams.most")?;
    within(teams.default, fewest, teams.most.into(), "teams.default")?;
    one_of(&teams.ai.to_lowercase(), Personality::NAMES.iter().copied(), "teams.ai")?;
    let most = Terms::MOST_HANDICAP.into();
    teams.handicaps.iter().try_for_each(|&it| within(it, 0.0, most, "teams.handicaps"))?;
    let fits = teams.handicaps.len() <= MAX_TEAMS;
    require(fits, "teams.handicaps", "has more entries than a match can have teams")?;
    galaxy(&figures.galaxy)?;
    within(figures.combat.supply_reach, 1.0, 1e6, "combat.supply_reach")?;
    within(figures.combat.most_fatigue, 0.0, 10.0, "combat.most_fatigue")?;
    within(start.planets, 1.0, 64.0, "start.planets")?;
    figures.treasury.check(figures)?;
    within(figures.diplomacy.truce_seconds, 10.0, 3600.0, "diplomacy.truce_seconds")?;
    within(figures.diplomacy.warning_seconds, 1.0, 3600.0, "diplomacy.warning_seconds")?;
    within(figures.diplomacy.answer_seconds, 5.0, 3600.0, "diplomacy.answer_seconds")?;
    let longest = Rules::MAX_SPECTATOR_DELAY.into();
    within(figures.spectators.delay_seconds, 0.0, longest, "spectators.delay_seconds")?;
    within(limits.ships, 1.0, MAX_SHIPS.into(), "limits.ships")?;
    within(limits.civilian_share, 0.0, 1.0, "limits.civilian_share")?;
    within(limits.lab_bonus, 1.0, 1000.0, "limits.lab_bonus")?;
    within(capture.work, 1.0, LARGEST_NUMBER, "capture.work")?;
    within(victory.share, 0.0, 1.0, "victory.share")?;
    within(victory.lowest_share, 0.0, 1.0, "victory.lowest_share")?;
    within(figures.ai.near, 1.0, LARGEST_NUMBER, "ai.near")?;
    within(figures.ai.far_weight, 0.001, 1.0, "ai.far_weight")?;
    within(figures.ai.fronts.supply_to_attack, 0.0, 1.0, "ai.fronts.supply_to_attack")?;
    within(figures.ai.fronts.supply_to_persist, 0.0, 1.0, "ai.fronts.supply_to_persist")?;

    let fits = start.buildings.len() <= figures.galaxy.home_moons.into();
    require(fits, "start.buildings", "has more entries than a home has moons")?;
    for (key, names) in [
        ("start.buildings", &start.buildings),
        ("construction.forge", &construction.forge),
        ("construction.fortress", &construction.fortress),
        ("construction.lab", &construction.lab),
        ("construction.abandoned", &construction.abandoned),
    ] {
        let known = || figures.buildings.keys().map(String::as_str);
        names.iter().try_for_each(|name| one_of(name, known(), key))?;
    }
    ship_names(figures, start.ships.keys(), "start.ships")?;
    ship_names(figures, mix.swarm.keys(), "mix.swarm")?;
    ship_names(figures, mix.heavy.keys(), "mix.heavy")?;
    let too_many = format!("has over {MAX_TYPES} types");
    require(figures.ships.len() <= MAX_TYPES, "ships", &too_many)?;
    require(figures.buildings.len() <= MAX_TYPES, "buildings", &too_many)?;
    for (name, rules) in &figures.ships {
        ship(figures, rules, &type_key("ships", name)?)?;
    }
    for (name, rules) in &figures.buildings {
        building(figures, rules, &type_key("buildings", name)?)?;
    }
    Ok(())
}

fn type_key(table: &str, name: &str) -> Result<String, Fault> {
    let key = format!("{table}.{name}");
    let plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    require(plain && !name.is_empty(), &key, "must be named with ASCII letters, digits and _")?;
    let too_long = format_args!("must have a name of at most {MAX_LABEL_BYTES} characters");
    require(name.len() <= MAX_LABEL_BYTES, &key, too_long)?;
    Ok(key)
}

fn ship_names<'a>(
    figures: &Figures,
    mut names: impl Iterator<Item = &'a String>,
    key: &str,
) -> Result<(), Fault> {
    names.try_for_each(|name| one_of(name, figures.ships.keys().map(String::as_str), key))
}

fn galaxy(galaxy: &GalaxyRules) -> Result<(), Fault> {
    within(galaxy.radius, 50.0, 20_000.0, "galaxy.radius")?;
    within(galaxy.height, 0.0, 1000.0, "galaxy.height")?;
    within(galaxy.home_ring, 0.1, 1.0, "galaxy.home_ring")?;
    within(galaxy.neutral_planets, 0.0, 2000.0, "galaxy.neutral_planets")?;
    within(galaxy.planets_per_team, 3.0, 64.0, "galaxy.planets_per_team")?;
    within(galaxy.rim_penalty, 0.0, 0.15, "galaxy.rim_penalty")?;
    within(galaxy.neighbours, 1.0, 32.0, "galaxy.neighbours")?;
    within(galaxy.moon_height, 5.0, 100.0, "galaxy.moon_height")?;
    within(galaxy.home_moons, 1.0, MAX_MOONS as f64, "galaxy.home_moons")?;
    within(galaxy.yield_chance, 0.0, 1.0, "galaxy.yield_chance")?;
    within(galaxy.storage, 1.0, LARGEST_NUMBER, "galaxy.storage")?;
    for (key, [least, most], low, high) in [
        ("galaxy.planet_diameter", galaxy.planet_diameter, 2.0, 100.0),
        ("galaxy.moon_diameter", galaxy.moon_diameter, 0.1, 3.0),
        ("galaxy.neutral_moons", galaxy.neutral_moons.map(f32::from), 0.0, MAX_MOONS as f64),
        ("galaxy.yield", galaxy.r#yield, 0.0, LARGEST_NUMBER),
    ] {
        within(least, low, high, key).and(within(most, low, high, key))?;
        require(least <= most, key, "must give the smaller number first")?;
    }
    // Whatever orbits a planet or its moons must stay in that planet's zone.
    let needed = galaxy.planet_diameter[1] + (3.3 * galaxy.moon_height).max(30.0);
    within(galaxy.spacing, needed.into(), LARGEST_NUMBER, "galaxy.spacing")
        .map_err(|fault| fault.because(" for planets and moons of this size"))
}

fn ship(figures: &Figures, ship: &ShipRules, key: &str) -> Result<(), Fault> {
    let at = |field| format!("{key}.{field}");
    within(ship.length, 0.1, 100.0, at("length"))?;
    within(ship.health, 0.01, LARGEST_NUMBER, at("health"))?;
    within(ship.speed, 1.0, f64::from(Course::MAX_SPEED).floor(), at("speed"))?;
    within(ship.acceleration, 1.0, LARGEST_NUMBER, at("acceleration"))?;
    within(ship.turn_rate, 0.1, f64::from(Course::MAX_TURN_RATE).floor(), at("turn_rate"))?;
    within(ship.build_seconds, 0.005, 3600.0, at("build_seconds"))?;
    within(ship.strength, 0.0, MOST_STRENGTH.into(), at("strength"))?;
    let (equipped, needs) = match ship.role {
        ShipRole::Fighter => (ship.gun.is_some() || ship.turret.is_some(), "`gun` or `turret`"),
        ShipRole::Worker => (ship.tools.is_some(), "`tools`"),
        ShipRole::Trader => (ship.hold.is_some(), "`hold`"),
    };
    require(equipped, key, format_args!("needs {needs} for its role"))?;
    require(
        ship.turret.is_some() != ship.mounts.is_empty(),
        key,
        "needs `turret` and `mounts` together",
    )?;
    if let Some(tools) = &ship.tools {
        within(tools.capture_reach, 1.0, 10.0, at("tools.capture_reach"))?;
        within(tools.build_reach, 1.0, 100.0, at("tools.build_reach"))?;
        within(tools.capture_rate, 0.0, 1000.0, at("tools.capture_rate"))?;
        within(tools.build_rate, 0.0, 1000.0, at("tools.build_rate"))?;
    }
    if let Some(hold) = &ship.hold {
        within(hold.docking_reach, 1.0, 10.0, at("hold.docking_reach"))?;
    }
    weapon(figures, ship.gun.as_ref(), &at("gun"))?;
    weapon(figures, ship.turret.as_ref(), &at("turret"))
}

fn building(figures: &Figures, building: &BuildingRules, key: &str) -> Result<(), Fault> {
    within(building.health, 0.01, LARGEST_NUMBER, format_args!("{key}.health"))?;
    within(building.work, 0.01, LARGEST_NUMBER, format_args!("{key}.work"))?;
    match building.kind {
        BuildingKind::Factory => Ok(()),
        BuildingKind::Turret => require(building.turret.is_some(), key, "needs `turret`"),
        BuildingKind::Lab => require(building.research.is_some(), key, "needs `research`"),
    }?;
    weapon(figures, building.turret.as_ref(), &format!("{key}.turret"))
}

fn weapon(figures: &Figures, weapon: Option<&Weapon>, key: &str) -> Result<(), Fault> {
    let Some(weapon) = weapon else { return Ok(()) };
    within(weapon.range, 1.0, 500.0, format_args!("{key}.range"))?;
    within(weapon.search_reach(), 1.0, 500.0, format_args!("{key}.search_reach"))?;
    within(weapon.cone, -1.0, 1.0, format_args!("{key}.cone"))?;
    // It has been rounded up to whole ticks.
    within(weapon.reload.seconds(), 0.001, LARGEST_NUMBER, format_args!("{key}.reload"))?;
    ship_names(figures, weapon.against.keys(), &format!("{key}.against"))
}
