//! A whole server on its caller's thread, socket and clock, so that a run can repeat exactly.

use std::sync::Arc;
use std::thread;

use myriad_host::Host;
use myriad_host::admin::{Answer, Directive};
use myriad_protocol::control::{Invite, Refusal};
use myriad_store::disk::DataFolder;
use myriad_store::save::{SaveError, Saved, Saves};
use quinn::{AsyncUdpSocket, Endpoint};
use ring::hmac;
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::{OUTBOX_BATCHES, prepare};
use crate::runner::{Clock, INBOX_CAPACITY, InboxSender, NetworkLag, Runner};
use crate::saver::Saver;
use crate::tunnel::TunnelledSocket;
use crate::{ServerError, ServerOptions, quic};

/// A [`Server`](crate::Server) whose network runs on the current tokio runtime, which may be
/// paused, whose host moves only in [`Self::step`], and whose disk works only when it is told to.
/// Dropping it saves nothing, like a crash.
pub struct SteppedServer {
    runner: Runner,
    host: Host,
    saver: Option<Saver>,
    endpoint: Endpoint,
    invite: Invite,
    feed: Invite,
    _folder: Option<Arc<DataFolder>>,
}

impl SteppedServer {
    /// `entropy` stands in for the system's random source in all but the keys, so whoever knows it
    /// can foresee the match. `saves` stand in for those of the data folder.
    pub fn start(
        mut options: ServerOptions,
        socket: Arc<dyn AsyncUdpSocket>,
        saves: Option<Saves>,
        entropy: u64,
    ) -> Result<Self, ServerError> {
        let seed = std::array::from_fn(|index| entropy.to_le_bytes()[index % 8]);
        options.host.secret = hmac::Key::new(hmac::HMAC_SHA256, &seed);
        let (folder, credentials, own_saves) = prepare(&options)?;
        let invite = Invite::new(socket.local_addr()?, Some(credentials.token()));
        let (clock, saves) = (Clock(Instant::now()), saves.or(own_saves));
        let stepped = |saves, host: &mut Host| Ok(Saver::stepped(saves, host));
        let (host, saver) = super::open(options.host.clone(), entropy, clock, saves, stepped)?;

        let (arrivals, inbox) = mpsc::channel(INBOX_CAPACITY);
        let (outbox, batches) = mpsc::channel(OUTBOX_BATCHES);
        let (_, calls) = mpsc::channel(1);
        let network_lag = NetworkLag::default();
        let runner = Runner {
            inbox,
            calls,
            outbox,
            stop: Arc::default(),
            network_lag: network_lag.clone(),
            clock,
        };
        let inbox_sender =
            InboxSender { arrivals, host_thread: thread::current(), network_lag, clock };
        let mut config = credentials.endpoint_config();
        config.rng_seed(Some(seed));
        let socket = TunnelledSocket::new(socket)?;
        let (endpoint, serving) =
            quic::serve_on(socket, config, &credentials, &options, inbox_sender, batches)?;
        tokio::spawn(serving);
        let feed = invite.with_token(Some(credentials.feed_token()));
        Ok(Self { runner, host, saver, endpoint, invite, feed, _folder: folder })
    }

    /// Does what is due, which is at most one tick. The runtime must run between two steps. The end
    /// of a replay is waited for.
    pub fn step(&mut self) {
        self.runner.turn(&mut self.host, &mut self.saver);
        if self.host.simulation().is_none() {
            self.host.wait_for_recording();
        }
    }

    /// Writes the saves that are due, and the replay up to them.
    pub fn work_on_saves(&mut self) -> Vec<Result<Saved, SaveError>> {
        let outcomes = self.saver.as_mut().map(Saver::work_on_saves).unwrap_or_default();
        if !outcomes.is_empty() {
            self.host.wait_for_recording();
        }
        outcomes
    }

    /// Syncs the journal and writes the ban list, if that is due.
    pub fn work_on_journal(&mut self) {
        self.saver.iter_mut().for_each(Saver::work_on_journal);
    }

    /// Saves, and says goodbye to everybody as the runtime goes on.
    pub fn stop(self) -> Result<(), SaveError> {
        self.runner.finish(self.host, self.saver)
    }

    /// An answer that waits for the disk comes in a later step.
    pub fn administer(
        &mut self,
        directive: Directive,
    ) -> oneshot::Receiver<Result<Answer, Refusal>> {
        let (asker, answer) = oneshot::channel();
        self.runner.administer(&mut self.host, &mut self.saver, (directive, asker));
        answer
    }

    /// Whether all output waits for the disk, so that nobody has heard the latest.
    pub fn is_held(&self) -> bool {
        self.saver.as_ref().is_some_and(Saver::holds_everything)
    }

    pub fn host(&self) -> &Host {
        &self.host
    }

    pub fn invite(&self) -> &Invite {
        &self.invite
    }

    /// See [`Server::feed`](crate::Server::feed).
    pub fn feed(&self) -> &Invite {
        &self.feed
    }

    /// The QUIC connections that it holds, those being opened or closed included.
    pub fn connections(&self) -> usize {
        self.endpoint.open_connections()
    }
}
