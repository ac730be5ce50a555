//! Keeps a port open on the router, from a thread of its own.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use tokio::sync::watch;
use tracing::{info, warn};

use crate::LanError;
use crate::router::{Outside, Router};

/// How long a silent router may hold up the server's exit. The lease ends by itself.
const FAREWELL: Duration = Duration::from_secs(1);

/// How a [`PortMapping`] stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Forwarding {
    Asking,
    Open(Outside),
    /// The router will be asked again.
    Failed(LanError),
}

/// Has the router forward the game's port and the page's to the server until it is dropped.
pub struct PortMapping {
    state: watch::Receiver<Forwarding>,
    /// Closing this stops the thread.
    stop: Option<Sender<Infallible>>,
    /// Closes when the thread has ended. The lock only makes it `Sync`.
    ended: Mutex<Receiver<Infallible>>,
}

impl PortMapping {
    /// Short, so that the mapping of a server that has crashed does not linger.
    pub const LEASE: Duration = Duration::from_secs(10 * 60);

    /// Returns at once. The mapping is renewed four times in each `lease`.
    pub fn start(
        listening: SocketAddr,
        page_port: Option<u16>,
        lease: Duration,
    ) -> io::Result<Self> {
        let (report, state) = watch::channel(Forwarding::Asking);
        let ((stop, stopped), (running, ended)) = (mpsc::channel(), mpsc::channel());
        thread::Builder::new().name("myriad-upnp".into()).spawn(move || {
            let _running = running;
            maintain(listening, page_port, lease, &report, &stopped);
        })?;
        Ok(Self { state, stop: Some(stop), ended: Mutex::new(ended) })
    }

    pub fn state(&self) -> Forwarding {
        self.state.borrow().clone()
    }

    /// Waits for the next state that differs from the last, as when the router gets a new address.
    pub async fn changed(&mut self) -> Forwarding {
        if self.state.changed().await.is_err() {
            std::future::pending::<()>().await;
        }
        self.state()
    }
}

impl Drop for PortMapping {
    fn drop(&mut self) {
        self.stop = None;
        self.ended.get_mut().unwrap_or_else(PoisonError::into_inner).recv_timeout(FAREWELL).ok();
    }
}

fn maintain(
    listening: SocketAddr,
    page_port: Option<u16>,
    lease: Duration,
    report: &watch::Sender<Forwarding>,
    stopped: &Receiver<Infallible>,
) {
    let mut known: Option<Router> = None;
    loop {
        let outside = match known.as_mut().map(|router| router.forward(lease)) {
            Some(Ok(address)) => Ok(address),
            // A router that has restarted may answer on another port, so a failure means a search.
            Some(Err(_)) | None => match Router::find(listening, page_port) {
                _ if stopped.try_recv() == Err(TryRecvError::Disconnected) => break,
                Ok(mut router) => router.forward(lease).inspect(|_| known = Some(router)),
                Err(why) => Err(why),
            },
        };
        publish(outside, report);
        if stopped.recv_timeout(lease / 4) != Err(RecvTimeoutError::Timeout) {
            break;
        }
    }
    known.into_iter().for_each(Router::release);
}

fn publish(outside: Result<Outside, LanError>, report: &watch::Sender<Forwarding>) {
    let state = outside.clone().map_or_else(Forwarding::Failed, Forwarding::Open);
    if *report.borrow() == state {
        return;
    }
    match outside {
        Ok(Outside { game: address, page_port }) => {
            info!(%address, page_port, "the router forwards a port")
        }
        Err(why) => warn!("{why}"),
    }
    report.send_replace(state);
}
