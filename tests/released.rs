//! A match of each preset that release 0.1.0 saved is resumed, played on, saved and resumed again.
//!
//! That release's server wrote the fixtures. Never remake them.

use std::fs;
use std::path::Path;
use std::time::Duration;

use myriad_host::{MatchFlags, Start};
use myriad_server::{Server, ServerOptions};
use tokio::time::sleep;

const SEED: u64 = 14;

/// Runs a server until its match is some seconds past `saved_at`, and returns the tick reached.
async fn play_on(data: &Path, preset: &str, saved_at: u32) -> u32 {
    let mut options = ServerOptions::local(MatchFlags::default());
    options.host.data_dir = Some(data.into());
    (options.host.start, options.host.speed, options.host.threads) = (Start::Auto, 4.0, Some(1));
    let server = Server::start(options).unwrap();
    for _ in 0..1200 {
        let now = server.remote().vitals().await.unwrap();
        assert_eq!((now.preset.as_str(), now.seed), (preset, SEED), "{now}");
        assert!(now.tick >= saved_at && now.ships > 0, "{now}");
        if now.tick >= saved_at + 120 {
            return now.tick;
        }
        sleep(Duration::from_millis(50)).await;
    }
    panic!("the {preset} match stands still");
}

async fn opens(preset: &str, saved_at: u32) {
    let data = tempfile::tempdir().unwrap();
    let fixture = format!("{}/fixtures/format-1-{preset}.save", env!("CARGO_MANIFEST_DIR"));
    fs::create_dir(data.path().join("saves")).unwrap();
    fs::copy(fixture, data.path().join("saves/000001.save")).unwrap();

    let stopped_at = play_on(data.path(), preset, saved_at).await;
    play_on(data.path(), preset, stopped_at).await;
}

#[tokio::test]
async fn a_classic_save_of_format_1_plays_on() {
    opens("classic", 990).await;
}

#[tokio::test]
async fn a_skirmish_save_of_format_1_plays_on() {
    opens("skirmish", 2449).await;
}

#[tokio::test]
async fn an_epic_save_of_format_1_plays_on() {
    opens("epic", 944).await;
}

#[tokio::test]
async fn a_frontier_save_of_format_1_plays_on() {
    opens("frontier", 2201).await;
}

#[tokio::test]
async fn an_onslaught_save_of_format_1_plays_on() {
    opens("onslaught", 1885).await;
}
