//! What `deploy/` relies on in the server: the Agones sidecar's calls, and the dashboard's metrics.

mod agones;
mod dashboard;
mod process;
mod sidecar;
