//! The annotations through which a hub and the servers of an Agones Fleet talk.

/// The sidecar puts this before the key of every annotation that a server sets.
pub const SDK_PREFIX: &str = "agones.dev/sdk-";
/// Set by a server: its link for browsers.
pub const LINK: &str = "link";
/// Set by whoever allocates a server: how its lobby is to start out.
pub const PRESET: &str = "myriad/preset";
pub const TEAMS: &str = "myriad/teams";
