//! What the admin's port and the metrics' share: one short exchange on each connection.

use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, timeout};
use tracing::debug;

use crate::ServerError;

/// Beyond this many the oldest is dropped, so that silent connections cannot keep others out.
const MAX_CONNECTIONS: usize = 64;
const EXCHANGE_TIMEOUT: Duration = Duration::from_secs(60);
/// A failed accept usually means that descriptors have run out, which takes a while to pass.
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

/// `flag` is the setting to change if the address cannot be had.
pub(crate) async fn bind(
    address: SocketAddr,
    flag: &'static str,
) -> Result<TcpListener, ServerError> {
    let bound = TcpListener::bind(address).await;
    bound.map_err(|cause| ServerError::ListenTcp { address, flag, cause })
}

/// Runs `exchange` on every connection, until one of them gives a value.
pub(crate) async fn serve<T, F>(listener: TcpListener, exchange: impl Fn(TcpStream) -> F) -> T
where
    T: Send + 'static,
    F: Future<Output = io::Result<Option<T>>> + Send + 'static,
{
    let (mut exchanges, mut by_age) = (JoinSet::new(), VecDeque::<AbortHandle>::new());
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((stream, _)) => {
                    by_age.retain(|exchange| !exchange.is_finished());
                    if by_age.len() == MAX_CONNECTIONS {
                        by_age.pop_front().iter().for_each(AbortHandle::abort);
                    }
                    by_age.push_back(exchanges.spawn(timeout(EXCHANGE_TIMEOUT, exchange(stream))));
                }
                Err(cause) => {
                    debug!("cannot accept a TCP connection: {cause}");
                    sleep(ACCEPT_BACKOFF).await;
                }
            },
            Some(ended) = exchanges.join_next() => {
                if let Ok(Ok(Ok(Some(value)))) = ended {
                    return value;
                }
            }
        }
    }
}
