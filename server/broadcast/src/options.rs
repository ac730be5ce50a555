//! How a broadcast is set up.

use std::path::PathBuf;

use myriad_feed::Projector;
use myriad_host::HostOptions;
use myriad_protocol::control::Name;
use myriad_store::replay::ReplayOptions;

#[derive(Clone, Debug)]
pub struct BroadcastOptions {
    pub name: Name,
    pub max_viewers: usize,
    /// The most snapshot bytes a second for each viewer.
    pub budget: u32,
    /// Where it records what it serves, for its viewers to rewind and to keep.
    pub replay_folder: Option<PathBuf>,
    pub replays: ReplayOptions,
    pub projector: Projector,
}

impl From<&HostOptions> for BroadcastOptions {
    fn from(host: &HostOptions) -> Self {
        Self {
            name: host.name.clone().unwrap_or_else(|| Name::lossy("Broadcast")),
            max_viewers: host.max_spectators.into(),
            budget: host.budget,
            replay_folder: host.replay_folder.clone().filter(|_| host.replays.quota_bytes > 0),
            replays: host.replays,
            projector: host.projector.clone(),
        }
    }
}
