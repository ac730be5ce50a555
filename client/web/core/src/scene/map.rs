//! What is sent once for each map.

use glam::Vec3;
use myriad_view::WarView;
use myriad_view::scenery::models::mesh::{self, Model};
use myriad_view::scenery::models::{buildings, ships};
use myriad_view::scenery::{galaxy, terrain};

use super::update::{Batch, BatchKind, ModelRange, SceneMap};

pub(super) fn lay_out(war: &WarView, batches: &mut Vec<Batch>) -> SceneMap {
    let chart = &war.chart;
    let mut vertices = Vec::new();
    let mut build = |models: &[Model]| {
        let range = |mesh: mesh::Mesh| ModelRange {
            first: mesh.whole.start,
            coarse: mesh.coarse.len(),
            whole: mesh.whole.len(),
        };
        mesh::build(models, &mut vertices).into_iter().map(range).collect()
    };
    let (ship_models, building_models) = (build(&ships::MODELS), build(&buildings::MODELS));
    let (rocks, clouds) = terrain::lay_out(chart);
    batches.extend([
        Batch::of(BatchKind::Models, vertices),
        Batch::of(BatchKind::Globes, galaxy::globes(chart)),
        Batch::of(BatchKind::Wedges, galaxy::wedges(chart)),
        Batch::of(BatchKind::Rocks, rocks),
        Batch::of(BatchKind::Clouds, clouds),
    ]);
    SceneMap {
        flat: chart.flat,
        places: chart.planets.iter().map(|planet| planet.position.into()).collect(),
        home: war.team.map(|team| war.place(chart.team(team).home)).map(Vec3::into),
        ship_models,
        building_models,
    }
}
