//! A UDP network in memory: a server, and a line to it for each guest, on which things go wrong.

mod socket;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::time::Duration;

use fastrand::Rng;
use tokio::time::Instant;

pub(crate) use self::socket::Socket;

/// These addresses are reserved for documentation, and no packet leaves the process.
const SERVER: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1)), 7447);
const GUESTS: [u8; 3] = [198, 51, 100];
/// The UDP payload that Ethernet carries.
const ETHERNET_BYTES: usize = 1472;

/// One guest's way to the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LineId(usize);

/// What a line can do to its packets.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Harm {
    /// The shares lost on the way to the server, and from it.
    Loss { up: f32, down: f32 },
    /// This share arrives twice, the copy up to two seconds late.
    Duplication(f32),
    /// Each packet takes up to this much longer.
    Reordering(Duration),
    /// Larger packets vanish without a word.
    Mtu(usize),
    /// Packets are held, and all arrive when it ends.
    Stall,
}

/// Clones are the same network.
#[derive(Clone)]
pub(crate) struct Net(Arc<Mutex<Wires>>);

struct Wires {
    rng: Rng,
    lines: Vec<Line>,
    plugs: BTreeMap<u64, Plug>,
    /// Numbers sockets and packets alike.
    serial: u64,
    trace: DefaultHasher,
    origin: Instant,
}

struct Line {
    delay: Duration,
    mtu: usize,
    /// Each with its end.
    harms: Vec<(Harm, Instant)>,
}

/// A socket's place on the network.
struct Plug {
    address: SocketAddr,
    /// The server has none.
    line: Option<LineId>,
    /// The sender and the payload, by the time of arrival.
    inbox: BTreeMap<(Instant, u64), (SocketAddr, Vec<u8>)>,
    reader: Option<Waker>,
}

impl Harm {
    pub(crate) const BLACKOUT: Self = Self::Loss { up: 1.0, down: 1.0 };
}

impl Net {
    pub(crate) fn new(rng: Rng) -> Self {
        Self(Arc::new(Mutex::new(Wires {
            rng,
            lines: Vec::new(),
            plugs: BTreeMap::new(),
            serial: 0,
            trace: DefaultHasher::new(),
            origin: Instant::now(),
        })))
    }

    pub(crate) fn lay_line(&self, delay: Duration) -> LineId {
        let lines = &mut self.wires().lines;
        lines.push(Line { delay, mtu: ETHERNET_BYTES, harms: Vec::new() });
        LineId(lines.len() - 1)
    }

    /// A socket at the end of `line`, or the server's. Any that was there goes dead.
    pub(crate) fn plug_in(&self, line: Option<LineId>) -> Arc<Socket> {
        self.unplug(line);
        let wires = &mut *self.wires();
        let address = match line {
            Some(line) => guest_address(line.0 as u8 + 1, &mut wires.rng),
            None => SERVER,
        };
        wires.serial += 1;
        wires
            .plugs
            .insert(wires.serial, Plug { address, line, inbox: BTreeMap::new(), reader: None });
        Arc::new(Socket::new(self.clone(), wires.serial, address))
    }

    /// The socket there neither sends nor receives again, as if its process had been killed.
    pub(crate) fn unplug(&self, line: Option<LineId>) {
        self.wires().plugs.retain(|_, plug| plug.line != line);
    }

    pub(crate) fn harm(&self, line: LineId, harm: Harm, span: Duration) {
        self.wires().lines[line.0].harms.push((harm, Instant::now() + span));
    }

    /// Unlike a [`Harm`], this is for good.
    pub(crate) fn narrow(&self, line: LineId, mtu: usize) {
        let line = &mut self.wires().lines[line.0];
        line.mtu = line.mtu.min(mtu);
    }

    /// The guest's router gives it another port, or it moves to another network. Its own socket
    /// notices nothing, and what was on its way to the old address is lost.
    pub(crate) fn change_address(&self, line: LineId, only_the_port: bool) {
        let Wires { rng, plugs, .. } = &mut *self.wires();
        for plug in plugs.values_mut().filter(|plug| plug.line == Some(line)) {
            let new = guest_address(rng.u8(100..255), rng);
            let ip = if only_the_port { plug.address.ip() } else { new.ip() };
            plug.address = SocketAddr::new(ip, new.port());
            plug.inbox.clear();
        }
    }

    /// Wakes every socket that has something to read.
    pub(crate) fn deliver(&self) {
        let (now, wires) = (Instant::now(), &mut *self.wires());
        wires.lines.iter_mut().for_each(|line| line.harms.retain(|&(_, end)| now < end));
        for plug in wires.plugs.values_mut() {
            if plug.inbox.keys().next().is_some_and(|&(due, _)| due <= now) {
                plug.reader.take().into_iter().for_each(Waker::wake);
            }
        }
    }

    pub(crate) fn is_harmless(&self) -> bool {
        self.wires().lines.iter().all(|line| line.harms.is_empty())
    }

    /// A hash of the time, the ends and the length of every packet so far.
    pub(crate) fn trace(&self) -> u64 {
        self.wires().trace.finish()
    }

    fn wires(&self) -> MutexGuard<'_, Wires> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Wires {
    fn send(&mut self, plug: u64, to: SocketAddr, payload: &[u8]) {
        let Some(&Plug { address: from, line, .. }) = self.plugs.get(&plug) else { return };
        let now = Instant::now();
        (now - self.origin, from, to, payload.len()).hash(&mut self.trace);
        let Some(receiver) = self.plugs.values_mut().find(|plug| plug.address == to) else {
            return;
        };
        let line = &self.lines[line.or(receiver.line).expect("one end is a guest").0];
        for due in line.arrivals(payload.len(), to == SERVER, now, &mut self.rng) {
            self.serial += 1;
            receiver.inbox.insert((due, self.serial), (from, payload.to_vec()));
        }
    }

    fn receive(&mut self, plug: u64, reader: &Waker) -> Option<(SocketAddr, Vec<u8>)> {
        let plug = self.plugs.get_mut(&plug)?;
        let first = plug.inbox.first_entry().filter(|first| first.key().0 <= Instant::now());
        first.map(|first| first.remove()).or_else(|| {
            plug.reader = Some(reader.clone());
            None
        })
    }
}

impl Line {
    /// When a packet arrives, and when its copy does.
    fn arrivals(
        &self,
        bytes: usize,
        is_up: bool,
        now: Instant,
        rng: &mut Rng,
    ) -> impl Iterator<Item = Instant> + use<> {
        let (mut due, mut is_lost, mut echo) = (now + self.delay, bytes > self.mtu, None);
        for &(harm, end) in &self.harms {
            match harm {
                Harm::Loss { up, down } => is_lost |= rng.f32() < if is_up { up } else { down },
                Harm::Duplication(share) if rng.f32() < share => {
                    echo = Some(Duration::from_secs(2).mul_f32(rng.f32().powi(4)));
                }
                Harm::Duplication(_) => {}
                Harm::Reordering(most) => due += most.mul_f32(rng.f32()),
                Harm::Mtu(mtu) => is_lost |= bytes > mtu,
                Harm::Stall => due = due.max(end),
            }
        }
        [due].into_iter().chain(echo.map(|lag| due + lag)).filter(move |_| !is_lost)
    }
}

fn guest_address(host: u8, rng: &mut Rng) -> SocketAddr {
    let [a, b, c] = GUESTS;
    (Ipv4Addr::new(a, b, c, host), rng.u16(1024..)).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// Sends a packet of `bytes` each millisecond for a second, and gives the times of arrival.
    fn arrivals(harm: Harm, bytes: usize, is_up: bool) -> Vec<Duration> {
        let (start, mut rng) = (Instant::now(), Rng::with_seed(1));
        let line = Line { delay: MS * 10, mtu: 1400, harms: vec![(harm, start + MS * 2000)] };
        let all = (0..1000).flat_map(|ms| line.arrivals(bytes, is_up, start + MS * ms, &mut rng));
        all.map(|due| due - start).collect()
    }

    #[test]
    fn each_harm_does_what_it_says() {
        let loss = Harm::Loss { up: 0.3, down: 0.0 };
        assert!((650..750).contains(&arrivals(loss, 100, true).len()));
        assert_eq!(arrivals(loss, 100, false), Vec::from_iter((10..1010).map(|ms| MS * ms)));
        assert!(arrivals(loss, 1401, false).is_empty());
        assert!(arrivals(Harm::BLACKOUT, 100, false).is_empty());
        assert!((1450..1550).contains(&arrivals(Harm::Duplication(0.5), 100, true).len()));
        assert!(!arrivals(Harm::Reordering(MS * 50), 100, true).is_sorted());
        assert_eq!([900, 901].map(|bytes| arrivals(Harm::Mtu(900), bytes, true).len()), [1000, 0]);
        assert_eq!(arrivals(Harm::Stall, 100, true), [MS * 2000; 1000]);
    }
}
