//! A match that is being recorded, and what a session shows of it.

use myriad_protocol::control::Phase;
use myriad_protocol::{Order, Rewound, Tick};
use myriad_server::ServerOptions;
use myriad_session::SessionCore;
use tempfile::TempDir;

use super::{GuestId, SteppedGame};

/// The folder is the one for replays.
pub(crate) fn recorded(mut options: ServerOptions) -> (TempDir, SteppedGame, [GuestId; 2]) {
    let folder = TempDir::new().unwrap();
    options.host.replay_folder = Some(folder.path().into());
    let (game, players) = SteppedGame::new(options).started_by(["Ada", "Bob"]);
    (folder, game, players)
}

pub(crate) fn end(game: &mut SteppedGame, loser: GuestId) {
    game.order(loser, game[loser].team().unwrap(), &Order::Surrender).result.unwrap();
    game.until("the end screen", |game| game.phase(loser) == Phase::Ended);
    game.run(0.5);
    game.host.wait_for_recording();
    game.run(0.5);
}

pub(crate) fn rewound(session: &SessionCore) -> Option<Rewound> {
    session.strategic()?.tables.get(session.chart()?)
}

pub(crate) fn ships(session: &SessionCore) -> Vec<String> {
    let mut ships = Vec::from_iter(session.replica().ships().map(|(_, it)| format!("{it:?}")));
    ships.sort();
    ships
}

pub(crate) fn tick(session: &SessionCore) -> Tick {
    session.replica().stamp().unwrap().tick
}

/// The files of a folder of replays, oldest first.
pub(crate) fn replays(folder: &TempDir) -> Vec<std::path::PathBuf> {
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files = Vec::from_iter(files.filter(|it| it.extension().is_some()));
    files.sort();
    files
}
