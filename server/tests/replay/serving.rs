//! A real server records its matches.

use std::path::{Path, PathBuf};

use myriad_host::MatchFlags;
use myriad_protocol::Tick;
use myriad_replay::Replay;
use myriad_server::{Server, ServerOptions};
use myriad_test_kit::client;
use myriad_test_kit::server::replays_in;
use tempfile::tempdir;

/// Starts a server, joins it as Ada, stops it once the match is at `tick`, and lists its replays.
async fn play_until(tick: Tick, data: &Path, quota_bytes: u64) -> Vec<PathBuf> {
    let mut options = ServerOptions::play(MatchFlags::default());
    (options.host.data_dir, options.host.threads, options.host.speed) =
        (Some(data.into()), Some(1), 4.0);
    options.host.replays.quota_bytes = quota_bytes;
    let server = Server::start(options).unwrap();
    let mut session = client::connect(client::options(server.local_invite(), "Ada"));
    while session.replica().stamp().is_none_or(|stamp| stamp.tick < tick) {
        session.next().await.unwrap();
    }
    drop(server);
    replays_in(data)
}

#[tokio::test]
async fn a_server_records_its_match_into_one_replay_across_a_restart() {
    let (data, mut end) = (tempdir().unwrap(), Tick(0));
    for _ in 0..2 {
        let goal = Tick(end.0 + 60);
        let replays = play_until(goal, data.path(), 10_000_000).await;
        assert_eq!(replays.len(), 1);
        let mut replay = Replay::open(&replays[0]).unwrap();
        let summary = replay.summary();
        assert!(summary.end >= goal && summary.gaps.is_empty(), "{summary:?}");
        assert_eq!(&*summary.players[0].name, "Ada");
        end = summary.end;
        assert!(myriad_store::replay::verify(&mut replay, 1).unwrap().state_hash.is_some());
    }
}

#[tokio::test]
async fn a_quota_of_zero_records_nothing() {
    assert!(play_until(Tick(3), tempdir().unwrap().path(), 0).await.is_empty());
}
