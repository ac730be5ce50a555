//! Moves a page's packets from its WebSocket to WebTransport datagrams, where its browser can.
//!
//! On a lossy link, TCP holds every packet back behind a lost one, and most systems' TCP takes the
//! loss for congestion. The WebSocket carries the guest until datagrams are known to work both
//! ways, and again if they stop.

mod endpoint;
mod socket;

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bytes::Bytes;
use myriad_relay::api::{DATAGRAM_BYTES, DatagramOffer, SILENCE};
use myriad_transport::random;
use myriad_web::Places;
use myriad_web::tunnel::Allowance;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, interval};

use self::endpoint::{Listener, Session};
pub(crate) use self::socket::SharedSocket;

/// Well within [`SILENCE`], and a proxy's patience.
const KEEP_ALIVE: Duration = Duration::from_secs(3);

pub(crate) struct WebTransport {
    listener: Listener,
    /// By the path at which each is expected.
    awaited: Mutex<HashMap<String, oneshot::Sender<Session>>>,
}

/// One guest's offer, which lapses when this is dropped.
pub(crate) struct Upgrade {
    hub: Arc<WebTransport>,
    pub(crate) offer: DatagramOffer,
    session: oneshot::Receiver<Session>,
}

impl WebTransport {
    /// Serves for as long as the current runtime runs. `handshakes` bounds those under way.
    pub(crate) fn start(socket: Arc<SharedSocket>, handshakes: Places) -> io::Result<Arc<Self>> {
        let hub = Arc::new(Self { listener: Listener::new(socket)?, awaited: Mutex::default() });
        let serving = hub.clone();
        tokio::spawn(async move {
            let claimant = serving.clone();
            serving.listener.serve(handshakes, move |path| claimant.awaited().remove(path)).await;
        });
        Ok(hub)
    }

    pub(crate) fn port(&self) -> u16 {
        self.listener.port
    }

    pub(crate) fn offer(self: &Arc<Self>) -> Upgrade {
        let (path, (arrive, session)) =
            (format!("/{:032x}", u128::from_le_bytes(random())), oneshot::channel());
        self.awaited().insert(path.clone(), arrive);
        let offer = DatagramOffer { port: self.port(), path, sha256: self.listener.certificate() };
        Upgrade { hub: self.clone(), offer, session }
    }

    fn awaited(&self) -> MutexGuard<'_, HashMap<String, oneshot::Sender<Session>>> {
        self.awaited.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Upgrade {
    /// Sends each of `to_guest` the best way that there is, until those end.
    /// `switched` is called when datagrams take over.
    pub(crate) async fn route(
        mut self,
        mut to_guest: mpsc::Receiver<Bytes>,
        websocket: mpsc::Sender<Bytes>,
        from_guest: impl Fn(Bytes),
        switched: impl Fn(),
    ) {
        let (mut session, mut is_in_use) = (None::<Session>, false);
        let (mut allowance, mut beats) = (Allowance::default(), interval(KEEP_ALIVE));
        let mut sent_at = Instant::now();
        loop {
            tokio::select! {
                packet = to_guest.recv() => {
                    let Some(packet) = packet else { return };
                    sent_at = Instant::now();
                    match session.as_ref().filter(|_| is_in_use) {
                        // Only a host's search for a larger size is longer, and that must fail.
                        _ if packet.len() > DATAGRAM_BYTES => {}
                        Some(session) => session.send(&packet),
                        None => drop(websocket.try_send(packet)),
                    }
                }
                arrived = &mut self.session, if !self.session.is_terminated() => session = arrived.ok(),
                datagram = async { session.as_ref()?.receive().await }, if session.is_some() => {
                    match datagram.filter(|it| allowance.admits(it)).zip(session.as_ref()) {
                        // No QUIC packet is all zeros. The page waits for this echo before it switches.
                        Some((probe, session)) if probe.iter().all(|&it| it == 0) => session.send(&probe),
                        Some((packet, _)) => {
                            if !std::mem::replace(&mut is_in_use, true) {
                                switched();
                            }
                            from_guest(packet);
                        }
                        None => (session, is_in_use) = (None, false),
                    }
                }
                _ = beats.tick(), if is_in_use && sent_at.elapsed() < SILENCE => {
                    websocket.try_send(Bytes::new()).ok();
                }
            }
        }
    }
}

impl Drop for Upgrade {
    fn drop(&mut self) {
        self.hub.awaited().remove(&self.offer.path);
    }
}
