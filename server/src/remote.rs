//! Reaches the [`Host`] from other threads, between two of its ticks.

use std::thread::Thread;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use crate::ServerError;
use crate::host::Host;
use crate::vitals::Vitals;

/// Longer than the host takes to build a large war, during which it answers nobody.
const PATIENCE: Duration = Duration::from_secs(10);
pub(crate) const WAITING_CALLS: usize = 64;

pub(crate) type Call = Box<dyn FnOnce(&mut Host) + Send>;

/// A handle on a running server. It does not keep the server running.
#[derive(Clone, Debug)]
pub struct Remote {
    calls: mpsc::Sender<Call>,
    host_thread: Thread,
}

impl Remote {
    pub(crate) fn new(calls: mpsc::Sender<Call>, host_thread: Thread) -> Self {
        Self { calls, host_thread }
    }

    /// How the server stands. The main loop itself answers, so an answer shows that it is alive.
    pub async fn vitals(&self) -> Result<Vitals, ServerError> {
        self.call(|host| host.vitals()).await
    }

    /// Runs `work` on the host's thread, unless the caller has given up by then.
    pub(crate) async fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Host) -> T + Send + 'static,
    ) -> Result<T, ServerError> {
        let (answer, answered) = oneshot::channel();
        let call: Call = Box::new(|host| {
            if !answer.is_closed() {
                answer.send(work(host)).ok();
            }
        });
        let exchange = async {
            self.calls.send(call).await.ok()?;
            self.host_thread.unpark();
            answered.await.ok()
        };
        timeout(PATIENCE, exchange).await.ok().flatten().ok_or(ServerError::Stalled)
    }
}
