//! The one door from a client to the server's code: a server in the client's own process, and its
//! saves. A client joins that server over loopback QUIC, as it does any other.

pub use myriad_host::{MatchFlags, Start};
pub use myriad_server::{HubOptions, HubRoom, HubState, Server, ServerError, ServerOptions};
pub use myriad_store::save::{SaveKind, SaveListing, Saves, Saving};
