//! Drives the [`Host`] on a thread of its own, against the real clock.

mod network_lag;
pub(crate) mod remote;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, Thread};
use std::time::Duration;

use myriad_host::{ConnectionId, Host, Input, Output};
use myriad_protocol::control::{ClientMessage, ServerTime};
use myriad_store::save::SaveError;
use tokio::sync::mpsc;
use tokio::sync::mpsc::error::TrySendError;
use tokio::time::Instant;

pub(crate) use self::network_lag::NetworkLag;
use self::remote::Call;
use crate::saver::Saver;

/// A full inbox makes connections wait, and QUIC passes that on to their clients.
pub(crate) const INBOX_CAPACITY: usize = 8192;

/// How long the host sleeps at most while its disk holds it up. The disk's answer wakes it sooner.
const DISK_POLL: Duration = Duration::from_millis(100);

pub(crate) type Batch = Vec<(ConnectionId, Output)>;

/// The time since the server started. It is tokio's, so that it stands still on a paused runtime.
#[derive(Clone, Copy)]
pub(crate) struct Clock(pub(crate) Instant);

impl Clock {
    pub(crate) fn now(self) -> ServerTime {
        self.0.elapsed().into()
    }
}

pub(crate) struct Arrival {
    pub(crate) connection: ConnectionId,
    pub(crate) input: Input,
    pub(crate) arrived: ServerTime,
}

/// The network's end of the host's inbox.
#[derive(Clone)]
pub(crate) struct InboxSender {
    pub(crate) arrivals: mpsc::Sender<Arrival>,
    pub(crate) host_thread: Thread,
    pub(crate) network_lag: NetworkLag,
    pub(crate) clock: Clock,
}

impl InboxSender {
    pub(crate) async fn post(&self, connection: ConnectionId, input: Input) {
        // Nearly all traffic is of these kinds, and none of it matters before the next tick.
        let can_wait = matches!(
            input,
            Input::Datagram(_) | Input::MinRoundTrip(_) | Input::Message(ClientMessage::Report(_))
        );
        // An error means that the host has stopped, and this connection is about to be closed.
        self.arrivals.send(Arrival { connection, input, arrived: self.clock.now() }).await.ok();
        if !can_wait {
            self.host_thread.unpark();
        }
    }
}

pub(crate) struct Runner {
    pub(crate) inbox: mpsc::Receiver<Arrival>,
    pub(crate) calls: mpsc::Receiver<Call>,
    pub(crate) outbox: mpsc::Sender<Batch>,
    pub(crate) stop: Arc<AtomicBool>,
    pub(crate) network_lag: NetworkLag,
    pub(crate) clock: Clock,
}

impl Runner {
    /// Gives what became of the last save.
    pub(crate) fn run(mut self, mut host: Host, mut saver: Option<Saver>) -> Result<(), SaveError> {
        while !self.stop.load(Ordering::Relaxed) && !self.outbox.is_closed() {
            self.turn(&mut host, &mut saver);
            // Anything that blocks may swallow an unpark, so look before sleeping.
            if self.inbox.is_empty() && self.calls.is_empty() {
                let is_held = saver.as_ref().is_some_and(Saver::holds_everything);
                let until_due = host.next_timer().since(self.clock.now());
                thread::park_timeout(if is_held { DISK_POLL } else { until_due });
            }
        }
        self.finish(host, saver)
    }

    /// Does all that is due, without waiting.
    pub(crate) fn turn(&mut self, host: &mut Host, saver: &mut Option<Saver>) {
        // Only what is there already: a flood must not hold up the tick.
        for _ in 0..self.inbox.len() {
            let Ok(Arrival { connection, input, arrived }) = self.inbox.try_recv() else {
                break;
            };
            host.receive(connection, input, arrived);
        }
        if let Some(call) = self.calls.try_recv().ok().filter(|(_, asker)| !asker.is_closed()) {
            self.administer(host, saver, call);
        }
        self.flush(host, saver);
        if !saver.as_ref().is_some_and(Saver::holds_everything) {
            host.set_network_lag(self.network_lag.get());
            host.advance();
            self.flush(host, saver);
        }
    }

    pub(crate) fn administer(
        &self,
        host: &mut Host,
        saver: &mut Option<Saver>,
        (directive, asker): Call,
    ) {
        match saver {
            Some(saver) => saver.administer(host, directive, asker, self.clock.now()),
            None => drop(asker.send(host.administer(directive))),
        }
    }

    /// Saves, and says goodbye to everybody.
    pub(crate) fn finish(self, mut host: Host, saver: Option<Saver>) -> Result<(), SaveError> {
        // The network says its goodbyes while the last save is being written.
        let say_last = move |batch| self.send(batch);
        let Some(saver) = saver else {
            host.shut_down();
            say_last(host.take_output());
            return Ok(());
        };
        saver.finish(&mut host, say_last).map(drop)
    }

    fn flush(&self, host: &mut Host, saver: &mut Option<Saver>) {
        self.send(match saver {
            Some(saver) => saver.attend(host, self.clock.now()),
            None => host.take_output(),
        });
    }

    fn send(&self, batch: Batch) {
        if !batch.is_empty()
            && let Err(TrySendError::Full(batch)) = self.outbox.try_send(batch)
        {
            self.outbox.blocking_send(batch).ok();
        }
    }
}
