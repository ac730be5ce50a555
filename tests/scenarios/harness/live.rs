//! Real sessions on real QUIC, polled as a frame loop polls them.

use std::time::{Duration, Instant};

use myriad_protocol::control::Invite;
use myriad_session::{Event, JoinError, JoinOptions, Link, Network, Session};
use myriad_test_kit::client;
use myriad_test_kit::patience::PATIENCE;

use super::identity;

/// A session with everything that it has been told.
pub(crate) struct Client {
    pub(crate) session: Session,
    pub(crate) events: Vec<Event>,
}

pub(crate) fn options(invite: &Invite, who: &str) -> JoinOptions {
    JoinOptions { identity: identity(who), ..client::options(invite, who) }
}

/// A network on which no name is ever looked up outside this process.
pub(crate) fn network() -> Network {
    Network::background().unwrap().with_resolver(|host, port| match host {
        "loopback.test" => Ok(vec![(std::net::Ipv4Addr::LOCALHOST, port).into()]),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    })
}

/// Joins, and waits for the server's answer.
pub(crate) fn join(options: JoinOptions) -> Result<Client, JoinError> {
    let mut client = Client { session: network().join(options), events: Vec::new() };
    until("an answer", [&mut client], |[client]| *client.session.link() != Link::Connecting);
    match client.session.link() {
        Link::Closed(why) => Err(why.clone()),
        _ => Ok(client),
    }
}

/// Polls `clients` until `done`.
pub(crate) fn until<const N: usize>(
    what: &str,
    mut clients: [&mut Client; N],
    mut done: impl FnMut(&mut [&mut Client; N]) -> bool,
) {
    let start = Instant::now();
    loop {
        for Client { session, events } in &mut clients {
            events.extend(std::iter::from_fn(|| session.poll()));
        }
        if done(&mut clients) {
            return;
        }
        let states = clients.iter().map(|client| (client.session.link(), client.session.phase()));
        assert!(
            start.elapsed() < PATIENCE,
            "gave up waiting for {what}: {:?}",
            Vec::from_iter(states)
        );
        std::thread::sleep(Duration::from_millis(5));
    }
}
