//! Lists a server on the local network, by mDNS.

use std::net::SocketAddr;

use mdns_sd::ServiceInfo;
use myriad_protocol::control::{Invite, Name, Token};
use tracing::info;

use crate::{Daemon, LanError, SERVICE, key, sole_address};

/// What a listing tells those who find it about getting in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    /// They need the invite from the host.
    Invited,
    /// The server asks for no secret.
    Open,
    /// The listing holds the invite, so that everybody on the network learns the secret.
    SharedInvite,
}

/// Keeps a server listed until it is dropped.
pub struct Beacon {
    _daemon: Daemon,
}

impl Beacon {
    pub fn start(
        name: &str,
        listening: SocketAddr,
        token: Token,
        admission: Admission,
    ) -> Result<Self, LanError> {
        let service = describe(name, listening, token, admission)?;
        let daemon = Daemon::start()?;
        daemon.0.register(service)?;
        info!(?admission, "listed on the local network");
        Ok(Self { _daemon: daemon })
    }
}

fn describe(
    name: &str,
    listening: SocketAddr,
    token: Token,
    admission: Admission,
) -> Result<ServiceInfo, LanError> {
    let fingerprint = token.fingerprint.to_string();
    // Names repeat and outgrow a DNS label; this does neither.
    let label = format!("myriad-{}-{}", &fingerprint[..12], listening.port());
    let mut text =
        vec![(key::NAME, Name::lossy(name).to_string()), (key::FINGERPRINT, fingerprint)];
    text.extend(match admission {
        Admission::Invited => None,
        Admission::Open => Some((key::OPEN, "1".to_owned())),
        Admission::SharedInvite => {
            Some((key::INVITE, Invite::new(listening, Some(token)).to_string()))
        }
    });
    let sole = sole_address(listening)?;
    let (host, ip) = (format!("{label}.local."), sole.map(|ip| ip.to_string()).unwrap_or_default());
    let service = ServiceInfo::new(SERVICE, &label, &host, ip, listening.port(), &text[..])?;
    Ok(if sole.is_some() { service } else { service.enable_addr_auto() })
}

#[cfg(test)]
mod tests {
    use myriad_protocol::control::{Fingerprint, Secret};

    use super::*;

    const TOKEN: Token = Token { fingerprint: Fingerprint([1; 20]), secret: Secret([2; 10]) };

    #[test]
    fn only_a_shared_invite_depends_on_the_secret() {
        let text = |secret, admission| {
            let token = Token { secret: Secret([secret; 10]), ..TOKEN };
            let service = describe("Den", "[::]:7447".parse().unwrap(), token, admission).unwrap();
            format!("{service:?}")
        };
        assert_eq!(text(2, Admission::Invited), text(3, Admission::Invited));
        assert_eq!(text(2, Admission::Open), text(3, Admission::Open));
        assert_ne!(text(2, Admission::SharedInvite), text(3, Admission::SharedInvite));
    }

    #[test]
    fn a_server_on_loopback_is_not_listed() {
        let listening: SocketAddr = "127.0.0.1:7447".parse().unwrap();
        let refusal = describe("Den", listening, TOKEN, Admission::Invited).unwrap_err();
        assert_eq!(refusal, LanError::OutOfReach(listening.ip()));
    }
}
