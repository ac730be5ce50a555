//! What a spectator is shown, and what is said of it.

mod caption;
pub mod director;

pub use self::caption::Caption;
