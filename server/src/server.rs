//! A running server, in this process: the host's thread and the network's.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use myriad_protocol::control::Invite;
use tokio::sync::{mpsc, watch};
use tokio::time::Instant;

use crate::host::Host;
use crate::quic::{Credentials, Listener};
use crate::remote::{Call, WAITING_CALLS};
use crate::runner::{Clock, INBOX_LETTERS, Postbox, Runner};
use crate::save::{DataFolder, Saves, Saving};
use crate::saver::{SaveRequests, SaveTrigger, Saver};
use crate::secrets::random;
use crate::{Remote, ServerError, ServerOptions, port};

/// The host waits for the network once it is this many batches of output ahead.
pub(crate) const OUTBOX_BATCHES: usize = 256;

/// A server on threads of its own. Dropping it saves, says goodbye to everybody and stops it.
pub struct Server {
    invite: Invite,
    local_invite: Invite,
    address: SocketAddr,
    stop: Arc<AtomicBool>,
    calls: mpsc::Sender<Call>,
    save_trigger: SaveTrigger,
    /// Closes when the host's thread ends.
    alive: watch::Receiver<()>,
    /// The host's first, since the network's ends only after it.
    threads: Vec<JoinHandle<()>>,
    /// Locked until those threads have ended.
    _folder: Option<DataFolder>,
}

impl Server {
    /// Returns once the server listens and, if it starts by itself, its war is built.
    pub fn start(options: ServerOptions) -> Result<Self, ServerError> {
        let (folder, credentials, saves) = prepare(&options)?;
        let listener = match options.data_dir.as_deref().filter(|_| saves.is_some()) {
            Some(folder) => port::bind_as_before(folder, &options)?,
            None => Listener::bind(&options)?,
        };
        let (token, clock) = (Some(credentials.token()), Clock(Instant::now()));
        let (alive, still_alive) = watch::channel(());
        let (caller, calls) = mpsc::channel(WAITING_CALLS);
        let invite = Invite::new(listener.public_address(), token);
        let stop = Arc::<AtomicBool>::default();

        let (letters, inbox) = mpsc::channel(INBOX_LETTERS);
        let (outbox, batches) = mpsc::channel(OUTBOX_BATCHES);
        let runner = Runner { inbox, calls, outbox, stop: stop.clone(), clock };
        let (started, has_started) = std::sync::mpsc::channel();
        let (save_requests, requests) = std::sync::mpsc::channel();
        let host_options = options.clone();
        // A simulation cannot move between threads, so it is built where it runs.
        let host = thread::Builder::new().name("myriad-host".into()).spawn(move || {
            let _alive = alive;
            match open(host_options, u64::from_le_bytes(random()), clock, saves, requests) {
                Ok((host, saver)) if started.send(Ok(())).is_ok() => runner.run(host, saver),
                result => drop(started.send(result.map(drop))),
            }
        })?;
        let postbox = Postbox { letters, host_thread: host.thread().clone(), clock };
        let mut server = Self {
            invite: options.public_address.as_ref().map_or(invite.clone(), |at| at.apply(&invite)),
            local_invite: Invite::new(listener.local_address(), token),
            address: listener.address(),
            stop,
            calls: caller,
            save_trigger: SaveTrigger::new(save_requests, host.thread().clone()),
            alive: still_alive,
            threads: vec![host],
            _folder: folder,
        };
        has_started.recv().map_err(|_| ServerError::Crashed)??;
        server.threads.push(listener.serve(&credentials, &options, postbox, batches)?);
        Ok(server)
    }

    /// The invite to hand out. On a wildcard address it names this computer's LAN address.
    pub fn invite(&self) -> &Invite {
        &self.invite
    }

    /// The invite for a client on this computer.
    pub fn local_invite(&self) -> &Invite {
        &self.local_invite
    }

    /// Where it listens, which may be a wildcard address.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// A way to ask the server how it stands, from any thread.
    pub fn remote(&self) -> Remote {
        Remote::new(self.calls.clone(), self.threads[0].thread().clone())
    }

    /// A way to ask for a save now.
    pub(crate) fn save_trigger(&self) -> SaveTrigger {
        self.save_trigger.clone()
    }

    /// Resolves only if the server stops by itself.
    pub async fn failure(&self) -> ServerError {
        self.alive.clone().changed().await.ok();
        ServerError::Crashed
    }
}

/// Takes the data folder, if there is one, and what is kept in it.
pub(crate) fn prepare(
    options: &ServerOptions,
) -> Result<(Option<DataFolder>, Credentials, Option<Saves>), ServerError> {
    // Mistakes in the input come first, and cost no port and no files.
    Host::check(options)?;
    let folder = options.data_dir.as_deref().map(DataFolder::open).transpose()?;
    let credentials = Credentials::load(options.data_dir.as_deref())?;
    let saves_in = options.data_dir.as_deref().filter(|_| options.saving != Saving::Off);
    Ok((folder, credentials, saves_in.map(Saves::prepare).transpose()?))
}

/// Makes the host, on its own thread, and whatever saves for it.
pub(crate) fn open(
    options: ServerOptions,
    entropy: u64,
    clock: Clock,
    saves: Option<Saves>,
    requests: SaveRequests,
) -> Result<(Host, Option<Saver>), ServerError> {
    let now = move || clock.now();
    let Some(mut saves) = saves else { return Ok((Host::new(options, entropy, now)?, None)) };
    let host = Host::from_saves(options, entropy, now, &mut saves)?;
    Ok((host, Some(Saver::start(saves, requests)?)))
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        for thread in self.threads.drain(..) {
            thread.thread().unpark();
            thread.join().ok();
        }
    }
}
