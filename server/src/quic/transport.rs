//! The QUIC settings of each connection.

use std::sync::Arc;

use myriad_transport::settings;
use quinn::ServerConfig;

use super::Credentials;
use super::congestion::{DeliveredRate, Factory};

pub(super) struct Transport {
    base: ServerConfig,
    segmentation_offload: bool,
}

impl Transport {
    pub(super) fn new(credentials: &Credentials, segmentation_offload: bool) -> Self {
        Self { base: settings::server(credentials.certified_key.clone()), segmentation_offload }
    }

    /// The settings for one connection, whose congestion control follows `rate`.
    pub(super) fn config(&self, rate: Arc<DeliveredRate>) -> ServerConfig {
        let mut transport = settings::server_connection();
        transport
            .enable_segmentation_offload(self.segmentation_offload)
            .congestion_controller_factory(Arc::new(Factory(rate)));
        let mut config = self.base.clone();
        config.transport_config(Arc::new(transport));
        config
    }
}
