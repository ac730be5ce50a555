//! The failures of a server in an Agones Fleet.

/// One sentence that names the cause and the way out.
#[derive(Debug, thiserror::Error)]
pub enum AgonesError {
    #[error("AGONES_SDK_HTTP_PORT names no port; use --agones only in a pod of an Agones Fleet.")]
    NoSidecar,
    #[error("The Agones sidecar failed {call} ({cause}); see the log of its container.")]
    Call { call: String, cause: String },
    #[error("Agones has given this server no address or port; declare a UDP port in the Fleet.")]
    NoAddress,
    #[error("Agones has not recorded the invite; see the log of the sidecar's container.")]
    NotRecorded,
}
