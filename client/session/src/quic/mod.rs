//! The QUIC shell around [`SessionCore`](crate::SessionCore).

mod connection;
mod network;
mod profile_sync;
mod replay_file;
mod room_list;
mod session;

pub use network::Network;
pub use room_list::RoomList;
pub use session::Session;
