//! What a player chooses between, each with its label and its meaning.

use myriad_protocol::{
    Autopilot, BuildingTypeId, Chart, Mix, MoonState, MoonUse, PlanetRole, Timing,
};

use crate::WarView;
use crate::words::title;

pub const TIMINGS: [(Timing, &str, &str); 3] = [
    (Timing::Now, "Now", "Leave at once"),
    (Timing::Queued, "Queue", "Go there after the present targets (hold Shift)"),
    (Timing::Together, "Together", "Nearer sources wait, so that all arrive at once (hold Ctrl)"),
];

pub const ROLES: [(PlanetRole, &str, &str); 4] = [
    (PlanetRole::Auto, "Auto", "The autopilot chooses"),
    (PlanetRole::Forge, "Forge", "Factories: more ships"),
    (PlanetRole::Fortress, "Fortress", "Turrets: hard to take"),
    (PlanetRole::Lab, "Lab", "Labs: better ships and more income here"),
];

pub const MIXES: [(Mix, &str, &str); 3] = [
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

/// The types that workers can be told to build, each with its label.
pub fn buildings(war: &WarView) -> impl Iterator<Item = (BuildingTypeId, String)> {
    let bought = war.catalogue.as_ref().map(|catalogue| catalogue.starbase_type);
    let kinds = (0..=u8::MAX).map(BuildingTypeId).zip(&war.chart.building_types);
    kinds.filter(move |&(id, _)| Some(id) != bought).map(|(id, kind)| (id, title(&kind.name)))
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
