//! How often each address may create a match.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use myriad_platform::{Rate, TokenBucket};
use myriad_web::network_of;

const HOUR: Duration = Duration::from_secs(3600);

pub(super) struct Creations {
    rate: Rate,
    by_network: HashMap<IpAddr, TokenBucket>,
}

impl Creations {
    pub(super) fn new(per_hour: u32) -> Self {
        Self { rate: Rate { burst: per_hour, period: HOUR }, by_network: HashMap::new() }
    }

    pub(super) fn allow(&mut self, by: IpAddr, now: Instant) -> bool {
        self.by_network.retain(|_, bucket| !bucket.is_full(now));
        let bucket = self.by_network.entry(network_of(by));
        bucket.or_insert(TokenBucket::new(self.rate, now)).spend(1, now)
    }
}
