//! The hub's figures, for Prometheus.

use myriad_relay::Denial;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::{Registry, Unit};

pub(crate) struct Metrics {
    registry: Registry,
    pub(crate) rooms: Gauge,
    pub(crate) guests: Gauge,
    pub(crate) matches: Gauge,
    pub(crate) bytes_to_guests: Counter,
    pub(crate) bytes_to_hosts: Counter,
    pub(crate) dropped_packets: Counter,
    pub(crate) upgrades: Counter,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
}

impl Default for Metrics {
    fn default() -> Self {
        let mut registry = Registry::with_prefix("myriad_hub");
        let [rooms, guests, matches] = [
            ("rooms", "Registered rooms"),
            ("guests", "Guests who are being relayed, or hold a ticket"),
            ("matches", "The hub's own matches on this computer"),
        ]
        .map(|(name, help)| {
            let gauge = Gauge::default();
            registry.register(name, help, gauge.clone());
            gauge
        });
        let relayed = Family::<[(&str, &str); 1], Counter>::default();
        let [bytes_to_guests, bytes_to_hosts] =
            ["guests", "hosts"].map(|to| relayed.get_or_create(&[("to", to)]).clone());
        registry.register_with_unit("relayed", "Packets passed on", Unit::Bytes, relayed);
        let (dropped_packets, refusals) = (Counter::default(), Family::default());
        let help = "Packets over a guest's limit, or for a full queue";
        registry.register("dropped_packets", help, dropped_packets.clone());
        registry.register("refusals", "Guests, hosts and creations turned away", refusals.clone());
        let upgrades = Counter::default();
        registry.register(
            "upgrades",
            "Pages that have gone over to WebTransport",
            upgrades.clone(),
        );
        Self {
            registry,
            rooms,
            guests,
            matches,
            bytes_to_guests,
            bytes_to_hosts,
            dropped_packets,
            upgrades,
            refusals,
        }
    }
}

impl Metrics {
    pub(crate) fn refused(&self, denial: Denial) {
        self.refusals.get_or_create(&[("reason", denial.code())]).inc();
    }

    pub(crate) fn render(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("a string takes anything");
        text
    }
}
