//! Everything that is drawn.
//!
//! To add a layer, write its record and its [`Layer`] in a file here, put its shader beside it, and
//! give it a line in [`in_order`]. Any system can then fill it with `scene.edit::<Record>()`.
//! `lanes.rs` is the simplest example, and `buildings.rs` one with meshes.

pub(crate) mod beams;
pub(crate) mod buildings;
pub(crate) mod bursts;
pub(crate) mod clouds;
pub(crate) mod creatures;
pub(crate) mod fog;
pub(crate) mod globes;
pub(crate) mod lanes;
pub(crate) mod rocks;
mod ships;
pub(crate) mod sky;
pub(crate) mod territory;
pub(crate) mod vortices;

use super::layer::Layer;

/// Solid things come before the light that they may hide.
pub(super) fn in_order() -> Vec<Layer> {
    vec![
        sky::nebula(),
        sky::stars(),
        territory::layer(),
        clouds::layer(),
        globes::halos(),
        globes::layer(),
        rocks::layer(),
        buildings::layer(),
        fog::layer(),
        ships::hulls(),
        globes::rings(),
        lanes::layer(),
        ships::wakes(),
        creatures::layer(),
        ships::dots(),
        ships::streaks(),
        vortices::layer(),
        beams::layer(),
        bursts::fireballs(),
        bursts::shocks(),
        bursts::sparks(),
    ]
}
