//! Write a mod for Myriad in Rust. `docs/mods.md` is the manual.
//!
//! A mod is a type that implements [`Mod`], handed to [`export!`] with its `mod.toml`. The server
//! reads and writes the types of this crate too, so both ends have one definition of the JSON.

mod effects;
#[doc(hidden)]
pub mod entry;
mod war;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::effects::{Command, Effects, Ending, Mark};
pub use self::war::{Capture, Fleet, Force, Planet, PlanetId, Team, TeamId, War};

/// A mod's state, which is all that it remembers from one run to the next. It is saved and hashed.
pub trait Mod: Default + Serialize + DeserializeOwned {
    /// Its table of the rules: `[rules]` in `mod.toml`, as the host has changed it.
    type Rules: DeserializeOwned;

    fn run(&mut self, rules: &Self::Rules, war: &War, effects: &mut Effects);
}

/// What the server hands to a run.
#[derive(Serialize, Deserialize)]
pub struct Input<Rules, State> {
    pub rules: Rules,
    /// `None` in the first run.
    pub state: Option<State>,
    pub war: War,
}

/// What a run hands back.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Output<State> {
    pub state: Option<State>,
    #[serde(default)]
    pub effects: Effects,
}

/// Makes a `cdylib` the mod `$state`, with the manifest at `$manifest`, relative to the calling file.
#[macro_export]
macro_rules! export {
    ($state:ty, $manifest:literal) => {
        #[cfg(target_family = "wasm")]
        #[allow(unsafe_code, dead_code, reason = "only the server uses these exports")]
        const _: () = {
            #[unsafe(link_section = "myriad")]
            static MANIFEST: [u8; include_bytes!($manifest).len()] = *include_bytes!($manifest);

            #[unsafe(no_mangle)]
            extern "C" fn myriad_input(length: usize) -> *mut u8 {
                $crate::entry::input(length)
            }

            #[unsafe(no_mangle)]
            extern "C" fn myriad_run() -> u64 {
                $crate::entry::run::<$state>()
            }

            #[unsafe(no_mangle)]
            extern "C" fn myriad_panic() -> u64 {
                $crate::entry::panic_message()
            }
        };
    };
}
