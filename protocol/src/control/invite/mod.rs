//! The invite: where a server is, how to recognise it, and the secret that lets one in.

mod pasted;
mod site;

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use data_encoding::{BASE32_NOPAD, HEXLOWER};
use serde::{Deserialize, Serialize};

pub use self::site::Site;
use super::Line;
use crate::limits::MAX_PASTE_BYTES;

/// The UDP port that a server listens on unless told otherwise.
pub const DEFAULT_PORT: u16 = 7447;

const SCHEME: &str = "myriad://";
const TOKEN_CHARS: usize = (size_of::<Fingerprint>() + size_of::<Secret>()) * 8 / 5;

/// The first 160 bits of the SHA-256 of a server's certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub [u8; 20]);

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&HEXLOWER.encode(&self.0))
    }
}

/// What a server asks of those who join. It can be guessed only online, so 80 bits are plenty.
#[derive(Clone, Copy, Eq, Serialize, Deserialize)]
pub struct Secret(pub [u8; 10]);

impl PartialEq for Secret {
    /// Looks at every byte, so that timing does not tell how much of a guess was right.
    fn eq(&self, other: &Self) -> bool {
        let differences = self.0.iter().zip(other.0).map(|(a, b)| std::hint::black_box(a ^ b));
        differences.fold(0, |all, difference| all | difference) == 0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// The part of an invite after the `#`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub fingerprint: Fingerprint,
    pub secret: Secret,
}

/// `myriad://HOST:PORT/#TOKEN`, or a link, which is a [`Site`] and `#TOKEN`. A bare `HOST:PORT` or
/// a bare site has no token, and its server is trusted on first use.
///
/// `FromStr` finds one in whatever was pasted. `Display` writes the secret too: log
/// [`Invite::address`] instead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Invite {
    place: Place,
    token: Option<Token>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Place {
    Udp { host: String, port: u16 },
    Web(Site),
}

impl Place {
    /// Reads what comes before the `#`, in lower case.
    fn exact(text: &str) -> Result<Self, InviteError> {
        let address = match text.split_once("://") {
            Some(("myriad", rest)) => rest,
            Some(_) => return Site::exact(text).map(Self::Web),
            None => text,
        };
        parse_address(address.trim_end_matches('/')).map(|(host, port)| Self::Udp { host, port })
    }
}

/// Why a string is not an [`Invite`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InviteError {
    #[error("the invite is empty; paste the host's link, or their myriad://HOST:PORT/#TOKEN")]
    Empty,
    #[error("an invite starts with myriad://, http:// or https://, not {0}://; copy it again")]
    Scheme(Line<64>),
    #[error("\"{0}\" names no port; an invite is myriad://HOST:PORT/#TOKEN or HOST:PORT")]
    NoPort(Line<64>),
    #[error("the invite's port \"{0}\" is not a number from 1 to 65535; copy it again")]
    Port(Line<64>),
    #[error("the invite's host \"{0}\" is not a name, an IPv4 address or [an IPv6 address]")]
    Host(Line<64>),
    #[error("the link's path \"{0}\" is not that of a page or a room; copy it again")]
    Path(Line<64>),
    #[error("the invite's token has {0} characters, not {TOKEN_CHARS}; copy the whole invite")]
    TokenLength(usize),
    #[error("the invite's token may hold only letters and the digits 2 to 7; copy it again")]
    TokenCharacters,
    #[error(
        "this holds two different invites, to {0} and to {1}; paste only the one that you mean"
    )]
    Ambiguous(Line<64>, Line<64>),
    #[error("this is over {} KiB of text; paste only the invite", MAX_PASTE_BYTES >> 10)]
    TooLong,
}

impl Invite {
    pub fn new(address: SocketAddr, token: Option<Token>) -> Self {
        Self { place: Place::Udp { host: address.ip().to_string(), port: address.port() }, token }
    }

    pub fn link(site: Site, token: Option<Token>) -> Self {
        Self { place: Place::Web(site), token }
    }

    /// Reads a text that is an invite and nothing else.
    pub fn exact(text: &str) -> Result<Self, InviteError> {
        let text = text.to_ascii_lowercase();
        let (address, token) = match text.split_once('#') {
            Some((address, token)) => (address, Some(token)),
            None => (text.as_str(), None),
        };
        Ok(Self { place: Place::exact(address)?, token: token.map(parse_token).transpose()? })
    }

    /// The same server by way of another address, such as a relay's.
    pub fn via(&self, address: SocketAddr) -> Self {
        Self::new(address, self.token)
    }

    /// The link to the page that the same computer serves on TCP `port`.
    pub fn own_page(&self, port: u16) -> Self {
        Self::link(Site::plain(self.host().into(), port), self.token)
    }

    /// `None` unless it is a link.
    pub fn site(&self) -> Option<&Site> {
        match &self.place {
            Place::Udp { .. } => None,
            Place::Web(site) => Some(site),
        }
    }

    /// The same address with another token, or bare.
    pub fn with_token(&self, token: Option<Token>) -> Self {
        Self { token, ..self.clone() }
    }

    /// A name in lower case, or an IP address without brackets.
    pub fn host(&self) -> &str {
        let (Place::Udp { host, .. } | Place::Web(Site { host, .. })) = &self.place;
        host
    }

    pub fn port(&self) -> u16 {
        let (Place::Udp { port, .. } | Place::Web(Site { port, .. })) = self.place;
        port
    }

    pub fn token(&self) -> Option<Token> {
        self.token
    }

    /// `HOST:PORT`, or a link without its token.
    pub fn address(&self) -> String {
        match (&self.place, self.socket_address()) {
            (Place::Web(site), _) => site.to_string(),
            (Place::Udp { .. }, Some(address)) => address.to_string(),
            (Place::Udp { host, port }, None) => format!("{host}:{port}"),
        }
    }

    /// The address, unless the host is a name that needs looking up.
    pub fn socket_address(&self) -> Option<SocketAddr> {
        self.host().parse::<IpAddr>().ok().map(|ip| (ip, self.port()).into())
    }
}

impl FromStr for Invite {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, InviteError> {
        if text.len() > MAX_PASTE_BYTES {
            return Err(InviteError::TooLong);
        }
        // A host may begin with a mark that the search would take for punctuation.
        // A mail scanner's link holds the real one in its query.
        Self::exact(text)
            .ok()
            .filter(|_| !text.contains('?'))
            .map_or_else(|| pasted::find(text), Ok)
    }
}

fn parse_address(address: &str) -> Result<(String, u16), InviteError> {
    if address.is_empty() {
        return Err(InviteError::Empty);
    }
    let (host, port) = address
        .rsplit_once(':')
        .filter(|_| !address.ends_with(']'))
        .ok_or_else(|| InviteError::NoPort(Line::lossy(address)))?;
    let in_name = |c: char| c.is_ascii_alphanumeric() || "-._".contains(c);
    let host = match host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(bracketed) => bracketed.parse::<Ipv6Addr>().ok().map(|ip| ip.to_string()),
        None if host.starts_with('.') => None,
        None => ((1..=253).contains(&host.len()) && host.chars().all(in_name)).then(|| host.into()),
    };
    let host = host.ok_or_else(|| InviteError::Host(Line::lossy(address)))?;
    match port.parse() {
        Ok(port @ 1..) => Ok((host, port)),
        _ => Err(InviteError::Port(Line::lossy(port))),
    }
}

fn parse_token(token: &str) -> Result<Token, InviteError> {
    let length = token.chars().count();
    if length != TOKEN_CHARS {
        return Err(InviteError::TokenLength(length));
    }
    let bytes = BASE32_NOPAD.decode(token.to_ascii_uppercase().as_bytes()).unwrap_or_default();
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(&first), Some(&last)) => {
            Ok(Token { fingerprint: Fingerprint(first), secret: Secret(last) })
        }
        _ => Err(InviteError::TokenCharacters),
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Token { fingerprint, secret }) = self.token else {
            return f.write_str(&self.address());
        };
        let token = BASE32_NOPAD.encode(&[&fingerprint.0[..], &secret.0].concat());
        let token = token.to_ascii_lowercase();
        match &self.place {
            Place::Udp { .. } => write!(f, "{SCHEME}{}/#{token}", self.address()),
            Place::Web(site) => write!(f, "{site}#{token}"),
        }
    }
}

impl TryFrom<String> for Invite {
    type Error = InviteError;

    fn try_from(text: String) -> Result<Self, InviteError> {
        text.parse()
    }
}

impl From<Invite> for String {
    fn from(invite: Invite) -> String {
        invite.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOKEN: &str = "aeaqcaibaeaqcaibaeaqcaibaeaqcaibaibaeaqcaibaeaqc";

    fn parse(text: &str) -> Result<Invite, InviteError> {
        text.parse()
    }

    #[test]
    fn the_written_form_never_changes() {
        let token = Token { fingerprint: Fingerprint([1; 20]), secret: Secret([2; 10]) };
        let invite = Invite::new("[::1]:7447".parse().unwrap(), Some(token));
        assert_eq!(invite.to_string(), format!("myriad://[::1]:7447/#{TOKEN}"));
        assert_eq!(parse(&invite.to_string()), Ok(invite));
    }

    #[test]
    fn a_link_is_written_as_it_is_read() {
        for site in ["http://[::1]:7447/", "https://hub.example/abc", "http://a/games/myriad/"] {
            for link in [site.to_owned(), format!("{site}#{TOKEN}")] {
                let invite = parse(&link).unwrap();
                assert_eq!((invite.to_string(), invite.address()), (link, site.into()));
            }
        }
    }

    #[test]
    fn a_bare_address_has_no_token() {
        let invite = parse("Play.Example:9000").unwrap();
        assert_eq!((invite.host(), invite.port(), invite.token()), ("play.example", 9000, None));
        assert_eq!(invite.to_string(), "play.example:9000");
    }

    #[test]
    fn pasting_is_forgiven() {
        let clean = format!("myriad://play.example:7447/#{TOKEN}");
        for pasted in [
            format!("  {clean}\r\n"),
            format!("\"{clean}\""),
            format!("“{clean}”."),
            format!("<{clean}>"),
            format!("invite: {clean}"),
            format!("\u{FEFF}{}\n  {}", &clean[..40], &clean[40..]),
            clean.to_uppercase(),
            clean.replace("/#", "#"),
            clean.replace("myriad://", ""),
        ] {
            assert_eq!(parse(&pasted).map(String::from).as_ref(), Ok(&clean), "{pasted:?}");
        }
    }

    #[test]
    fn each_mistake_is_named() {
        let line = Line::lossy;
        for (text, error) in [
            (" ", InviteError::Empty),
            ("myriad://", InviteError::Empty),
            ("ftp://a:1", InviteError::Scheme(line("ftp"))),
            (&format!("https://a/b*c#{TOKEN}"), InviteError::Path(line("b*c"))),
            ("nonsense", InviteError::NoPort(line("nonsense"))),
            ("[::1]", InviteError::NoPort(line("[::1]"))),
            ("a:0", InviteError::Port(line("0"))),
            ("a:70000", InviteError::Port(line("70000"))),
            ("::1:7447", InviteError::Host(line("::1:7447"))),
            (":7447", InviteError::Host(line(":7447"))),
            ("a\x1b:1", InviteError::Host(line("a\u{FFFD}:1"))),
            ("myriad://a:1/#abc", InviteError::TokenLength(3)),
            (&format!("a:1#{}", "1".repeat(48)), InviteError::TokenCharacters),
            (&format!("a:1#{}", "é".repeat(48)), InviteError::TokenCharacters),
        ] {
            assert_eq!(parse(text), Err(error), "{text:?}");
        }
    }

    #[test]
    fn debug_output_keeps_the_secret() {
        let invite = parse(&format!("a:1#{TOKEN}")).unwrap();
        assert!(!format!("{invite:?}").contains("2, 2"));
    }
}
