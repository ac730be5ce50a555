//! A real session, as a test follows it.

use std::time::{Duration, Instant};

use myriad_protocol::control::{Invite, Name};
use myriad_session::{Event, Identity, JoinOptions, Network, Session};

use crate::patience::PATIENCE;

/// For somebody new, who waits for the server however busy the machine is.
pub fn options(invite: &Invite, name: &str) -> JoinOptions {
    let options = JoinOptions::new(invite.clone(), Identity::throwaway(), Name::new(name).unwrap());
    JoinOptions { timeout: PATIENCE, ..options }
}

/// A session that has not connected yet, on a thread of its own.
pub fn connect(options: JoinOptions) -> Session {
    Network::background().unwrap().join(options)
}

/// Waits for the server to let it in.
pub async fn admitted(mut session: Session) -> Session {
    assert_eq!(session.next().await, Some(Event::Joined { again: false }));
    session
}

/// The first of a session's coming events that `pick` makes something of.
pub async fn until<T>(session: &mut Session, pick: impl Fn(Event) -> Option<T>) -> T {
    let picked = async {
        while let Some(event) = session.next().await {
            if let Some(value) = pick(event) {
                return value;
            }
        }
        panic!("the session has ended: {:?}", session.link())
    };
    tokio::time::timeout(PATIENCE, picked).await.expect("the event comes")
}

pub async fn until_event(session: &mut Session, is_wanted: impl Fn(Event) -> bool) {
    until(session, |event| is_wanted(event).then_some(())).await;
}

/// Polls a session as a frame loop does, until `done`.
#[track_caller]
pub fn poll_until(session: &mut Session, done: impl Fn(&Session) -> bool) {
    let start = Instant::now();
    loop {
        while session.poll().is_some() {}
        if done(session) {
            return;
        }
        assert!(start.elapsed() < PATIENCE, "{:?} in {:?}", session.link(), session.phase());
        std::thread::sleep(Duration::from_millis(5));
    }
}
