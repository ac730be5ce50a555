//! A whole server on its caller's thread, socket and clock, so that a run can repeat exactly.

use std::sync::Arc;
use std::thread;

use myriad_protocol::control::{Invite, Refusal};
use quinn::{AsyncUdpSocket, Endpoint};
use ring::hmac;
use tokio::sync::mpsc;
use tokio::time::Instant;

use crate::directive::{Answer, Directive};
use crate::host::Host;
use crate::runner::{Clock, INBOX_LETTERS, Postbox, Runner};
use crate::save::{DataFolder, Saved};
use crate::saver::Saver;
use crate::server::{OUTBOX_BATCHES, open, prepare};
use crate::{ServerError, ServerOptions, quic};

/// A [`Server`](crate::Server) whose network runs on the current tokio runtime, which may be
/// paused, and whose host moves only in [`Self::step`]. Dropping it saves nothing, like a crash.
pub struct SteppedServer {
    runner: Runner,
    host: Host,
    saver: Option<Saver>,
    endpoint: Endpoint,
    invite: Invite,
    _folder: Option<DataFolder>,
}

impl SteppedServer {
    /// `entropy` stands in for the system's random source in all but the keys, so whoever knows it
    /// can foresee the match.
    pub fn start(
        mut options: ServerOptions,
        socket: Arc<dyn AsyncUdpSocket>,
        entropy: u64,
    ) -> Result<Self, ServerError> {
        let seed = std::array::from_fn(|index| entropy.to_le_bytes()[index % 8]);
        options.secret = hmac::Key::new(hmac::HMAC_SHA256, &seed);
        let (folder, credentials, saves) = prepare(&options)?;
        let invite = Invite::new(socket.local_addr()?, Some(credentials.token()));
        let clock = Clock(Instant::now());
        let (_, no_requests) = std::sync::mpsc::channel();
        let (host, saver) = open(options.clone(), entropy, clock, saves, no_requests)?;

        let (letters, inbox) = mpsc::channel(INBOX_LETTERS);
        let (outbox, batches) = mpsc::channel(OUTBOX_BATCHES);
        let (_, calls) = mpsc::channel(1);
        let runner = Runner { inbox, calls, outbox, stop: Arc::default(), clock };
        let postbox = Postbox { letters, host_thread: thread::current(), clock };
        let mut config = credentials.endpoint_config();
        config.rng_seed(Some(seed));
        let (endpoint, serving) =
            quic::serve_on(socket, config, &credentials, &options, postbox, batches)?;
        tokio::spawn(serving);
        Ok(Self { runner, host, saver, endpoint, invite, _folder: folder })
    }

    /// Does what is due, which is at most one tick. The runtime must run between two steps. A save
    /// that falls due is waited for, as is the replay up to it, and returned. So is a replay's end.
    pub fn step(&mut self) -> Option<Saved> {
        self.runner.turn(&mut self.host, self.saver.as_mut());
        if self.host.simulation().is_none() {
            self.host.wait_for_recording();
        }
        let saved = self.saver.as_mut()?.wait(&mut self.host)?;
        self.host.wait_for_recording();
        saved.ok()
    }

    /// Saves, and says goodbye to everybody as the runtime goes on.
    pub fn stop(self) {
        self.runner.finish(self.host, self.saver);
    }

    pub fn administer(&mut self, directive: Directive) -> Result<Answer, Refusal> {
        self.host.administer(directive)
    }

    pub fn host(&self) -> &Host {
        &self.host
    }

    pub fn invite(&self) -> &Invite {
        &self.invite
    }

    /// The QUIC connections that it holds, those being opened or closed included.
    pub fn connections(&self) -> usize {
        self.endpoint.open_connections()
    }
}
