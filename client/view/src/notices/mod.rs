//! What a client says unasked, apart from news: banners, hints, and why the game is slow.

pub mod banners;
pub mod diagnosis;
pub mod help;
pub mod hints;
