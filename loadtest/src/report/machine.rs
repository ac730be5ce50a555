//! What the figures were measured with.

use myriad_protocol::control::Version;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Versions {
    pub(super) loadtest: &'static str,
    /// `release`, or `debug`, whose figures are worth little.
    pub(super) build: &'static str,
    pub(super) protocol: u16,
    pub(super) server: Option<String>,
}

/// The computer that runs the bots. The model and the memory are known on Linux only.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Hardware {
    pub(super) cpu: Option<String>,
    pub(super) cores: Option<usize>,
    pub(super) memory_mb: Option<f64>,
    pub(super) os: &'static str,
    pub(super) arch: &'static str,
}

impl Versions {
    pub(super) fn with_server(server: Option<String>) -> Self {
        let build = if cfg!(debug_assertions) { "debug" } else { "release" };
        Self { loadtest: env!("CARGO_PKG_VERSION"), build, protocol: Version::CURRENT.0, server }
    }
}

impl Hardware {
    pub(super) fn detect() -> Self {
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

fn megabytes(file: &str, name: &str) -> Option<f64> {
    let kibibytes: f64 = field(file, name)?.strip_suffix(" kB")?.parse().ok()?;
    Some((kibibytes * 1024.0 / 1e5).round() / 10.0)
}

fn field(file: &str, name: &str) -> Option<String> {
    let text = std::fs::read_to_string(file).ok()?;
    let mut fields = text.lines().filter_map(|line| line.split_once(':'));
    fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim().to_owned())
}
