//! Two ways to run a server with its clients: a [`SteppedGame`] steps them on one thread
//! against a fake clock, and [`live`] runs them over real QUIC on loopback.

pub(crate) mod live;
pub(crate) mod recorded;
mod stepped_game;
mod wire;

use std::io::Write;

use myriad_host::{MatchFlags, Start};
use myriad_protocol::control::Name;
use myriad_protocol::{Order, PlanetId, Share, Source};
use myriad_server::ServerOptions;
use myriad_session::{Identity, SessionCore};
use tempfile::NamedTempFile;

pub(crate) use myriad_test_kit::mock::MemoryDisk;
pub(crate) use myriad_test_kit::war::{BLUE, GREEN, RED, send};

pub(crate) use self::stepped_game::{GuestId, SteppedGame};

/// A lobby for a skirmish in which the AIs leave the players alone.
pub(crate) fn lobby_of(teams: u8) -> ServerOptions {
    let game = MatchFlags { teams: Some(teams), seed: Some(7), ..Default::default() };
    let mut options = ServerOptions::local(game);
    (options.host.ai, options.host.threads) = (Some("idle".into()), Some(1));
    options
}

/// The same skirmish, already running.
pub(crate) fn war_of(teams: u8) -> ServerOptions {
    let mut options = lobby_of(teams);
    options.host.start = Start::Auto;
    options
}

pub(crate) fn rules_file(toml: &str) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(toml.as_bytes()).unwrap();
    file
}

pub(crate) fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

/// The same name always has the same key.
pub(crate) fn identity(name: &str) -> Identity {
    let mut seed = [0; 32];
    seed.iter_mut().zip(name.bytes()).for_each(|(slot, byte)| *slot = byte);
    Identity::from_seed(seed)
}

pub(crate) fn home(session: &SessionCore) -> PlanetId {
    session.chart().unwrap().team(session.team().unwrap()).home
}

/// The nearest neutral planet with a lane to `from`.
pub(crate) fn neutral_beside(session: &SessionCore, from: PlanetId) -> Option<PlanetId> {
    let (chart, war) = (session.chart()?, session.strategic()?);
    let neutral = war.lanes[from.index()].iter().copied().filter(|&to| war.owner(to).is_none());
    neutral.min_by(|&a, &b| chart.distance(from, a).total_cmp(&chart.distance(from, b)))
}

/// Sends a quarter of the home's fighters next door.
pub(crate) fn sortie(session: &SessionCore) -> Order {
    let home = home(session);
    send(Source::Planet(home), Share::Quarter, session.strategic().unwrap().lanes[home.index()][0])
}
