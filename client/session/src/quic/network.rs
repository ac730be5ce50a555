//! The sockets, runtime and name lookup that any number of sessions can share.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use myriad_protocol::control::SessionId;
use quinn::{Endpoint, EndpointConfig, TokioRuntime};
use socket2::{Domain, Socket, Type};
use tokio::runtime::Handle;
use tokio::sync::oneshot;

use crate::identity::random;
use crate::{JoinOptions, Session};

/// With the default buffers, bursts to many sessions on one socket overflow even on loopback.
const SOCKET_BUFFER_BYTES: usize = 4 << 20;
/// Long enough to send the packets that close connections.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(100);

/// Looks up a host's addresses. It may block.
pub type Resolver = fn(host: &str, port: u16) -> io::Result<Vec<SocketAddr>>;

/// Makes sessions. Clones share their sockets, which take 3 MB each.
#[derive(Clone)]
pub struct Network {
    pub(super) runtime: Handle,
    pub(super) endpoints: Arc<Endpoints>,
    pub(super) resolver: Resolver,
    /// Stops when the last clone, and so the last session, is gone.
    _thread: Option<Arc<Background>>,
}

impl Network {
    /// Runs on the given tokio runtime, such as `Handle::current()`.
    pub fn on(runtime: Handle) -> Self {
        let resolver: Resolver = |host, port| Ok((host, port).to_socket_addrs()?.collect());
        Self { runtime, endpoints: Arc::default(), resolver, _thread: None }
    }

    /// Runs on a thread of its own, for a program that has no runtime.
    pub fn background() -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let network = Self::on(runtime.handle().clone());
        let (stop, stopped) = oneshot::channel();
        let draining = network.clone();
        let thread =
            std::thread::Builder::new().name("myriad-network".into()).spawn(move || {
                runtime.block_on(async {
                    stopped.await.ok();
                    draining.drain().await;
                });
                // A name lookup cannot be cancelled, and is not worth waiting for.
                runtime.shutdown_background();
            })?;
        Ok(Self { _thread: Some(Arc::new(Background(Some((stop, thread))))), ..network })
    }

    /// Sends everything through `endpoint`, which may sit on a socket of the caller's making.
    pub fn with_endpoint(self, endpoint: Endpoint) -> Self {
        Self {
            endpoints: Arc::new(Endpoints { given: Some(endpoint), ..Default::default() }),
            ..self
        }
    }

    /// Looks names up with `resolver` in place of the system's.
    pub fn with_resolver(self, resolver: Resolver) -> Self {
        Self { resolver, ..self }
    }

    /// A session, which starts to connect when it is first polled.
    pub fn join(&self, options: JoinOptions) -> Session {
        self.join_as(options, SessionId(u64::from_le_bytes(random())))
    }

    /// The same, for a run that must repeat. No other session with the same key may have `id`.
    pub fn join_as(&self, options: JoinOptions, id: SessionId) -> Session {
        Session::new(self.clone(), options, id)
    }

    /// Gives dropped sessions a moment to tell their servers. Call it before the runtime ends.
    pub async fn drain(&self) {
        let all_idle = async {
            for endpoint in self.endpoints.all() {
                endpoint.wait_idle().await;
            }
        };
        tokio::time::timeout(DRAIN_TIMEOUT, all_idle).await.ok();
    }
}

/// Sockets are opened as they are needed, so that local play listens on loopback alone.
#[derive(Default)]
pub(super) struct Endpoints {
    given: Option<Endpoint>,
    opened: Mutex<HashMap<IpAddr, Endpoint>>,
}

impl Endpoints {
    /// An endpoint that can reach `server`. Call it on the runtime.
    pub(super) fn towards(&self, server: SocketAddr) -> io::Result<Endpoint> {
        if let Some(endpoint) = &self.given {
            return Ok(endpoint.clone());
        }
        let local: IpAddr = match (server.is_ipv4(), server.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(endpoint) = opened.get(&local) {
            return Ok(endpoint.clone());
        }
        let socket = Socket::new(Domain::for_address(server), Type::DGRAM, None)?;
        // The system may grant less, which only costs retransmissions.
        socket.set_recv_buffer_size(SOCKET_BUFFER_BYTES).ok();
        socket.bind(&SocketAddr::new(local, 0).into())?;
        let config = EndpointConfig::default();
        let endpoint = Endpoint::new(config, None, socket.into(), Arc::new(TokioRuntime))?;
        Ok(opened.entry(local).or_insert(endpoint).clone())
    }

    fn all(&self) -> Vec<Endpoint> {
        let opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        opened.values().chain(&self.given).cloned().collect()
    }
}

struct Background(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Drop for Background {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}
