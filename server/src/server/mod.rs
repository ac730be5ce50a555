//! A running server, in this process: the host's thread and the network's.

pub(crate) mod broadcast;
pub(crate) mod invites;
mod port;
pub(crate) mod stepped;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use myriad_feed::Projector;
use myriad_host::{Host, HostOptions};
use myriad_protocol::control::{Invite, Site};
use myriad_store::disk::DataFolder;
use myriad_store::save::{SaveError, Saves, Saving};
use myriad_transport::random;
use myriad_web::{local_address, public_address};
use tokio::sync::{mpsc, watch};
use tokio::time::Instant;

use self::invites::Invites;
use crate::quic::{Credentials, Listener, NetworkThread};
use crate::runner::remote::WAITING_CALLS;
use crate::runner::{Clock, INBOX_CAPACITY, InboxSender, NetworkLag, Runner};
use crate::saver::Saver;
use crate::tunnel::hub::Registrar;
use crate::{HubOptions, HubRoom, Remote, ServerError, ServerOptions};

/// The host waits for the network once it is this many batches of output ahead.
const OUTBOX_BATCHES: usize = 256;

/// A server on threads of its own. Dropping it saves, says goodbye to everybody and stops it.
pub struct Server {
    invite: Invite,
    local_invite: Invite,
    address: SocketAddr,
    page_port: Option<u16>,
    /// What the link names.
    page: Option<Site>,
    stop: Arc<AtomicBool>,
    remote: Remote,
    pub(crate) invites: Invites,
    /// Closes when the host's thread ends.
    alive: watch::Receiver<()>,
    host: Option<JoinHandle<Result<(), SaveError>>>,
    /// It ends only after the host's thread has.
    network: Option<NetworkThread>,
    /// Locked until those threads have ended.
    pub(crate) folder: Option<Arc<DataFolder>>,
}

impl Server {
    /// Returns once the server listens and, if it starts by itself, its war is built.
    pub fn start(options: ServerOptions) -> Result<Self, ServerError> {
        let (folder, credentials, saves) = prepare(&options)?;
        let listener = match folder.as_deref().filter(|_| saves.is_some()) {
            Some(folder) => port::bind_as_before(folder, &options)?,
            None => Listener::bind(&options)?,
        };
        let (token, clock) = (Some(credentials.token()), Clock(Instant::now()));
        let (alive, still_alive) = watch::channel(());
        let (caller, calls) = mpsc::channel(WAITING_CALLS);
        let (invite, page) = listener.entrances(&options, credentials.token());
        let page_port = listener.page_port();
        let stop = Arc::<AtomicBool>::default();

        let (arrivals, inbox) = mpsc::channel(INBOX_CAPACITY);
        let (outbox, batches) = mpsc::channel(OUTBOX_BATCHES);
        let network_lag = NetworkLag::default();
        let runner = Runner {
            inbox,
            calls,
            outbox,
            stop: stop.clone(),
            network_lag: network_lag.clone(),
            clock,
        };
        let (started, has_started) = std::sync::mpsc::channel();
        let host_options = HostOptions { projector: Projector::spawn()?, ..options.host.clone() };
        // A simulation cannot move between threads, so it is built where it runs.
        let host = thread::Builder::new().name("myriad-host".into()).spawn(move || {
            let _alive = alive;
            match open(host_options, u64::from_le_bytes(random()), clock, saves, Saver::start) {
                Ok((host, saver)) if started.send(Ok(())).is_ok() => runner.run(host, saver),
                result => {
                    started.send(result.map(drop)).ok();
                    Ok(())
                }
            }
        })?;
        let inbox_sender =
            InboxSender { arrivals, host_thread: host.thread().clone(), network_lag, clock };
        let mut server = Self {
            invites: Invites {
                credentials: credentials.clone(),
                are_needed: !options.host.open,
                present: watch::Sender::new(invite.clone()),
            },
            invite,
            local_invite: Invite::new(local_address(listener.address), token),
            address: listener.address,
            page_port,
            page,
            stop,
            remote: Remote { calls: caller, host_thread: host.thread().clone() },
            alive: still_alive,
            host: Some(host),
            network: None,
            folder,
        };
        has_started.recv().map_err(|_| ServerError::Crashed)??;
        server.network = Some(listener.serve(&credentials, &options, inbox_sender, batches)?);
        Ok(server)
    }

    /// The invite to hand out. On a wildcard address it names this computer's LAN address.
    pub fn invite(&self) -> &Invite {
        &self.invite
    }

    /// The same, as `admin new-invite` changes it.
    pub fn watch_invite(&self) -> watch::Receiver<Invite> {
        self.invites.present.subscribe()
    }

    /// The link for browsers, with the present token, if the page is served.
    pub fn link(&self) -> Option<Invite> {
        Some(Invite::link(self.page.clone()?, self.invites.present.borrow().token()))
    }

    /// The invite for a broadcast, with which it is sent spectators and cannot take a seat.
    pub fn feed(&self) -> Invite {
        self.invite.with_token(Some(self.invites.credentials.feed_token()))
    }

    /// The TCP port on which the page is served.
    pub fn page_port(&self) -> Option<u16> {
        self.page_port
    }

    /// Opens a room at a hub, in place of any earlier one. `None` if the server has stopped.
    pub fn open_room(&self, options: HubOptions) -> Option<HubRoom> {
        let network = self.network.as_ref()?;
        let address = Some(public_address(self.address)).filter(|it| !it.ip().is_loopback());
        let registrar = Registrar {
            key: self.invites.credentials.room_key(&options.hub),
            options,
            socket: network.socket.upgrade()?,
            remote: Some(self.remote()),
            feed: {
                let credentials = self.invites.credentials.clone();
                Box::new(move || credentials.feed_token())
            },
            invite: self.watch_invite(),
            address,
        };
        Some(registrar.start(&network.runtime))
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
        self.remote.clone()
    }

    /// Like dropping it, but says if the last save has failed.
    pub fn stop(mut self) -> Result<(), ServerError> {
        self.join()
    }

    fn join(&mut self) -> Result<(), ServerError> {
        self.stop.store(true, Ordering::Relaxed);
        self.remote.host_thread.unpark();
        let stopped = self.host.take().map_or(Ok(Ok(())), JoinHandle::join);
        self.network.take().map(|network| network.thread.join());
        stopped.map_err(|_| ServerError::Crashed)?.map_err(ServerError::LastSave)
    }

    /// Resolves only if the server stops by itself.
    pub async fn failure(&self) -> ServerError {
        self.alive.clone().changed().await.ok();
        ServerError::Crashed
    }
}

/// The data folder, if there is one, and what is kept in it.
type OpenedFolder = (Option<Arc<DataFolder>>, Arc<Credentials>, Option<Saves>);

fn prepare(options: &ServerOptions) -> Result<OpenedFolder, ServerError> {
    // Mistakes in the input come first, and cost no port and no files.
    Host::check(&options.host)?;
    let folder = options.host.data_dir.as_deref().map(DataFolder::open).transpose()?.map(Arc::new);
    let credentials = Credentials::load(folder.as_deref())?;
    let saves = folder.as_ref().filter(|_| options.host.saving != Saving::Off).map(Saves::prepare);
    Ok((folder, credentials.into(), saves.transpose()?))
}

/// Makes the host, on its own thread, and whatever saves for it.
fn open(
    options: HostOptions,
    entropy: u64,
    clock: Clock,
    saves: Option<Saves>,
    start_saver: fn(Saves, &mut Host) -> io::Result<Saver>,
) -> Result<(Host, Option<Saver>), ServerError> {
    let now = move || clock.now();
    let Some(saves) = saves else { return Ok((Host::new(options, entropy, now)?, None)) };
    let mut host = Host::from_saves(options, entropy, now, &saves)?;
    let saver = start_saver(saves, &mut host)?;
    Ok((host, Some(saver)))
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Err(why @ ServerError::LastSave(_)) = self.join() {
            tracing::error!("{why}");
        }
    }
}
