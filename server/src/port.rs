//! Gives a server that listens on port 0 the port that it had before, so that its invite holds.

use std::path::Path;

use myriad_session::files;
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
    folder: &Path,
    options: &ServerOptions,
) -> Result<Listener, ServerError> {
    if options.listen.port() != 0 {
        return Listener::bind(options);
    }
    let path = folder.join(FILE);
    if let Ok(Some(Picked { port })) = files::read(&path) {
        let mut as_before = options.clone();
        as_before.listen.set_port(port);
        match Listener::bind(&as_before) {
            Ok(listener) => return Ok(listener),
            Err(_) => warn!("UDP port {port} is no longer free, so the invite has changed"),
        }
    }
    let listener = Listener::bind(options)?;
    if let Err(cause) = files::write(&path, &Picked { port: listener.local_address().port() }) {
        warn!("cannot write {} ({cause}), so a restart will change the invite", path.display());
    }
    Ok(listener)
}
