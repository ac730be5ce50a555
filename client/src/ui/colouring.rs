//! Colours the teams by their side, for a player who asks for that or is in a crowd.
//!
//! Everything draws a team in its colour on the `ShownWar`'s chart, so only the chart is changed.

use std::sync::Arc;

use bevy::prelude::*;
use myriad_view::seats::recoloured;

use crate::link::MatchSource;
use crate::settings::{Colouring, Settings};
use crate::stage::Arrivals;
use crate::state::{FrameStep, ShownWar, WarChange};

pub(crate) fn plugin(app: &mut App) {
    let is_due = resource_changed::<Settings>.or_eager(WarChange::Reseated.happened());
    let recolour = recolour.run_if(resource_exists::<ShownWar>.and_eager(is_due));
    app.add_systems(Update, recolour.in_set(FrameStep::Act));
}

fn recolour(
    settings: Res<Settings>,
    source: MatchSource,
    mut war: ResMut<ShownWar>,
    mut arrivals: ResMut<Arrivals>,
    mut changes: MessageWriter<WarChange>,
) {
    let Some(replica) = source.replica_of(&war) else { return };
    let Some(original) = replica.chart() else { return };
    let wants_sides = settings.colouring == Colouring::Sides;
    let chart = war.team.and_then(|own| recoloured(original, own, wants_sides));
    let chart = chart.map_or_else(|| original.clone(), Arc::new);
    if chart.teams != war.chart.teams {
        war.chart = chart;
        arrivals.restate(replica);
        changes.write(WarChange::Recoloured);
    }
}

#[cfg(test)]
mod tests {
    use myriad_local::MatchFlags;
    use myriad_protocol::{Chart, TeamId};
    use myriad_view::seats::{ALLIED, HOSTILE, MINE};

    use myriad_view::seats::by_side;

    use super::*;

    /// In linear RGB, from Machado, Oliveira and Fernandes (2009), at severity 1.
    #[rustfmt::skip]
    const VISIONS: [(&str, [[f32; 3]; 3]); 4] = [
        ("full colour", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
        ("protanopia", [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]]),
        ("deuteranopia", [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]]),
        ("tritanopia", [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]]),
    ];

    /// The least distance in Oklab, times 100, between two of the colours in any of the visions.
    fn closest(colours: &[[u8; 3]]) -> f32 {
        let in_vision = |(name, matrix): (&str, [[f32; 3]; 3])| {
            let seen = colours.iter().map(|&[r, g, b]| {
                let linear = LinearRgba::from(Srgba::rgb_u8(r, g, b)).to_vec3();
                let [r, g, b] = matrix.map(|row| Vec3::from(row).dot(linear).clamp(0.0, 1.0));
                Oklaba::from(LinearRgba::rgb(r, g, b)).to_vec3() * 100.0
            });
            let seen: Vec<_> = seen.collect();
            let pairs = (0..seen.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            let least = pairs.map(|(a, b)| seen[a].distance(seen[b])).fold(f32::MAX, f32::min);
            println!("{} colours, {name}: {least:.1}", colours.len());
            least
        };
        VISIONS.map(in_vision).into_iter().fold(f32::MAX, f32::min)
    }

    fn chart(teams: u8) -> Chart {
        let game = MatchFlags { teams: Some(teams), seed: Some(1), ..default() };
        game.setup().unwrap().chart().unwrap()
    }

    fn colours(chart: &Chart) -> Vec<[u8; 3]> {
        chart.teams.iter().map(|team| team.colour).collect()
    }

    #[test]
    fn teams_are_told_apart_with_any_of_the_three_dichromacies() {
        let (red, green) = ([200, 90, 60], [120, 140, 50]);
        assert!(closest(&[red, green]) < 4.0, "the simulation must confuse these");

        let teams = colours(&chart(8));
        assert!(closest(&teams[..4]) > 14.0);
        assert!(closest(&teams) > 10.0);
        assert!(closest(&[MINE, ALLIED, HOSTILE]) > 20.0);
    }

    #[test]
    fn sides_are_coloured_from_where_the_player_sits() {
        let mut chart = chart(4);
        chart.teams[3].alliance = chart.teams[1].alliance;
        assert_eq!(colours(&by_side(&chart, TeamId(1))), [HOSTILE, MINE, HOSTILE, ALLIED]);
    }
}
