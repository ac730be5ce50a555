//! Reaches the host from other threads, between two of its ticks.

use std::thread::Thread;
use std::time::Duration;

use myriad_host::admin::{Answer, Directive, Vitals};
use myriad_protocol::control::Refusal;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use crate::ServerError;
use crate::saver::Asker;

/// Longer than the host takes to build a large war, during which it answers nobody.
const PATIENCE: Duration = Duration::from_secs(10);
pub(crate) const WAITING_CALLS: usize = 64;

pub(crate) type Call = (Directive, Asker);

/// A handle on a running server. It does not keep the server running.
#[derive(Clone, Debug)]
pub struct Remote {
    pub(crate) calls: mpsc::Sender<Call>,
    pub(crate) host_thread: Thread,
}

impl Remote {
    /// How the server stands. The main loop itself answers, so an answer shows that it is alive.
    pub async fn vitals(&self) -> Result<Vitals, ServerError> {
        match timeout(PATIENCE, self.ask(Directive::Status)).await {
            Ok(Some(Ok(Answer::Status(vitals)))) => Ok(vitals),
            _ => Err(ServerError::Stalled),
        }
    }

    /// It is not carried out if the caller has given up by then. `None` if the host has stopped.
    pub async fn ask(&self, directive: Directive) -> Option<Result<Answer, Refusal>> {
        let (asker, answer) = oneshot::channel();
        self.calls.send((directive, asker)).await.ok()?;
        self.host_thread.unpark();
        answer.await.ok()
    }
}
