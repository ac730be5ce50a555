//! The built-in modules. They are private, so the core can reach them only as it does any other.

mod fog;
mod lesson;
mod onslaught;
mod terrain;
mod tile_loader;
mod wildlife;
mod wormholes;

pub use fog::FogFilter;
pub use wildlife::Books;

use crate::module::Listing;

/// Their figures are in the presets. Where two use the same data in one stage, the one listed first
/// runs first.
pub(crate) const BUILT_IN: &[Listing] = &[
    Listing::of::<terrain::TerrainRules>("terrain", ""),
    Listing::of::<wormholes::WormholeRules>("wormholes", ""),
    Listing::of::<wildlife::WildlifeRules>("wildlife", ""),
    Listing::of::<onslaught::OnslaughtRules>("onslaught", ""),
    Listing::of::<lesson::LessonRules>("lesson", ""),
    Listing::of::<fog::FogRules>("fog", ""),
];
