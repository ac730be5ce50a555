//! The sockets, runtime and name lookup that any number of sessions can share.

use std::io;
use std::sync::Arc;
use std::thread::JoinHandle;

use myriad_protocol::control::SessionId;
use myriad_transport::{Resolver, Sockets, Ways, random};
use quinn::Endpoint;
use tokio::runtime::Handle;
use tokio::sync::oneshot;

use crate::{JoinOptions, Session};

/// Makes sessions. Clones share their sockets, which take 3 MB each.
#[derive(Clone)]
pub struct Network {
    pub(super) runtime: Handle,
    pub(super) sockets: Sockets,
    /// Stops when the last clone, and so the last session, is gone.
    _thread: Option<Arc<Background>>,
}

impl Network {
    /// Runs on the given tokio runtime, such as `Handle::current()`.
    pub fn on(runtime: Handle) -> Self {
        Self { runtime, sockets: Sockets::default(), _thread: None }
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
        Self { sockets: self.sockets.with_endpoint(endpoint), ..self }
    }

    /// Looks names up with `resolver` in place of the system's.
    pub fn with_resolver(self, resolver: Resolver) -> Self {
        Self { sockets: self.sockets.with_resolver(resolver), ..self }
    }

    /// Tries only these ways to a link's server.
    pub fn with_ways(self, ways: Ways) -> Self {
        Self { sockets: self.sockets.with_ways(ways), ..self }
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
        self.sockets.drain().await;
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
