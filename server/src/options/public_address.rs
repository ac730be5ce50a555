//! Where the rest of the world reaches a server that is behind a router or in a container.

use std::net::Ipv6Addr;
use std::str::FromStr;

use myriad_protocol::control::{DEFAULT_PORT, Invite};

/// `HOST` or `HOST:PORT`. Without a port, it has the one that the server listens on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicAddress {
    /// As an invite writes it, so an IPv6 address has its brackets.
    host: String,
    port: Option<u16>,
}

impl PublicAddress {
    /// `invite`, by way of this address.
    pub(crate) fn apply(&self, invite: &Invite) -> Invite {
        let address = format!("{}:{}", self.host, self.port.unwrap_or(invite.port()));
        Invite::exact(&address).expect("the host came from an invite").with_token(invite.token())
    }
}

impl FromStr for PublicAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a name or an IP address, with or without a port, such as \
                                play.example.org or 203.0.113.7:7447";
        let text = text.trim().trim_matches(['"', '\'']);
        let text = text.parse::<Ipv6Addr>().map_or(text.to_owned(), |ip| format!("[{ip}]"));
        let has_port = text.contains(':') && !text.ends_with(']');
        let whole = if has_port { text } else { format!("{text}:{DEFAULT_PORT}") };
        let invite = Invite::exact(&whole).map_err(|_| EXPECTED)?;
        let address = invite.address();
        let (host, _) = address.rsplit_once(':').ok_or(EXPECTED)?;
        let unspecified = invite.socket_address().is_some_and(|at| at.ip().is_unspecified());
        let just_a_port = host.bytes().all(|byte| byte.is_ascii_digit());
        if unspecified || just_a_port || invite.site().is_some() {
            return Err(EXPECTED);
        }
        Ok(Self { host: host.to_owned(), port: has_port.then(|| invite.port()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_port_is_the_server_s_unless_one_is_given() {
        let own = Invite::new("10.0.0.1:9000".parse().unwrap(), None);
        for (text, expected) in [
            ("Play.Example", Some("play.example:9000")),
            ("play.example:1", Some("play.example:1")),
            ("2001:db8::1", Some("[2001:db8::1]:9000")),
            ("[2001:db8::1]", Some("[2001:db8::1]:9000")),
            ("[2001:db8::1]:2", Some("[2001:db8::1]:2")),
            ("0.0.0.0", None),
            ("7447", None),
            ("my server", None),
            ("\"play.example:1\"\r", Some("play.example:1")),
            ("ada@play.example", None),
            ("a:0", None),
            ("https://a", None),
        ] {
            let public = text.parse::<PublicAddress>().ok().map(|at| at.apply(&own).address());
            assert_eq!(public.as_deref(), expected, "{text}");
        }
    }
}
