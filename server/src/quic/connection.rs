//! One connection, from its handshake to its end: checks who it is, then passes on what it says.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use myriad_host::{ConnectionId, Input, RateLimit, Refused, wrong_secret};
use myriad_protocol::control::{
    ClientDatagram, ClientMessage, CloseCode, Echo, Hello, Reason, Refusal, ServerMessage, Version,
    Versions,
};
use myriad_protocol::frame;
use myriad_transport::{settings, speaks, trust};
use quinn::{Connection, Incoming, ServerConfig};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tracing::{debug, info};

use super::congestion::{CubicFactory, DeliveredRate};
use super::connection_limits::Permit;
use super::credentials::Credentials;
use super::reader::{End, MessageReader};
use super::send_queue::SendQueue;
use super::sender::{Peer, PeerChange};
use super::traffic::TrafficMeter;
use crate::metrics::{Metrics, WRONG_VERSION};
use crate::runner::InboxSender;
use crate::tunnel::TunnelledSocket;

/// From the first packet to a checked hello.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(15);
/// An honest client sends 10 cameras a second at most, and 20 echoes.
const DATAGRAM_INTERVAL: Duration = Duration::from_millis(33);
const DATAGRAM_BURST: u32 = 30;

/// What every connection needs in order to get in.
pub(super) struct Gate {
    pub(super) settings: ServerConfig,
    pub(super) segmentation_offload: bool,
    pub(super) credentials: Arc<Credentials>,
    /// It takes no secret to get in.
    pub(super) is_open: bool,
    pub(super) socket: Arc<TunnelledSocket>,
    pub(super) inbox_sender: InboxSender,
    pub(super) metrics: Metrics,
    pub(super) peers: mpsc::UnboundedSender<PeerChange>,
}

impl Gate {
    pub(super) async fn serve(
        self: Arc<Self>,
        id: ConnectionId,
        incoming: Incoming,
        mut permit: Permit,
    ) {
        let address = incoming.remote_address();
        let (echoes, heard) = mpsc::channel(1);
        let (peer, mut reader, greeting) =
            match timeout(HANDSHAKE_TIMEOUT, self.let_in(incoming, &mut permit, heard)).await {
                Ok(Ok(Some(admitted))) => admitted,
                Ok(Ok(None)) => return,
                Ok(Err(why)) => return debug!(%address, "a handshake failed: {why}"),
                Err(_) => return debug!(%address, "a handshake took too long"),
            };
        permit.step_inside();

        let quic = peer.quic.clone();
        self.peers.send(PeerChange::Attach(id, Box::new(peer))).ok();
        self.inbox_sender.post(id, greeting).await;
        let mut traffic = TrafficMeter::new(&quic, &self.metrics);
        let end = tokio::select! {
            // What was said before a close counts, and the stream gives it before its error.
            biased;
            end = self.relay_messages(id, &quic, &mut reader) => end,
            end = self.relay_datagrams(id, &quic, &echoes) => end,
            never = traffic.follow() => match never {},
        };
        debug!(%address, "a connection ended: {end}");
        let (input, code) = match end {
            End::Left => (Input::Left, CloseCode::Done),
            End::Broken(_) => (Input::Dropped, CloseCode::Retry),
            // The host says why, and then hangs up.
            End::Malformed(why) => {
                return self.inbox_sender.post(id, Input::Malformed(why.to_string())).await;
            }
        };
        self.peers.send(PeerChange::Detach(id)).ok();
        self.inbox_sender.post(id, input).await;
        quic.close((code as u32).into(), &[]);
    }

    /// The settings for one connection, whose congestion control follows `rate`.
    pub(super) fn settings_for(&self, rate: Arc<DeliveredRate>) -> ServerConfig {
        let mut transport = settings::server_connection();
        transport
            .enable_segmentation_offload(self.segmentation_offload)
            .congestion_controller_factory(Arc::new(CubicFactory(rate)));
        let mut config = self.settings.clone();
        config.transport_config(Arc::new(transport));
        config
    }

    /// Shakes hands and checks the hello. `None` is a client that has been told why not.
    async fn let_in(
        &self,
        incoming: Incoming,
        permit: &mut Permit,
        echoes: mpsc::Receiver<Echo>,
    ) -> Result<Option<(Peer, MessageReader, Input)>, End> {
        let rate = Arc::<DeliveredRate>::default();
        let quic = incoming.accept_with(self.settings_for(rate.clone()).into())?.await?;
        let address = quic.remote_address();
        permit.prove(address.ip(), self.inbox_sender.clock.now());

        if !speaks(&quic, Version::CURRENT) {
            self.note_refusal(address, WRONG_VERSION);
            let (protocols, release) =
                (Version::CURRENT..=Version::CURRENT, myriad_protocol::release());
            let versions = ServerMessage::Versions(Versions { protocols, release });
            SendQueue::new(quic.open_uni().await?).last_words(&versions, &quic).await;
            return Ok(None);
        }

        let (control, stream) = quic.accept_bi().await?;
        control.set_priority(1).ok();
        let control = SendQueue::new(control);
        let mut reader = MessageReader::new(stream, echoes, self.inbox_sender.clock);
        let checked = match reader.next().await {
            Ok(Some(ClientMessage::Hello(hello)))
                if hello.secret == Some(self.credentials.feed_token().secret) =>
            {
                check_proof(&hello, &quic).map(|()| Input::Broadcast(hello))
            }
            Ok(Some(ClientMessage::WatchReplay(hello, wish))) => {
                self.check(&hello, &quic).map(|()| Input::WatchReplay(hello, wish))
            }
            Ok(Some(ClientMessage::Hello(hello))) => match self.check(&hello, &quic) {
                Err(why) if why.is(Reason::WrongSecret) && hello.resuming.is_some() => {
                    check_proof(&hello, &quic).map(|()| Input::Rejoin(hello))
                }
                checked => checked.map(|()| Input::Hello(hello)),
            },
            Ok(Some(ClientMessage::Knock(hello))) => {
                self.check(&hello, &quic).map(|()| Input::Knock(hello))
            }
            Ok(_) => Err(Refusal::unreadable("it does not start with a hello")),
            Err(End::Malformed(why)) => Err(Refusal::unreadable(why)),
            Err(end) => return Err(end),
        };
        match checked {
            Ok(greeting) => {
                let snapshots = SendQueue::new(quic.open_uni().await?);
                Ok(Some((Peer::new(quic, control, snapshots, rate), reader, greeting)))
            }
            Err(why) => {
                self.note_refusal(address, &why.code);
                control.last_words(&ServerMessage::Goodbye(why), &quic).await;
                Ok(None)
            }
        }
    }

    pub(super) fn note_refusal(&self, address: SocketAddr, reason: &str) {
        info!(%address, %reason, "refused a join");
        self.metrics.refused(Refused::Join, reason);
    }

    fn check(&self, hello: &Hello, quic: &Connection) -> Result<(), Refusal> {
        match ((!self.is_open).then(|| *self.credentials.secret()), hello.secret) {
            (_, None) if self.socket.is_public(quic.local_ip()) => check_proof(hello, quic),
            (Some(_), None) => Err(Refusal::new(
                Reason::SecretNeeded,
                "This server needs a full invite or link, not just its address; ask the host for \
                 the whole of it, with the part after the #.",
            )),
            (Some(secret), Some(offered)) if offered != secret => Err(wrong_secret()),
            _ => check_proof(hello, quic),
        }
    }

    async fn relay_messages(
        &self,
        id: ConnectionId,
        quic: &Connection,
        reader: &mut MessageReader,
    ) -> End {
        let mut min_rtt = None;
        loop {
            let latest = quic.min_rtt();
            if min_rtt.replace(latest) != Some(latest) {
                self.inbox_sender.post(id, Input::MinRoundTrip(latest)).await;
            }
            match reader.next().await {
                Ok(Some(message)) => self.inbox_sender.post(id, Input::Message(message)).await,
                Ok(None) => {}
                Err(end) => return end,
            }
        }
    }

    /// Datagrams may be lost, so one that is unreadable or one too many is simply dropped. This
    /// never ends: the control stream decides when the connection has.
    async fn relay_datagrams(
        &self,
        id: ConnectionId,
        quic: &Connection,
        echoes: &mpsc::Sender<Echo>,
    ) -> End {
        let mut rate_limit = RateLimit::new(DATAGRAM_INTERVAL, DATAGRAM_BURST);
        while let Ok(bytes) = quic.read_datagram().await {
            let is_allowed = rate_limit.spend(self.inbox_sender.clock.now());
            let Some(frame) = frame::read(&mut &bytes[..]).ok().filter(|_| is_allowed) else {
                continue;
            };
            if let Ok(Some(echo)) = Echo::read(frame) {
                echoes.try_send(echo).ok();
                // The client waits for an answer, and it may be that which was lost.
                self.peers.send(PeerChange::Echo(id)).ok();
            } else if let Ok(Some(datagram)) = ClientDatagram::read(frame) {
                self.inbox_sender.post(id, Input::Datagram(datagram)).await;
            }
        }
        std::future::pending().await
    }
}

fn check_proof(hello: &Hello, quic: &Connection) -> Result<(), Refusal> {
    let message = "This client's signature does not match its key; update it.";
    let is_proven = trust::is_proven(hello, &myriad_transport::binding(quic));
    is_proven.then_some(()).ok_or_else(|| Refusal::new(Reason::BadProof, message))
}
