//! Guests whose packets do not come straight to the UDP port: through the page's WebSockets, or
//! through a hub. QUIC sees each tunnel as one more interface of the same socket.

pub(crate) mod hub;
pub(crate) mod site;
mod socket;

pub(crate) use self::socket::{Interface, TunnelledSocket};
