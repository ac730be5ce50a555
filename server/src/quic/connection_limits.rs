//! Counts connections, in all and by address, and decides which newcomers get a handshake.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use myriad_host::RateLimit;
use myriad_protocol::control::ServerTime;
use myriad_web::network_of;

use crate::ServerOptions;
use crate::metrics::{JOINING_TOO_FAST, TOO_MANY, TOO_MANY_FROM_ADDRESS};

/// The most connections that may be on their way in. Further clients ask again by themselves.
const MAX_HANDSHAKES: u32 = 512;
/// Beyond this many, a client must first show that its address is its own.
const RETRY_ABOVE: u32 = 32;
/// An address may replace all of its connections in this time, and twice over in a burst.
const TURNOVER: Duration = Duration::from_secs(16);

/// Clones share their counts.
#[derive(Clone)]
pub(super) struct ConnectionLimits(Arc<Mutex<Occupancy>>);

/// Why a newcomer gets no handshake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LimitReached {
    /// It must first answer a packet sent to its address.
    Unproven,
    /// It is not answered, and so asks again.
    Later,
    /// With the reason, for the log and the metrics.
    Refused(&'static str),
}

/// One connection's place, which is free again when this is dropped.
pub(super) struct Permit {
    limits: ConnectionLimits,
    /// `None` while the address may be forged, which must cost its true owner nothing.
    address: Option<IpAddr>,
    is_inside: bool,
}

struct Occupancy {
    max_connections: u32,
    max_per_address: Option<u32>,
    connections: u32,
    handshakes: u32,
    addresses: HashMap<IpAddr, Address>,
    /// When there are this many addresses, those with nothing to remember are forgotten.
    sweep_at: usize,
}

#[derive(Clone, Copy)]
struct Address {
    connections: u32,
    joins: RateLimit,
}

impl ConnectionLimits {
    pub(super) fn new(options: &ServerOptions) -> Self {
        Self(Arc::new(Mutex::new(Occupancy {
            max_connections: options.connection_limit(),
            max_per_address: options.max_per_address,
            connections: 0,
            handshakes: 0,
            addresses: HashMap::new(),
            sweep_at: 0,
        })))
    }

    /// An address `is_proven` once a packet sent there has been answered.
    pub(super) fn open(
        &self,
        ip: IpAddr,
        is_proven: bool,
        now: ServerTime,
    ) -> Result<Permit, LimitReached> {
        let mut tally = self.tally();
        let address = network_of(ip);
        // A stranger is spared the round trip. Whoever has been here lately is counted exactly.
        let is_known = tally.addresses.contains_key(&address);
        if !is_proven && (is_known || tally.handshakes >= RETRY_ABOVE) {
            return Err(LimitReached::Unproven);
        }
        if tally.connections >= tally.max_connections {
            return Err(LimitReached::Refused(TOO_MANY));
        }
        if tally.handshakes >= MAX_HANDSHAKES {
            return Err(LimitReached::Later);
        }
        if is_proven {
            tally.enter(address, now)?;
        } else {
            tally.note(address, now);
        }
        tally.connections += 1;
        tally.handshakes += 1;
        Ok(Permit { limits: self.clone(), address: is_proven.then_some(address), is_inside: false })
    }

    fn tally(&self) -> MutexGuard<'_, Occupancy> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Permit {
    /// The TLS handshake is done, which proves the address.
    pub(super) fn prove(&mut self, ip: IpAddr, now: ServerTime) {
        if self.address.is_none() {
            let mut tally = self.limits.tally();
            if let Some(known) = tally.note(*self.address.insert(network_of(ip)), now) {
                known.connections += 1;
                known.joins.borrow(1, now);
            }
        }
    }

    /// The hello has been checked, so this is no longer a handshake.
    pub(super) fn step_inside(&mut self) {
        if !std::mem::replace(&mut self.is_inside, true) {
            self.limits.tally().handshakes -= 1;
        }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut tally = self.limits.tally();
        tally.connections -= 1;
        tally.handshakes -= u32::from(!self.is_inside);
        if let Some(known) = self.address.and_then(|address| tally.addresses.get_mut(&address)) {
            known.connections -= 1;
        }
    }
}

impl Occupancy {
    fn enter(&mut self, address: IpAddr, now: ServerTime) -> Result<(), LimitReached> {
        let Some((most, known)) = self.max_per_address.zip(self.note(address, now)) else {
            return Ok(());
        };
        if known.connections >= most {
            return Err(LimitReached::Refused(TOO_MANY_FROM_ADDRESS));
        }
        if !known.joins.spend(now) {
            return Err(LimitReached::Refused(JOINING_TOO_FAST));
        }
        known.connections += 1;
        Ok(())
    }

    /// `None` where addresses have no limit, and so are not kept.
    fn note(&mut self, address: IpAddr, now: ServerTime) -> Option<&mut Address> {
        let most = self.max_per_address?.max(1);
        if self.addresses.len() >= self.sweep_at {
            self.addresses.retain(|_, it| it.connections > 0 || !it.joins.is_repaid(now));
            self.sweep_at = self.addresses.len() * 2 + 64;
        }
        let joins = RateLimit::new(TURNOVER / most, most.saturating_mul(2));
        Some(self.addresses.entry(address).or_insert(Address { connections: 0, joins }))
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    const NOW: ServerTime = ServerTime(0);

    fn limits(max_connections: u32, max_per_address: u32) -> ConnectionLimits {
        let mut options = ServerOptions::local(Default::default());
        options.max_connections = Some(max_connections);
        options.max_per_address = Some(max_per_address);
        ConnectionLimits::new(&options)
    }

    fn ip(number: u32) -> IpAddr {
        Ipv4Addr::from_bits(number).into()
    }

    #[test]
    fn a_network_counts_as_one_address_and_a_place_is_free_once_it_is_left() {
        let limits = limits(4, 2);
        let open = |ip: &str| limits.open(ip.parse().unwrap(), true, NOW);
        let first = [open("2001:db8::1"), open("2001:db8::ffff:2")];
        assert_eq!(open("2001:db8::3").err(), Some(LimitReached::Refused("too_many_from_address")));
        let others = [open("192.0.2.1"), open("::ffff:192.0.2.1")];
        assert!(first.iter().chain(&others).all(Result::is_ok));
        assert_eq!(open("192.0.2.2").err(), Some(LimitReached::Refused("too_many_connections")));

        drop(first);
        assert_eq!(open("192.0.2.1").err(), Some(LimitReached::Refused("too_many_from_address")));
        assert!(open("2001:db8::3").is_ok());
    }

    #[test]
    fn an_address_joins_in_a_burst_and_then_at_its_rate() {
        let limits = limits(100, 32);
        let joins = |now| (0..99).filter(|_| limits.open(ip(1), true, now).is_ok()).count();
        assert_eq!([NOW, NOW + Duration::from_secs(1)].map(joins), [64, 2]);
    }

    #[test]
    fn a_forged_address_costs_its_owner_nothing_and_a_true_one_is_counted() {
        let limits = limits(100, 1);
        let _forged = limits.open(ip(1), false, NOW).unwrap();
        assert_eq!(limits.open(ip(1), false, NOW).err(), Some(LimitReached::Unproven));
        assert!(limits.open(ip(1), true, NOW).is_ok());

        let mut permit = limits.open(ip(2), false, NOW).unwrap();
        permit.prove(ip(2), NOW);
        assert_eq!(
            limits.open(ip(2), true, NOW).err(),
            Some(LimitReached::Refused("too_many_from_address"))
        );
    }

    #[test]
    fn many_handshakes_need_proof_and_then_have_to_wait() {
        let limits = limits(1000, 1);
        let open =
            |is_proven| (1..).map_while(|n| limits.open(ip(n), is_proven, NOW).ok()).collect();
        let (unproven, mut proven): (Vec<_>, Vec<_>) = (open(false), open(true));
        assert_eq!([unproven.len(), proven.len()], [32, 480]);
        assert_eq!(limits.open(ip(0), true, NOW).err(), Some(LimitReached::Later));

        proven[0].step_inside();
        assert!(limits.open(ip(0), true, NOW).is_ok());
    }

    #[test]
    fn addresses_that_have_gone_are_forgotten() {
        let limits = limits(100, 32);
        for n in 0..10_000 {
            limits.open(ip(n), true, NOW + Duration::from_secs(n.into())).unwrap();
        }
        assert!(limits.tally().addresses.len() < 100);
    }
}
