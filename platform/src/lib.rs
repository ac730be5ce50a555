//! What all of Myriad's programs ask of the operating system. It knows nothing of the game.

pub mod command_line;
pub mod console;
pub mod files;
pub mod log;
pub mod machine;
mod signals;
mod token_bucket;

pub use signals::stop_signal;
pub use token_bucket::{Rate, TokenBucket};
