//! What a player chooses between, each with its label and its meaning.

use myriad_protocol::{
    Autopilot, BuildingTypeId, Chart, Mix, MoonState, MoonUse, PlanetRole, ShipRole, Timing,
};

use crate::WarView;
use crate::words::title;

pub const TIMINGS: [(Timing, &str, &str); 3] = [
    (Timing::Now, "Now", "Leave at once"),
    (Timing::Queued, "Queue", "Go there after the present targets (hold Shift)"),
    (
        Timing::Together,
        "Together",
        "Nearer sources wait, so that all arrive at once (hold Ctrl or Cmd)",
    ),
];

const ROLES: [(PlanetRole, &str, &str); 4] = [
    (PlanetRole::Auto, "Auto", "The autopilot chooses"),
    (PlanetRole::Forge, "Forge", "Factories: more ships"),
    (PlanetRole::Fortress, "Fortress", "Turrets: hard to take"),
    (PlanetRole::Lab, "Lab", "Labs: better ships from here"),
];

const MIXES: [(Mix, &str, &str); 3] = [
    (Mix::Swarm, "Swarm", "Many cheap interceptors"),
    (Mix::Balanced, "Balanced", "Some of each"),
    (Mix::Heavy, "Heavy", "Frigates and capital ships"),
];

/// Picks out one of the autopilot's switches.
pub type Switch = fn(&mut Autopilot) -> &mut bool;

pub const SWITCHES: [(Switch, &str, &str); 4] = [
    (|it| &mut it.economy, "Economy", "Builds on moons, and trades"),
    (|it| &mut it.expansion, "Expansion", "Takes neutral planets"),
    (|it| &mut it.defence, "Defence", "Guards the border with idle fighters"),
    (|it| &mut it.offence, "Offence", "Attacks other teams"),
];

/// What each of metal, crystal and fuel is for.
pub const RESOURCE_USES: [&str; 3] = [
    "Metal goes into every ship, and above all into levels and ages.",
    "Crystal goes into frigates, starbases, gates and every other purchase.",
    "Fuel goes into capital ships, titans, gates and the later levels and ages.",
];

/// The types that workers can be told to build, each with its cost and effect after its name.
pub fn buildings(war: &WarView) -> impl Iterator<Item = (BuildingTypeId, String, Option<&str>)> {
    let bought = war.catalogue.as_ref().map(|catalogue| catalogue.starbase_type);
    let kinds = (0..=u8::MAX).map(BuildingTypeId).zip(&war.chart.building_types);
    kinds.filter(move |&(id, _)| Some(id) != bought).map(|(id, kind)| {
        (id, title(&kind.name), war.handbook.as_ref().map(|it| it.buildings[id.index()].as_str()))
    })
}

/// Each type of fighter, with its cost and what it beats.
pub fn fighters(war: &WarView) -> impl Iterator<Item = (String, &str)> {
    let types = war.chart.ship_types.iter().zip(war.handbook.iter().flat_map(|it| &it.ships));
    let fighters = types.filter(|(kind, _)| kind.role == ShipRole::Fighter);
    fighters.map(|(kind, blurb)| (title(&kind.name), blurb.as_str()))
}

/// [`ROLES`], with what each builds under this match's rules.
pub fn roles(war: &WarView) -> [(PlanetRole, &'static str, String); 4] {
    ROLES.map(|(role, label, meaning)| {
        let layout =
            war.handbook.as_ref().and_then(|it| it.roles.get((role as usize).checked_sub(1)?));
        (role, label, layout.map_or(meaning.into(), |layout| format!("{meaning}. {layout}")))
    })
}

/// [`MIXES`], in the same way.
pub fn mixes(war: &WarView) -> [(Mix, &'static str, String); 3] {
    MIXES.map(|(mix, label, meaning)| {
        let shares = war.handbook.as_ref().map(|it| &it.mixes[mix as usize]);
        (mix, label, shares.map_or(meaning.into(), |shares| format!("{meaning}. {shares}")))
    })
}

/// What stands on a moon, or has been ordered for it.
pub fn moon_label(chart: &Chart, moon: MoonState) -> String {
    let name = |kind| title(&chart.building_type(kind).name);
    match (moon.planned.filter(|&planned| Some(planned) != moon.holds.standing()), moon.holds) {
        (Some(planned), _) => format!("{} (ordered)", name(planned)),
        (None, MoonUse::Empty) => "Empty moon".into(),
        (None, MoonUse::Site { kind, percent_built }) => {
            format!("{}, {percent_built}% built", name(kind))
        }
        (None, MoonUse::Building { kind, .. }) => name(kind),
    }
}
