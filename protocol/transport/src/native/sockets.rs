//! The UDP sockets and the name lookup that any number of connections can share.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use quinn::{Endpoint, EndpointConfig, TokioRuntime};
use socket2::{Domain, Socket, Type};
use tokio::sync::watch;

/// With the default buffers, bursts to many sessions on one socket overflow even on loopback.
const SOCKET_BUFFER_BYTES: usize = 4 << 20;
/// Long enough to send the packets that close connections.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(100);

/// Looks up a host's addresses. It may block.
pub type Resolver = fn(host: &str, port: u16) -> io::Result<Vec<SocketAddr>>;

/// Which ways to a link's server are tried. An invite has only UDP.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ways {
    /// The best that works.
    #[default]
    Any,
    Udp,
    WebSocket,
}

/// Each is opened when it is needed, so that local play listens on loopback alone. Clones share them.
#[derive(Clone)]
pub struct Sockets {
    given: Option<Endpoint>,
    opened: Arc<Mutex<HashMap<IpAddr, Endpoint>>>,
    pub(super) resolver: Resolver,
    pub(super) ways: Ways,
    /// Each open WebSocket holds a receiver.
    pub(super) tunnels: watch::Sender<()>,
}

impl Default for Sockets {
    fn default() -> Self {
        let resolver: Resolver = |host, port| Ok((host, port).to_socket_addrs()?.collect());
        let (ways, tunnels) = (Ways::Any, watch::Sender::new(()));
        Self { given: None, opened: Arc::default(), resolver, ways, tunnels }
    }
}

impl Sockets {
    pub fn with_endpoint(self, endpoint: Endpoint) -> Self {
        Self { given: Some(endpoint), opened: Arc::default(), ..self }
    }

    pub fn with_resolver(self, resolver: Resolver) -> Self {
        Self { resolver, ..self }
    }

    pub fn with_ways(self, ways: Ways) -> Self {
        Self { ways, ..self }
    }

    /// Gives closed connections a moment to tell their servers.
    pub async fn drain(&self) {
        let endpoints: Vec<_> = self.opened().values().chain(&self.given).cloned().collect();
        let all_idle = async {
            for endpoint in endpoints {
                endpoint.wait_idle().await;
            }
            self.tunnels.closed().await;
        };
        tokio::time::timeout(DRAIN_TIMEOUT, all_idle).await.ok();
    }

    /// An endpoint that can reach `server`. Call it on the runtime.
    pub(super) fn towards(&self, server: SocketAddr) -> io::Result<Endpoint> {
        if let Some(endpoint) = &self.given {
            return Ok(endpoint.clone());
        }
        let (local, mut opened) = (local_ip(server), self.opened());
        if let Some(endpoint) = opened.get(&local) {
            return Ok(endpoint.clone());
        }
        let (config, socket) = (EndpointConfig::default(), bind_towards(server)?);
        let endpoint = Endpoint::new_with_abstract_socket(
            config,
            None,
            super::wrap_udp_socket(socket)?,
            Arc::new(TokioRuntime),
        )?;
        Ok(opened.entry(local).or_insert(endpoint).clone())
    }

    fn opened(&self) -> MutexGuard<'_, HashMap<IpAddr, Endpoint>> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A socket that can reach `server`, and does not block.
pub fn bind_towards(server: SocketAddr) -> io::Result<UdpSocket> {
    let socket = Socket::new(Domain::for_address(server), Type::DGRAM, None)?;
    // The system may grant less, which only costs retransmissions.
    socket.set_recv_buffer_size(SOCKET_BUFFER_BYTES).ok();
    socket.set_nonblocking(true)?;
    socket.bind(&SocketAddr::new(local_ip(server), 0).into())?;
    Ok(socket.into())
}

fn local_ip(server: SocketAddr) -> IpAddr {
    match (server.is_ipv4(), server.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    }
}
