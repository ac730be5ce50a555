//! Gives a server that listens on port 0 the port that it had before, so that its invite holds.

use myriad_platform::files;
use myriad_store::disk::DataFolder;
use serde::{Deserialize, Serialize};
use tracing::warn;

use crate::quic::Listener;
use crate::{ServerError, ServerOptions};

const FILE: &str = "port.toml";

#[derive(Serialize, Deserialize)]
struct Picked {
    port: u16,
}

pub(crate) fn bind_as_before(
    folder: &DataFolder,
    options: &ServerOptions,
) -> Result<Listener, ServerError> {
    if options.listen.port() != 0 {
        return Listener::bind(options);
    }
    let path = folder.path().join(FILE);
    let as_before = files::read(&path).ok().flatten().and_then(|Picked { port }| {
        let mut as_before = options.clone();
        as_before.listen.set_port(port);
        let lost = |_: &_| warn!("UDP port {port} is no longer free, so the invite has changed");
        Listener::bind(&as_before).inspect_err(lost).ok()
    });
    let listener = as_before.map_or_else(|| Listener::bind(options), Ok)?;
    if let Err(cause) = folder.keep(FILE, &Picked { port: listener.address.port() }) {
        warn!("cannot write {} ({cause}), so a restart will change the invite", path.display());
    }
    Ok(listener)
}
