//! Drives the [`Host`] on a thread of its own, against the real clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, Thread};

use myriad_protocol::control::{ClientMessage, ServerTime};
use tokio::sync::mpsc::{self, error::TrySendError};
use tokio::time::Instant;

use crate::host::{ConnectionId, Host, Input, Output};
use crate::remote::Call;
use crate::saver::Saver;

/// A full inbox makes connections wait, and QUIC passes that on to their clients.
pub(crate) const INBOX_LETTERS: usize = 8192;

pub(crate) type Batch = Vec<(ConnectionId, Output)>;

/// The time since the server started. It is tokio's, so that it stands still on a paused runtime.
#[derive(Clone, Copy)]
pub(crate) struct Clock(pub(crate) Instant);

impl Clock {
    pub(crate) fn now(self) -> ServerTime {
        self.0.elapsed().into()
    }
}

pub(crate) struct Letter {
    connection: ConnectionId,
    input: Input,
    arrived: ServerTime,
}

/// The network's end of the host's inbox.
#[derive(Clone)]
pub(crate) struct Postbox {
    pub(crate) letters: mpsc::Sender<Letter>,
    pub(crate) host_thread: Thread,
    pub(crate) clock: Clock,
}

impl Postbox {
    pub(crate) async fn post(&self, connection: ConnectionId, input: Input) {
        // Nearly all traffic is of these kinds, and none of it matters before the next tick.
        let can_wait = matches!(
            input,
            Input::Datagram(_) | Input::MinRoundTrip(_) | Input::Message(ClientMessage::Report(_))
        );
        // An error means that the host has stopped, and this connection is about to be closed.
        self.letters.send(Letter { connection, input, arrived: self.clock.now() }).await.ok();
        if !can_wait {
            self.host_thread.unpark();
        }
    }
}

pub(crate) struct Runner {
    pub(crate) inbox: mpsc::Receiver<Letter>,
    pub(crate) calls: mpsc::Receiver<Call>,
    pub(crate) outbox: mpsc::Sender<Batch>,
    pub(crate) stop: Arc<AtomicBool>,
    pub(crate) clock: Clock,
}

impl Runner {
    pub(crate) fn run(mut self, mut host: Host, mut saver: Option<Saver>) {
        while !self.stop.load(Ordering::Relaxed) && !self.outbox.is_closed() {
            self.turn(&mut host, saver.as_mut());
            // Anything that blocks may swallow an unpark, so look before sleeping.
            if self.inbox.is_empty() && self.calls.is_empty() {
                thread::park_timeout(host.next_timer().since(self.clock.now()));
            }
        }
        self.finish(host, saver);
    }

    /// Does all that is due, without waiting.
    pub(crate) fn turn(&mut self, host: &mut Host, saver: Option<&mut Saver>) {
        // Only what is there already: a flood must not hold up the tick.
        for _ in 0..self.inbox.len() {
            let Ok(Letter { connection, input, arrived }) = self.inbox.try_recv() else {
                break;
            };
            host.receive(connection, input, arrived);
        }
        if let Ok(call) = self.calls.try_recv() {
            call(host);
        }
        self.flush(host);
        host.advance();
        self.flush(host);
        saver.into_iter().for_each(|saver| saver.attend(host, self.clock.now()));
    }

    /// Saves, and says goodbye to everybody.
    pub(crate) fn finish(self, mut host: Host, saver: Option<Saver>) {
        let writing = saver.map(|saver| saver.finish(&mut host));
        // Only those who have not just been told to come back.
        host.shut_down();
        self.flush(&mut host);
        // The network says its goodbyes while the last save is being written.
        drop(self);
        if let Some(writing) = writing {
            writing.join().ok();
        }
    }

    fn flush(&self, host: &mut Host) {
        let batch = host.take_output();
        if !batch.is_empty()
            && let Err(TrySendError::Full(batch)) = self.outbox.try_send(batch)
        {
            self.outbox.blocking_send(batch).ok();
        }
    }
}
