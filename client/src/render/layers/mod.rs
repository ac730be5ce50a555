//! Everything that is drawn.
//!
//! To add a layer, write its record in `myriad_view::scenery::records`, name it in `records.rs`, put
//! its shader here, and give it a line in [`in_order`]. Any system can then fill it with
//! `scene.edit::<Record>()`. The lanes are the simplest example, and the buildings have meshes.

mod records;
pub(crate) mod sky;

use myriad_view::scenery::models::buildings::MODELS;

use self::sky::Star;
use super::layer::{Form, Layer, QUAD, Surface};
use super::ships::Specks;

pub(crate) use self::records::*;

const SKY: &str = include_str!("sky.wgsl");
const GLOBES: &str = concat!(include_str!("grounds.wgsl"), include_str!("globes.wgsl"));
const BUILDINGS: &str = include_str!("buildings.wgsl");
const SPECKS: &str = include_str!("specks.wgsl");
const BURSTS: &str = include_str!("bursts.wgsl");
const FOG_VERTICES: u32 = QUAD * FogPatch::FACETS.pow(2) as u32;
/// The triangles of one shower.
const SPARKS: u32 = 8;

/// Solid things come before the light that they may hide.
pub(super) fn in_order() -> Vec<Layer> {
    use Surface::*;
    let layer = |name, shader, form, surface| Layer { name, shader, form, surface };
    vec![
        layer("nebula", SKY, Form::Grid, Sky),
        layer("stars", SKY, Form::triangles::<Star>(QUAD), Wash),
        layer("territory", include_str!("territory.wgsl"), Form::triangles::<Wedge>(3), Wash),
        layer("clouds", include_str!("clouds.wgsl"), Form::triangles::<Cloud>(QUAD), Wash),
        layer("halos", GLOBES, Form::triangles::<Globe>(QUAD), Wash),
        layer("globes", GLOBES, Form::triangles::<Globe>(QUAD), Cutout),
        layer("rocks", include_str!("rocks.wgsl"), Form::triangles::<Rock>(QUAD), Cutout),
        layer("buildings", BUILDINGS, Form::models::<Building>(&MODELS), Solid),
        layer("fog", include_str!("fog.wgsl"), Form::triangles::<FogPatch>(FOG_VERTICES), Light),
        layer("hulls", include_str!("hulls.wgsl"), Form::Hulls, Solid),
        layer("rings", GLOBES, Form::triangles::<Globe>(QUAD), Light),
        layer("lanes", include_str!("lanes.wgsl"), Form::triangles::<Lane>(QUAD), Light),
        layer("wakes", SPECKS, Form::Specks(Specks::Wakes), Light),
        layer("creatures", include_str!("creatures.wgsl"), Form::triangles::<Figure>(QUAD), Light),
        layer("dots", SPECKS, Form::Specks(Specks::Dots), Light),
        layer("streaks", SPECKS, Form::Specks(Specks::Streaks), Light),
        layer("vortices", include_str!("vortices.wgsl"), Form::triangles::<Vortex>(QUAD), Light),
        layer("beams", include_str!("beams.wgsl"), Form::triangles::<Beam>(QUAD), Light),
        layer("fireballs", BURSTS, Form::triangles::<Fireball>(QUAD), Light),
        layer("shocks", BURSTS, Form::triangles::<Shock>(QUAD), Light),
        layer("sparks", BURSTS, Form::triangles::<Sparks>(SPARKS * 3), Light),
    ]
}
