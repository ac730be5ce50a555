//! Stores values so that they can still be read after their types have changed.
//!
//! The data is bincode, which is compact but positional. Before it goes a [`Schema`] with the names
//! of the fields and variants, and the reader matches those to the types of its own day. This
//! crate knows nothing of the game. `docs/save-encoding.md` lists the changes that a type may make.
//!
//! ```
//! #[derive(serde::Serialize)]
//! struct Then { hull: u8, paint: String }
//!
//! #[derive(serde::Deserialize)]
//! struct Now { #[serde(default)] shield: u32, hull: u32 }
//!
//! let bytes = myriad_schema::encode(&Then { hull: 9, paint: "red".into() });
//! let ship: Now = myriad_schema::decode(&bytes)?;
//! assert_eq!((ship.shield, ship.hull), (0, 9));
//! # Ok::<(), myriad_schema::Error>(())
//! ```

mod error;
mod input;
mod read;
mod shape;
mod text;
mod trace;
mod write;

pub use error::Error;
pub use read::{decode, decode_with};
pub use shape::Schema;
pub use write::{encode, encode_into};
