//! Counts whatever is limited both in all and for each address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use myriad_relay::Denial;

/// Clones share their counts.
#[derive(Clone, Debug)]
pub struct Places(Arc<Mutex<Counts>>);

/// It is free again when this is dropped.
#[derive(Debug)]
pub struct Place {
    places: Places,
    network: Option<IpAddr>,
}

#[derive(Debug)]
struct Counts {
    most: u32,
    most_per_address: u32,
    taken: u32,
    by_network: HashMap<IpAddr, u32>,
}

impl Places {
    pub fn new(most: u32, most_per_address: u32) -> Self {
        Self(Arc::new(Counts { most, most_per_address, taken: 0, by_network: [].into() }.into()))
    }

    /// Without an address, it counts only towards the total.
    pub fn take(&self, address: Option<IpAddr>) -> Result<Place, Denial> {
        let (mut counts, network) = (self.counts(), address.map(network_of));
        let theirs = network.and_then(|network| counts.by_network.get(&network));
        if theirs.is_some_and(|&theirs| theirs >= counts.most_per_address) {
            return Err(Denial::TooManyFromAddress);
        }
        if counts.taken >= counts.most {
            return Err(Denial::Full);
        }
        counts.taken += 1;
        network.into_iter().for_each(|it| *counts.by_network.entry(it).or_default() += 1);
        Ok(Place { places: self.clone(), network })
    }

    pub fn taken(&self) -> u32 {
        self.counts().taken
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = self.places.counts();
        counts.taken -= 1;
        if let Some(network) = self.network
            && let Some(theirs @ 2..) = counts.by_network.remove(&network)
        {
            counts.by_network.insert(network, theirs - 1);
        }
    }
}

/// One subscriber has a whole /64, and could use a new address for each connection.
pub fn network_of(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ipv4 => ipv4,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_limits_hold_and_nothing_is_remembered_of_those_who_left() {
        let places = Places::new(3, 2);
        let take = |ip: &str| places.take(ip.parse().ok());
        let mut held = vec![take("2001:db8::1").unwrap(), take("2001:db8::2").unwrap()];
        assert_eq!(take("2001:db8::3").unwrap_err(), Denial::TooManyFromAddress);
        held.push(take("192.0.2.1").unwrap());
        assert_eq!(take("a proxy").unwrap_err(), Denial::Full);

        held.remove(0);
        held.push(take("2001:db8::3").unwrap());
        held.clear();
        assert_eq!((places.taken(), places.counts().by_network.len()), (0, 0));
    }
}
