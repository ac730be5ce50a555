//! Puts the rules into the lines that a player reads where something is chosen.

use myriad_protocol::words::{funds, grouped};
use myriad_protocol::{
    Blurb, BuildingKind, Handbook, Mix, PlanetRole, ShipRole, ShipTypeId, Ticks,
};

use crate::constants::MatchConstants;
use crate::module::Installer;
use crate::rules::{BuildingRules, Research, ShipRules};

pub(crate) fn install(installer: &mut Installer, constants: &MatchConstants) {
    installer.insert(write(constants));
    installer.publish::<Handbook>();
    installer.insert(constants.logistics);
    installer.publish::<myriad_protocol::Logistics>();
}

pub(crate) fn write(constants: &MatchConstants) -> Handbook {
    let (units, blurb) = (&constants.units, |text: String| Blurb::lossy(&text));
    let roles = [PlanetRole::Forge, PlanetRole::Fortress, PlanetRole::Lab];
    Handbook {
        ships: units.ships.iter().map(|it| blurb(ship(constants, it))).collect(),
        buildings: units.buildings.iter().map(|it| blurb(building(it))).collect(),
        roles: roles.map(|it| blurb(role(constants, it))),
        mixes: [Mix::Swarm, Mix::Balanced, Mix::Heavy].map(|it| blurb(mix(constants, it))),
        hold: Ticks::from_seconds(constants.figures.victory.hold_seconds),
    }
}

fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

fn ship(constants: &MatchConstants, ship: &ShipRules) -> String {
    let kinds = (0..=u8::MAX).map(ShipTypeId).zip(&constants.chart.ship_types);
    let prey = kinds.filter(|&(kind, _)| ship.edge_over(kind) > 1.0);
    let prey = String::from_iter(prey.map(|(_, it)| format!(", beats {}s", spaced(&it.name))));
    let does = match (ship.role, &ship.hold) {
        (ShipRole::Trader, Some(hold)) => format!("Carries {}", grouped(hold.capacity as u32)),
        (ShipRole::Worker, _) => "Captures and builds".into(),
        _ => format!("Strength {}{prey}", grouped(ship.strength.into())),
    };
    let cost = funds(ship.cost.ceil().as_uvec3().into());
    match ship.mix {
        0.0 => format!("{does}. No factory builds it"),
        _ => format!("{does}. {cost}, {} supply, {} s", ship.supply, ship.build_seconds),
    }
}

fn building(building: &BuildingRules) -> String {
    let does = match (building.kind, &building.turret, &building.research) {
        (BuildingKind::Turret, Some(turret), _) => {
            let strength = grouped(building.strength.into());
            format!("Strength {strength}, and a shot costs {} of stock", turret.cost)
        }
        (BuildingKind::Lab, _, Some(research)) => findings(research),
        _ => "Builds ships from its planet's stock".into(),
    };
    match building.draw {
        0.0 => does,
        _ => format!("{does}. Free, after {} s of one drone's work", building.work),
    }
}

fn findings(research: &Research) -> String {
    let shares = [
        (research.health, "health"),
        (research.damage, "damage"),
        (research.speed, "speed"),
        (research.production, "factory speed"),
    ];
    let shares = shares.into_iter().filter(|&(share, _)| share > 0.0);
    let mut parts = Vec::from_iter(shares.map(|(it, what)| format!("+{:.0}% {what}", it * 100.0)));
    let income = research.income.element_sum();
    parts.extend((income > 0.0).then(|| format!("+{income:.0} income")));
    format!("{} here", parts.join(", "))
}

fn role(constants: &MatchConstants, role: PlanetRole) -> String {
    let names =
        constants.units.layout(role).iter().map(|&it| &constants.chart.building_type(it).name);
    format!("Moon by moon: {}", Vec::from_iter(names.map(|it| spaced(it))).join(", "))
}

fn mix(constants: &MatchConstants, mix: Mix) -> String {
    let units = &constants.units;
    let types = units.ships.iter().zip(units.mix_shares(mix)).zip(&constants.chart.ship_types);
    let mut parts = Vec::from_iter(
        types.map(|((ship, share), it)| (f32::from(ship.strength) * share, spaced(&it.name))),
    );
    let all: f32 = parts.iter().map(|part| part.0).sum();
    parts.retain(|part| part.0 > all / 100.0);
    parts.sort_by(|a, b| b.0.total_cmp(&a.0));
    let parts = parts.iter().map(|(part, name)| format!("{:.0}% {name}s", 100.0 * part / all));
    format!("By strength: {}", Vec::from_iter(parts).join(", "))
}
