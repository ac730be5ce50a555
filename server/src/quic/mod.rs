//! The QUIC shell around the host: one task per connection to read, one to write to all.

mod congestion;
mod connection;
mod connection_limits;
mod credentials;
mod reader;
mod send_queue;
mod sender;
mod traffic;

use std::io;
use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use myriad_protocol::control::{CloseCode, Invite, Site, Token};
use myriad_transport::settings;
use myriad_web::{bind, public_address};
use quinn::{Endpoint, EndpointConfig, TokioRuntime};
use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tokio::time::timeout;

use self::connection::Gate;
pub(crate) use self::credentials::Credentials;
use myriad_host::ConnectionId;

use self::connection_limits::{ConnectionLimits, LimitReached};
use self::sender::OutputSender;
use crate::runner::{Batch, InboxSender};
use crate::tunnel::{Interface, TunnelledSocket, site};
use crate::{ServerError, ServerOptions};

const THREAD_NAME: &str = "myriad-quic";
/// Long enough to send the packets that close connections.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(100);

const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(1);

/// A bound socket that is not being served yet.
pub(crate) struct Listener {
    socket: UdpSocket,
    pub(crate) address: SocketAddr,
    /// For the page.
    tcp: Option<TcpListener>,
}

/// The network's thread, and what it takes to add a tunnel to it.
pub(crate) struct NetworkThread {
    pub(crate) thread: JoinHandle<()>,
    pub(crate) runtime: Handle,
    /// Weak, so that the port is free once the thread has ended.
    pub(crate) socket: Weak<TunnelledSocket>,
}

impl Listener {
    pub(crate) fn bind(options: &ServerOptions) -> Result<Self, ServerError> {
        let socket = bind::udp(options.listen)
            .map_err(|cause| ServerError::Listen { address: options.listen, cause })?;
        let address = socket.local_addr()?;
        let tcp = options.web.as_ref().map(|_| site::bind(address)).transpose()?;
        Ok(Self { address, socket, tcp })
    }

    pub(crate) fn page_port(&self) -> Option<u16> {
        Some(self.tcp.as_ref()?.local_addr().ok()?.port())
    }

    /// The invite to hand out, and the address of the page if that is served.
    pub(crate) fn entrances(
        &self,
        options: &ServerOptions,
        token: Token,
    ) -> (Invite, Option<Site>) {
        let invite = Invite::new(public_address(self.address), Some(token));
        let invite = options.public_address.as_ref().map_or(invite.clone(), |at| at.apply(&invite));
        // A router or a container that maps the game's port to another maps the page's alike.
        let is_paired = self.page_port() == Some(self.address.port());
        let own_page =
            self.page_port().map(|it| invite.own_page(if is_paired { invite.port() } else { it }));
        let public_url = options.web.as_ref().and_then(|web| web.public_url.clone());
        (invite, public_url.or_else(|| own_page?.site().cloned()))
    }

    /// Serves until the host stops sending `batches`.
    pub(crate) fn serve(
        self,
        credentials: &Arc<Credentials>,
        options: &ServerOptions,
        inbox_sender: InboxSender,
        batches: mpsc::Receiver<Batch>,
    ) -> io::Result<NetworkThread> {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(options.host.thread_count())
            .thread_name(THREAD_NAME)
            .enable_all()
            .build()?;
        let entered = runtime.enter();
        let socket = TunnelledSocket::new(myriad_transport::wrap_udp_socket(self.socket)?)?;
        if let Some((listener, web)) = self.tcp.zip(options.web.as_ref()) {
            site::serve(listener, socket.clone(), web, options)?;
        }
        let (config, weak) = (credentials.endpoint_config(), Arc::downgrade(&socket));
        let (_, serving) = serve_on(socket, config, credentials, options, inbox_sender, batches)?;
        drop(entered);

        let handle = runtime.handle().clone();
        let thread = thread::Builder::new().name(THREAD_NAME.into()).spawn(move || {
            runtime.block_on(serving);
            // The workers free the port as they end. A lookup of the hub's name cannot be
            // cancelled, and is not worth waiting for.
            runtime.shutdown_timeout(SHUTDOWN_TIMEOUT);
        })?;
        Ok(NetworkThread { thread, runtime: handle, socket: weak })
    }
}

/// An endpoint on the current runtime, and what serves it until the host stops sending `batches`.
pub(crate) fn serve_on(
    socket: Arc<TunnelledSocket>,
    config: EndpointConfig,
    credentials: &Arc<Credentials>,
    options: &ServerOptions,
    inbox_sender: InboxSender,
    batches: mpsc::Receiver<Batch>,
) -> io::Result<(Endpoint, impl Future<Output = ()> + use<>)> {
    let (limits, (sender, peers)) =
        (ConnectionLimits::new(options), OutputSender::new(inbox_sender.network_lag.clone()));
    let gate = Arc::new(Gate {
        settings: settings::server(credentials.certified_key.clone()),
        segmentation_offload: options.segmentation_offload,
        credentials: credentials.clone(),
        is_open: options.host.open,
        socket: socket.clone(),
        inbox_sender,
        metrics: options.metrics.clone(),
        peers,
    });
    let server = Some(gate.settings_for(Arc::default()));
    let endpoint =
        Endpoint::new_with_abstract_socket(config, server, socket, Arc::new(TokioRuntime))?;

    Ok((endpoint.clone(), async move {
        let accepting = tokio::spawn(accept(endpoint.clone(), limits, gate));
        // As a task it is woken like any other, and not by way of the system's poller.
        tokio::spawn(sender.run(batches)).await.ok();
        accepting.abort();
        // A closed endpoint refuses newcomers as if it were full. Unanswered, they keep asking.
        endpoint.set_server_config(None);
        endpoint.close((CloseCode::Done as u32).into(), &[]);
        timeout(DRAIN_TIMEOUT, endpoint.wait_idle()).await.ok();
    }))
}

async fn accept(endpoint: Endpoint, limits: ConnectionLimits, gate: Arc<Gate>) {
    let mut id = ConnectionId(0);
    while let Some(incoming) = endpoint.accept().await {
        let (address, now) = (incoming.remote_address(), gate.inbox_sender.clock.now());
        // TCP, or the hub, has proven a tunnelled guest's address.
        let is_proven =
            incoming.remote_address_validated() || Interface::at(incoming.local_ip()).is_some();
        match limits.open(address.ip(), is_proven, now) {
            Ok(permit) => {
                id.0 += 1;
                tokio::spawn(gate.clone().serve(id, incoming, permit));
            }
            Err(LimitReached::Unproven) => drop(incoming.retry()),
            Err(LimitReached::Later) => incoming.ignore(),
            Err(LimitReached::Refused(reason)) => {
                gate.note_refusal(address, reason);
                incoming.refuse();
            }
        }
    }
}
