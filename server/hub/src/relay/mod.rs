//! Passes packets between each registered host and that host's guests, and nowhere else.

mod rooms;
#[cfg(test)]
mod tests;
mod udp;

use std::io;
use std::net::UdpSocket;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use quinn::AsyncUdpSocket;
use tokio::sync::mpsc;

pub(crate) use self::rooms::{HostLine, Rooms, UdpPath};
use self::udp::UdpOutbox;
use crate::cli::RelayLimits;
use crate::metrics::Metrics;

const SWEEP_INTERVAL: Duration = Duration::from_secs(1);

/// [`Rooms`] with their UDP socket and the clock. Clones are the same.
#[derive(Clone)]
pub(crate) struct Relay {
    rooms: Arc<Mutex<Rooms>>,
    pub(crate) socket: Arc<dyn AsyncUdpSocket>,
}

impl Relay {
    /// Relays for as long as the current runtime runs. Packets that are from no host and
    /// no guest go to `leftovers`.
    pub(crate) fn start(
        socket: UdpSocket,
        limits: RelayLimits,
        metrics: Arc<Metrics>,
        leftovers: mpsc::Sender<(UdpPath, Vec<u8>)>,
    ) -> io::Result<Self> {
        let rooms = Arc::new(Rooms::new(limits, socket.local_addr()?.port(), metrics).into());
        let relay = Self { rooms, socket: myriad_transport::wrap_udp_socket(socket)? };
        tokio::spawn(udp::receive(relay.clone(), leftovers));
        let swept = relay.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(SWEEP_INTERVAL).await;
                swept.rooms().sweep(Instant::now());
            }
        });
        Ok(relay)
    }

    pub(crate) fn rooms(&self) -> MutexGuard<'_, Rooms> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has `pass_on` hand the rooms some packets, and sends what comes of them.
    pub(crate) fn forward<T>(
        &self,
        pass_on: impl FnOnce(&mut Rooms, &mut UdpOutbox, Instant) -> T,
    ) -> T {
        pass_on(&mut self.rooms(), &mut UdpOutbox::new(&*self.socket), Instant::now())
    }
}
