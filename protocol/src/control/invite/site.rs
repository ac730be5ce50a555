//! A place on the web: a server's page, a hub, or a room on one.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{InviteError, parse_address};
use crate::control::Line;

const MAX_PATH_BYTES: usize = 200;

/// `http[s]://HOST[:PORT]/PATH`. A path that ends in `/` is a page, and any other is a hub's room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Site {
    is_secure: bool,
    pub(super) host: String,
    pub(super) port: u16,
    path: String,
}

impl Site {
    /// The page that a server itself serves.
    pub(super) fn plain(host: String, port: u16) -> Self {
        Self { is_secure: false, host, port, path: "/".into() }
    }

    /// Reads a URL in lower case that has no `#`.
    pub(super) fn exact(url: &str) -> Result<Self, InviteError> {
        let (is_secure, rest) = match url.split_once("://") {
            Some(("http", rest)) => (false, rest),
            Some(("https", rest)) => (true, rest),
            Some((scheme, _)) => return Err(InviteError::Scheme(Line::lossy(scheme))),
            None => (true, url),
        };
        // Social networks add a query to every link that passes through them.
        let rest = rest.split('?').next().unwrap_or_default();
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let (host, port) = match parse_address(authority) {
            Err(InviteError::NoPort(_)) => {
                parse_address(&format!("{authority}:{}", default_port(is_secure)))
            }
            address => address,
        }?;
        let in_path = |c: char| c.is_ascii_alphanumeric() || "-._~/".contains(c);
        if path.len() > MAX_PATH_BYTES || !path.chars().all(in_path) {
            return Err(InviteError::Path(Line::lossy(path)));
        }
        Ok(Self { is_secure, host, port, path: format!("/{path}") })
    }

    /// What lies at `name` below it.
    pub fn join(&self, name: &str) -> Self {
        Self { path: format!("{}/{name}", self.path.trim_end_matches('/')), ..self.clone() }
    }

    /// The hub, and the name of the room, if this is one.
    pub fn room(&self) -> Option<(Self, &str)> {
        let (folder, room) = self.path.rsplit_once('/').filter(|(_, room)| !room.is_empty())?;
        Some((Self { path: format!("{folder}/"), ..self.clone() }, room))
    }

    /// Its URL as a WebSocket's.
    pub fn as_websocket(&self) -> String {
        self.to_string().replacen("http", "ws", 1)
    }

    /// Whether it may be a server's own page, with the game on UDP at the same address.
    pub fn may_be_direct(&self) -> bool {
        !self.is_secure && self.path == "/"
    }

    pub fn host(&self) -> &str {
        &self.host
    }

    pub fn is_secure(&self) -> bool {
        self.is_secure
    }
}

fn default_port(is_secure: bool) -> u16 {
    if is_secure { 443 } else { 80 }
}

/// Reads the address of a hub or a page, as somebody types it. Without a scheme it is HTTPS.
impl FromStr for Site {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().trim_matches(['"', '\'']);
        let expected = "expected an address such as https://play.example.org";
        if text.contains(['#', '?']) {
            return Err(format!("{expected}, with no # or ? in it"));
        }
        let site = Self::exact(&text.to_ascii_lowercase()).map_err(|why| match why {
            InviteError::Path(_) => format!("{expected}, with only a-z, 0-9 and -._~/ in its path"),
            _ => expected.to_owned(),
        })?;
        // Clients read a link in any case, so they could not tell a proxy's `/Game` from `/game`.
        if !text.ends_with(site.path.trim_start_matches('/')) {
            return Err(format!("{expected}, with its path in lower case"));
        }
        Ok(site.join(""))
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_secure { "https://" } else { "http://" })?;
        match self.host.contains(':') {
            true => write!(f, "[{}]", self.host)?,
            false => f.write_str(&self.host)?,
        }
        if self.port != default_port(self.is_secure) {
            write!(f, ":{}", self.port)?;
        }
        f.write_str(&self.path)
    }
}

impl TryFrom<String> for Site {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Site> for String {
    fn from(site: Site) -> String {
        site.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_address_becomes_a_page() {
        for (typed, meant) in [
            ("hub.example", "https://hub.example/"),
            (" \"HTTPS://Hub.Example:443\" ", "https://hub.example/"),
            ("http://[::1]:8080", "http://[::1]:8080/"),
            ("http://[::1]", "http://[::1]/"),
            ("example.org/games/myriad", "https://example.org/games/myriad/"),
        ] {
            assert_eq!(typed.parse::<Site>().map(String::from).as_deref(), Ok(meant));
        }
    }

    #[test]
    fn each_mistake_is_named() {
        for (typed, hint) in [
            ("", "such as"),
            ("ftp://a", "such as"),
            ("https://a/#token", "no #"),
            ("https://a/b c", "only a-z"),
            ("https://a/Game", "lower case"),
        ] {
            assert!(typed.parse::<Site>().unwrap_err().contains(hint), "{typed:?}");
        }
    }

    #[test]
    fn a_room_lies_below_its_hub() {
        let hub: Site = "example.org/myriad".parse().unwrap();
        let room = hub.join("abc");
        assert_eq!(room.join("socket").as_websocket(), "wss://example.org/myriad/abc/socket");
        assert_eq!((room.room(), hub.room()), (Some((hub.clone(), "abc")), None));
    }
}
