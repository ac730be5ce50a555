//! What the conductor of a test, its crews and its bots have in common.

use std::net::SocketAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use myriad_protocol::control::Invite;
use tokio::sync::watch;

use crate::Plan;
use crate::roster::OwnBots;
use crate::tally::Tally;

/// How long a server keeps a request for a seat that waits for consent.
pub(crate) const CONSENT_TIMEOUT: Duration = Duration::from_secs(60);
/// How long after the ramp the last bot may take to be in a war. It outlasts a wait for consent.
pub(crate) const SETTLE_TIMEOUT: Duration = Duration::from_secs(75);
/// How long after the measurement the server may take to give its last answers.
pub(crate) const LAST_WORD_TIMEOUT: Duration = Duration::from_secs(10);

/// What the bots are to do.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TestStage {
    Joining,
    Measuring {
        since: Instant,
    },
    /// Leave, having first waited for the server's last answers if there is time.
    Ending {
        wait_until: Option<Instant>,
    },
}

pub(crate) struct Shared {
    pub(crate) plan: Plan,
    pub(crate) invite: Invite,
    pub(crate) address: SocketAddr,
    pub(crate) stage: watch::Sender<TestStage>,
    pub(crate) started: Instant,
    tally: Mutex<Tally>,
    roster: Mutex<OwnBots>,
}

impl Shared {
    pub(crate) fn new(plan: Plan, invite: &Invite, address: SocketAddr) -> Self {
        Self {
            plan,
            invite: if invite.site().is_some() { invite.clone() } else { invite.via(address) },
            address,
            stage: watch::Sender::new(TestStage::Joining),
            started: Instant::now(),
            tally: Mutex::default(),
            roster: Mutex::default(),
        }
    }

    pub(crate) fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn roster(&self) -> MutexGuard<'_, OwnBots> {
        self.roster.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// When the bot with this number is due to join.
    pub(crate) fn join_time(&self, index: u32) -> Instant {
        self.started + self.plan.ramp() * index / self.plan.bots()
    }
}
