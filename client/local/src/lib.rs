//! The one door from a client to the server's code: a server in the client's own process, its saves,
//! and a lockstep match. A client joins that server over loopback QUIC, as it does any other.

pub use myriad_host::{MatchFlags, PlayOn, Start};
pub use myriad_lockstep::{Entrant, LocalMatch, LockstepError, Program};
pub use myriad_server::{
    HubOptions, HubRoom, HubState, Server, ServerError, ServerOptions, parse_listen,
};
pub use myriad_store::save::{SaveKind, SaveListing, Saves, Saving};
