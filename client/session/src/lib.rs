//! Joins a Myriad server, stays joined, and keeps a replica of its war. It knows no Bevy.
//!
//! A [`Session`] serves a frame loop and an async task alike:
//!
//! ```no_run
//! use myriad_protocol::control::Request;
//! use myriad_session::{Event, JoinOptions, Network, Profile};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let profile = Profile::open_default()?;
//! let options = JoinOptions::new("play.example:7447".parse()?, profile.identity(), "Ada".parse()?);
//! let mut session = Network::background()?.join(options.remembering(profile));
//! session.request(Request::Ready(true));
//!
//! // Once a frame. In a task, `session.next().await` gives the same events.
//! while let Some(event) = session.poll() {
//!     if let Event::Chat(chat) = event {
//!         println!("{}: {}", chat.name, chat.text);
//!     }
//! }
//! # Ok(())
//! # }
//! ```
//!
//! Everything that it decides is decided by [`SessionCore`], which has no sockets and no clock,
//! and builds for wasm. So does [`TunnelSession`], which adds QUIC to it.

mod core;
mod event;
mod options;
#[cfg(not(target_family = "wasm"))]
mod quic;
mod tunnel;

pub use event::{Event, Link, Traffic};
pub use myriad_relay::api::{ListedRoom, RoomKind};
pub use myriad_transport::{Identity, JoinError};
#[cfg(not(target_family = "wasm"))]
pub use myriad_transport::{Profile, ProfileError, Way, Ways};
pub use options::JoinOptions;
#[cfg(not(target_family = "wasm"))]
pub use quic::{Network, RoomList, Session};
pub use tunnel::{TunnelAction, TunnelSession};

pub use self::core::SessionCore;
