//! Puts the planets, with their moons, buildings, lanes and territory, in the scene.

use bevy::prelude::*;
use myriad_view::scenery::{buildings, galaxy};

use super::effects::Effects;
use super::ships::ShipStyles;
use crate::render::Scene;
use crate::render::scene::Planet;
use crate::state::{ShownWar, Viewport};

#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct KnownOwners(galaxy::KnownOwners);

#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct MoonBuildings(buildings::MoonBuildings);

pub(super) fn lay_out(war: Res<ShownWar>, mut scene: ResMut<Scene>) {
    let chart = &war.chart;
    scene.show(galaxy::planets(chart));
    scene.show(galaxy::globes(chart));
    scene.show(galaxy::wedges(chart));
    let distances = chart.planets.iter().map(|planet| planet.position.xz().length());
    scene.view.map_radius = distances.fold(1.0, f32::max);
    scene.view.most_inflated_radius = galaxy::most_inflated_radius(chart);
    scene.view.flat_map = chart.flat.into();
}

pub(super) fn paint_owners(war: Res<ShownWar>, styles: Res<ShipStyles>, mut scene: ResMut<Scene>) {
    galaxy::paint_owners(&war, &styles, scene.edit::<Planet>());
    scene.show(galaxy::lanes(&war));
}

pub(super) fn show_captures(
    war: Res<ShownWar>,
    styles: Res<ShipStyles>,
    time: Res<Time<Real>>,
    mut owners: ResMut<KnownOwners>,
    mut effects: ResMut<Effects>,
    mut scene: ResMut<Scene>,
) {
    owners.show_captures(&war, &styles, time.delta_secs(), &mut effects, scene.edit::<Planet>());
}

pub(super) fn raise_buildings(
    war: Res<ShownWar>,
    styles: Res<ShipStyles>,
    (viewport, time): (Res<Viewport>, Res<Time<Real>>),
    mut known: ResMut<MoonBuildings>,
    mut effects: ResMut<Effects>,
    mut scene: ResMut<Scene>,
) {
    scene.show(known.raise(&war, &styles, &*viewport, time.delta_secs(), &mut effects));
}

#[cfg(test)]
mod tests {
    use myriad_local::MatchFlags;

    use super::*;

    #[test]
    fn each_built_in_building_has_a_design_of_its_own() {
        let chart = MatchFlags::default().setup().unwrap().chart().unwrap();
        let mut designs: Vec<_> = chart
            .building_types
            .iter()
            .map(|kind| buildings::design(&chart, kind) as u32)
            .collect();
        designs.sort_unstable();

        assert_eq!(designs, [0, 1, 2, 3, 4, 5, 6]);
    }
}
