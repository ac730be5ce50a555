//! Drives the [`Host`] on a thread of its own, against the real clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, Thread};
use std::time::Instant;

use myriad_protocol::control::{ClientMessage, ServerTime};
use tokio::sync::mpsc;

use crate::host::{ConnectionId, Host, Input, Output};
use crate::remote::Call;
use crate::save::Saver;

/// A full inbox makes connections wait, and QUIC passes that on to their clients.
pub(crate) const INBOX_LETTERS: usize = 8192;

pub(crate) type Batch = Vec<(ConnectionId, Output)>;

/// The time since the server started.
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
            // Only what is there already: a flood must not hold up the tick.
            for _ in 0..self.inbox.len() {
                let Ok(Letter { connection, input, arrived }) = self.inbox.try_recv() else {
                    break;
                };
                host.receive(connection, input, arrived);
            }
            if let Ok(call) = self.calls.try_recv() {
                call(&mut host);
            }
            self.flush(&mut host);
            host.advance();
            self.flush(&mut host);
            saver.iter_mut().for_each(|saver| saver.attend(&mut host));
            // Anything that blocks may swallow an unpark, so look before sleeping.
            if self.inbox.is_empty() && self.calls.is_empty() {
                thread::park_timeout(host.next_timer().since(self.clock.now()));
            }
        }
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
        if !batch.is_empty() {
            self.outbox.blocking_send(batch).ok();
        }
    }
}
