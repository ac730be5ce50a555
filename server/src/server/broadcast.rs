//! A running broadcast: a session with its source, and a server's network for its viewers.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use myriad_broadcast::{Broadcast, BroadcastOptions};
use myriad_feed::Projector;
use myriad_protocol::control::{Invite, Reason, Referral, Refusal, Site};
use myriad_session::{Identity, JoinError, JoinOptions, Link, Network, Session};
use myriad_store::disk::DataFolder;
use myriad_transport::random;
use tempfile::TempDir;
use tokio::runtime::Handle;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, MissedTickBehavior, interval};

use super::OUTBOX_BATCHES;
use crate::quic::{Credentials, Listener, NetworkThread};
use crate::runner::{Arrival, Batch, Clock, INBOX_CAPACITY, InboxSender, NetworkLag};
use crate::tunnel::hub::Registrar;
use crate::{HubOptions, HubRoom, ServerError, ServerOptions};

/// Viewers are heard this often. Waking for each of their reports would cost more than serving them.
const HEARING_PERIOD: Duration = Duration::from_millis(10);
/// For how long a lost source is tried.
const PATIENCE: Duration = Duration::from_secs(24 * 3600);

/// It makes progress only in [`Self::run`].
pub struct BroadcastServer {
    broadcast: Broadcast,
    source: Session,
    inbox: mpsc::Receiver<Arrival>,
    outbox: mpsc::Sender<Batch>,
    network: NetworkThread,
    credentials: Arc<Credentials>,
    invite: Invite,
    page: Option<Site>,
    /// It has one or the other, until the broadcast's recording has ended.
    _folders: (Option<DataFolder>, Option<TempDir>),
}

impl BroadcastServer {
    /// Returns once it has joined `source`. Of `options.host` it heeds what bears on spectators.
    pub async fn start(source: Invite, options: &ServerOptions) -> Result<Self, ServerError> {
        let folder = options.host.data_dir.as_deref().map(DataFolder::open).transpose()?;
        let credentials = Arc::new(Credentials::load(folder.as_ref())?);
        let listener = Listener::bind(options)?;
        let scratch =
            folder.is_none().then(|| TempDir::with_prefix("myriad-broadcast-")).transpose()?;
        let mut host = options.host.clone();
        let root = folder.as_ref().map(DataFolder::path).or(scratch.as_ref().map(TempDir::path));
        (host.replay_folder, host.projector) =
            (root.map(|it| it.join("replays")), Projector::spawn()?);
        let own = BroadcastOptions::from(&host);

        let joining =
            JoinOptions::new(source, Identity::throwaway(), own.name.clone()).spectating();
        let joining = JoinOptions { change_log: true, patience: PATIENCE, ..joining };
        let mut source = Network::on(Handle::current()).join(joining);
        let clock = Clock(Instant::now());
        let mut broadcast = Broadcast::new(own, u16::from_le_bytes(random()), clock.0.into_std());
        while *source.link() != Link::Joined {
            let event = source.next().await;
            broadcast.follow(&mut source, event, Instant::now().into_std())?;
        }

        let (invite, page) = listener.entrances(options, credentials.token());
        let link = page.clone().map(|page| Invite::link(page, invite.token()));
        broadcast.set_referral(Referral::Direct { invite: invite.clone(), link });
        let ((arrivals, inbox), (outbox, batches)) =
            (mpsc::channel(INBOX_CAPACITY), mpsc::channel(OUTBOX_BATCHES));
        let (host_thread, network_lag) = (thread::current(), NetworkLag::default());
        let inbox_sender = InboxSender { arrivals, host_thread, network_lag, clock };
        let network = listener.serve(&credentials, options, inbox_sender, batches)?;
        let _folders = (folder, scratch);
        Ok(Self { broadcast, source, inbox, outbox, network, credentials, invite, page, _folders })
    }

    pub fn invite(&self) -> &Invite {
        &self.invite
    }

    pub fn link(&self) -> Option<Invite> {
        Some(Invite::link(self.page.clone()?, self.invite.token()))
    }

    /// See [`Server::feed`](crate::Server::feed).
    pub fn feed(&self) -> Invite {
        self.invite.with_token(Some(self.credentials.feed_token()))
    }

    /// Opens an unlisted room, to which the source then sends its spectators.
    pub fn open_room(&mut self, hub: Site) -> Option<HubRoom> {
        let feed = self.credentials.feed_token();
        let registrar = Registrar {
            key: self.credentials.room_key(&hub),
            options: HubOptions { hub: hub.clone(), listed: false },
            socket: self.network.socket.upgrade()?,
            remote: None,
            feed: Box::new(move || feed),
            invite: watch::Sender::new(self.invite.clone()).subscribe(),
            address: None,
        };
        let room = registrar.start(&self.network.runtime);
        let link = Invite::link(room.site().clone(), self.invite.token());
        let source_hub = self.source.options().invite.site().and_then(Site::room).map(|it| it.0);
        self.broadcast.set_referral(match source_hub == Some(hub) {
            true => Referral::AtSameHub(link),
            false => Referral::Direct { invite: link.clone(), link: Some(link) },
        });
        Some(room)
    }

    /// Serves until the source has ended for good, and gives the reason.
    pub async fn run(&mut self) -> JoinError {
        let mut hearings = interval(HEARING_PERIOD);
        hearings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let woken = tokio::select! {
                event = self.source.next() => event,
                _ = hearings.tick() => None,
            };
            let now = Instant::now().into_std();
            for _ in 0..self.inbox.len() {
                let Ok(Arrival { connection, input, arrived }) = self.inbox.try_recv() else {
                    break;
                };
                self.broadcast.receive(connection, input, arrived, now);
            }
            if let Err(why) = self.broadcast.follow(&mut self.source, woken, now) {
                return why;
            }
            self.flush().await;
        }
    }

    /// Says goodbye to the viewers and to the source.
    pub async fn stop(mut self) {
        self.broadcast.shut_down(&Refusal::new(Reason::ServerStopped, "The broadcast has ended."));
        self.flush().await;
        drop((self.outbox, self.inbox));
        self.source.leave().await;
        self.network.thread.join().ok();
    }

    async fn flush(&mut self) {
        let batch = self.broadcast.take_output();
        if !batch.is_empty() {
            self.outbox.send(batch).await.ok();
        }
    }
}
