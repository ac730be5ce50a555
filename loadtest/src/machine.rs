//! What the figures were measured with.

use myriad_platform::machine::{field, megabytes};
use myriad_protocol::control::Version;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Builds {
    pub(crate) loadtest: &'static str,
    /// `release`, or `debug`, whose figures are worth little.
    pub(crate) build: &'static str,
    pub(crate) protocol: u16,
    pub(crate) server: Option<String>,
}

/// The computer that runs the bots. The model and the memory are known on Linux only.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Hardware {
    pub(crate) cpu: Option<String>,
    pub(crate) cores: Option<usize>,
    pub(crate) memory_mb: Option<f64>,
    pub(crate) os: &'static str,
    pub(crate) arch: &'static str,
}

impl Builds {
    pub(crate) fn with_server(server: Option<String>) -> Self {
        let build = if cfg!(debug_assertions) { "debug" } else { "release" };
        Self { loadtest: env!("CARGO_PKG_VERSION"), build, protocol: Version::CURRENT.0, server }
    }
}

impl Hardware {
    pub(crate) fn detect() -> Self {
        Self {
            cpu: field("/proc/cpuinfo", "model name"),
            cores: std::thread::available_parallelism().ok().map(usize::from),
            memory_mb: megabytes("/proc/meminfo", "MemTotal"),
            os: std::env::consts::OS,
            arch: std::env::consts::ARCH,
        }
    }
}

/// The memory that this process holds.
pub fn resident_mb() -> Option<f64> {
    megabytes("/proc/self/status", "VmRSS")
}
