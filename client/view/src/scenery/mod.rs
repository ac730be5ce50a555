//! What there is to see of the war, as records for a GPU. The window and the page both draw these.
//!
//! Its work follows what changes, never the number of ships.

mod battle_spots;
pub mod buildings;
mod clock;
mod crowds;
mod effects;
mod fog;
pub mod galaxy;
pub mod models;
mod pool;
mod random;
pub mod records;
mod ships;
mod styles;
pub mod terrain;
mod territory;
mod timeline;
mod wildlife;

use glam::{FloatExt, Vec3};

pub use self::battle_spots::BattleSpots;
pub use self::clock::Clock;
pub use self::crowds::{Crowds, Zone};
pub use self::effects::Effects;
pub use self::fog::FogPatches;
pub use self::pool::Pool;
pub use self::random::Random;
pub use self::ships::{Fate, ShipSlot, Ships, gather};
pub use self::styles::{Look, Styles};
pub use self::wildlife::ShownCreatures;

/// Says what the camera can see, so that no work goes into the rest.
pub trait Lens {
    /// The points that one world unit spans at a ball, if that is within `margin` points of the view.
    fn scale_at(&self, centre: Vec3, radius: f32, margin: f32) -> Option<f32>;
}

/// The next step after a figure that changes in jumps.
pub fn approach(shown: f32, goal: f32, seconds: f32) -> f32 {
    let next = goal.lerp(shown, (-3.0 * seconds).exp());
    if (next - goal).abs() < 1e-3 { goal } else { next }
}
