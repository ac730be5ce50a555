//! What `deploy/` relies on in the server: the Agones sidecar's calls, and the dashboard's metrics.

mod agones;
mod dashboard;
mod sidecar;

const SERVER: &str = env!("CARGO_BIN_EXE_myriad-server");
