//! What all of Myriad's programs ask of the operating system. It knows nothing of the game.

pub mod command_line;
pub mod files;
pub mod machine;
mod signals;

pub use signals::stop_signal;
