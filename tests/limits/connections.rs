//! The limits on connections, and on what one may send or leave unread.

use std::time::{Duration, Instant};

use myriad_host::Start;
use myriad_protocol::control::{ClientMessage, Micros, Ping, Pong, Request, ServerMessage};
use myriad_protocol::frame::{self, Kind};
use myriad_protocol::pages::PageKey;
use myriad_protocol::{Autopilot, Order, PlanetId, ReplicaReport, TeamId};
use myriad_server::{Server, ServerOptions};
use myriad_session::{Event, Network, Session};
use myriad_test_kit::client;
use myriad_test_kit::mock::{Nuisance, Target};
use tempfile::TempDir;
use tokio::time::sleep;

/// A server in this process.
pub(crate) struct LocalServer {
    pub(crate) target: Target,
    server: Server,
    _data: TempDir,
}

impl LocalServer {
    pub(crate) fn start(adjust: impl FnOnce(&mut ServerOptions)) -> Self {
        let data = tempfile::tempdir().unwrap();
        let mut options = ServerOptions::local(Default::default());
        (options.host.data_dir, options.host.threads) = (Some(data.path().into()), Some(1));
        adjust(&mut options);
        let server = Server::start(options).unwrap();
        Self { target: Target::new(server.invite().clone(), data.path()), server, _data: data }
    }

    /// Gives the code and the sentence of a refusal.
    async fn join(&self) -> Result<Session, String> {
        let options = client::options(self.server.invite(), "Ada");
        let mut session = Network::on(tokio::runtime::Handle::current()).join(options);
        match session.next().await {
            Some(Event::Closed(why)) => Err(format!("{}: {why}", why.code())),
            _ => Ok(session),
        }
    }

    async fn join_once_there_is_room(&self) -> Session {
        for _ in 0..600 {
            match self.join().await {
                Ok(session) => return session,
                Err(_) => sleep(Duration::from_millis(200)).await,
            }
        }
        panic!("there never was room");
    }
}

fn small_war(options: &mut ServerOptions) {
    (options.host.start, options.host.game.teams, options.host.game.ships) =
        (Start::Auto, Some(2), Some(1000));
}

#[tokio::test]
async fn one_connection_too_many_is_told_so_and_gets_in_when_another_leaves() {
    let limits: [fn(&mut ServerOptions); 2] =
        [|it| it.max_connections = Some(2), |it| it.max_per_address = Some(2)];
    for limit in limits {
        let local = LocalServer::start(limit);
        let (first, _second) = (local.join().await.unwrap(), local.join().await.unwrap());
        let why = local.join().await.err().unwrap();
        assert!(why.starts_with("busy: ") && why.contains("--max-per-address"), "{why}");

        first.leave().await;
        local.join_once_there_is_room().await;
    }
}

#[tokio::test]
async fn a_handshake_that_never_says_hello_loses_its_place() {
    let local = LocalServer::start(|options| options.max_connections = Some(1));
    let silent = local.target.connect().await.unwrap();
    assert!(local.join().await.is_err());

    // Without traffic, the connection would time out before the handshake does.
    let chatter = async {
        while silent.quic.send_datagram(vec![0].into()).is_ok() {
            sleep(Duration::from_millis(500)).await;
        }
    };
    tokio::join!(chatter, local.join_once_there_is_room());
}

#[tokio::test]
async fn many_messages_or_long_ones_are_read_slowly() {
    let local = LocalServer::start(|_| {});
    // Each is twice the burst, so its second half takes a second.
    for (count, bytes) in [(512, 0), (4, 32 << 10)] {
        let started = Instant::now();
        let (mut client, _) = local.target.join().await.unwrap();
        let mut unknown = Vec::new();
        (0..count).for_each(|_| frame::write(&mut unknown, Kind(999), &vec![0; bytes]));
        client.write(&unknown).await;
        client.say(&ClientMessage::Ping(Ping { stamp: 7, round_trip: Micros(0) })).await;
        while !matches!(client.hear().await.unwrap(), ServerMessage::Pong(Pong { stamp: 7, .. })) {}
        assert!(started.elapsed() >= Duration::from_secs(1), "{:?}", started.elapsed());
    }
}

#[tokio::test]
async fn a_client_that_never_reads_is_dropped() {
    let local = LocalServer::start(|options| {
        small_war(options);
        (options.host.game.ships, options.host.budget) = (Some(8000), 12_000_000);
    });
    let (mut client, lobby) = local.target.join().await.unwrap();
    let damaged = (0..24).map(|zone| (PlanetId(zone), PageKey::FIRST)).collect();
    let report =
        ClientMessage::Report(ReplicaReport { epoch: lobby.epoch, applied: u64::MAX, damaged });
    while client.say(&report).await {
        sleep(Duration::from_millis(20)).await;
    }
    assert!(client.quic.closed().await.to_string().contains("too far behind"));
}

#[tokio::test]
async fn a_player_plays_on_beside_every_nuisance_at_once() {
    let local = LocalServer::start(|options| {
        small_war(options);
        options.max_per_address = Some(32);
    });
    let mut player = local.join().await.unwrap();
    player.request(Request::Sit(Some(TeamId(1))));
    player.sync();
    while player.next().await.unwrap() != Event::Synced {}

    let mut nuisances = tokio::task::JoinSet::new();
    for nuisance in Nuisance::ALL {
        let target = local.target.clone();
        nuisances.spawn(async move { nuisance.commit(&target, Duration::from_secs(3)).await });
    }
    let (mut joins, mut answered) = (0, 0);
    player.order(&Order::Autopilot(Autopilot::FULL)).unwrap();
    while !nuisances.is_empty() || answered == 0 {
        tokio::select! {
            Some(done) = nuisances.join_next() => joins += done.unwrap(),
            event = player.next() => match event.unwrap() {
                Event::Reply(reply) => answered += u32::from(reply.result.is_ok()),
                Event::Status => drop(player.order(&Order::Autopilot(Autopilot::FULL))),
                Event::Dropped(why) | Event::Closed(why) => panic!("{why}"),
                _ => {}
            },
        }
    }
    assert!(joins > 0);
    assert_eq!(player.replica().stats().checksum_mismatches, 0);
}
