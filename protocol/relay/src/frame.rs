//! What passes between a hub and a host, one to a UDP packet or a binary WebSocket message.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use bytes::{Buf, BufMut};

use crate::{Cookie, GuestId, Pass};

const FROM_GUEST: u8 = 1;
const TO_GUEST: u8 = 2;
const PROBE: u8 = 3;
const ECHO: u8 = 4;
const PUNCH: u8 = 5;

/// On the wire: its kind, the [`Pass`], and then its fields, in network byte order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame<'a> {
    FromGuest {
        guest: GuestId,
        /// Where the guest really is, for the host's limits and its log.
        address: SocketAddr,
        packet: &'a [u8],
    },
    ToGuest {
        guest: GuestId,
        packet: &'a [u8],
    },
    /// From a host, with the latest cookie that it has. It also holds the host's NAT open.
    Probe(Cookie),
    /// The answer, of the same size, with the cookie for the probe's address. If the two are equal,
    /// the hub now sends there.
    Echo(Cookie),
    /// Asks the host to send something to a guest, so that its NAT lets them in.
    Punch(SocketAddr),
}

impl<'a> Frame<'a> {
    /// The most that a frame adds to its packet.
    pub const MAX_HEADER_BYTES: usize = 1 + 8 + 4 + 18;

    pub fn write(&self, pass: Pass, out: &mut Vec<u8>) {
        let mut begin = |kind| {
            out.put_u8(kind);
            out.put_slice(&pass.0);
        };
        match *self {
            Self::FromGuest { guest, address, packet } => {
                begin(FROM_GUEST);
                out.put_u32(guest.0);
                write_address(address, out);
                out.put_slice(packet);
            }
            Self::ToGuest { guest, packet } => {
                begin(TO_GUEST);
                out.put_u32(guest.0);
                out.put_slice(packet);
            }
            Self::Probe(cookie) => {
                begin(PROBE);
                out.put_u64(cookie.0);
            }
            Self::Echo(cookie) => {
                begin(ECHO);
                out.put_u64(cookie.0);
            }
            Self::Punch(address) => {
                begin(PUNCH);
                write_address(address, out);
            }
        }
    }

    pub fn to_vec(&self, pass: Pass) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(pass, &mut bytes);
        bytes
    }

    /// `None` for a frame that is cut short, or of a later release.
    pub fn read(mut bytes: &'a [u8]) -> Option<(Pass, Self)> {
        let kind = bytes.try_get_u8().ok()?;
        let pass = Pass(bytes.try_get_u64().ok()?.to_be_bytes());
        let frame = match kind {
            FROM_GUEST => Self::FromGuest {
                guest: GuestId(bytes.try_get_u32().ok()?),
                address: read_address(&mut bytes)?,
                packet: bytes,
            },
            TO_GUEST => Self::ToGuest { guest: GuestId(bytes.try_get_u32().ok()?), packet: bytes },
            PROBE => Self::Probe(Cookie(bytes.try_get_u64().ok()?)),
            ECHO => Self::Echo(Cookie(bytes.try_get_u64().ok()?)),
            PUNCH => Self::Punch(read_address(&mut bytes)?),
            _ => return None,
        };
        Some((pass, frame))
    }
}

fn write_address(address: SocketAddr, out: &mut Vec<u8>) {
    out.put_u128(match address.ip() {
        IpAddr::V4(ip) => ip.to_ipv6_mapped().to_bits(),
        IpAddr::V6(ip) => ip.to_bits(),
    });
    out.put_u16(address.port());
}

fn read_address(bytes: &mut &[u8]) -> Option<SocketAddr> {
    let ip = Ipv6Addr::from_bits(bytes.try_get_u128().ok()?).to_canonical();
    Some((ip, bytes.try_get_u16().ok()?).into())
}

#[cfg(test)]
mod tests {
    use data_encoding::HEXLOWER;

    use super::*;

    const PASS: Pass = Pass(*b"passpass");

    fn every_kind() -> [(Frame<'static>, &'static str); 5] {
        let (guest, address) = (GuestId(7), "192.0.2.1:258".parse().unwrap());
        [
            (
                Frame::FromGuest { guest, address, packet: &[] },
                "0170617373706173730000000700000000000000000000ffffc00002010102",
            ),
            (Frame::ToGuest { guest, packet: &[] }, "02706173737061737300000007"),
            (Frame::Probe(Cookie(9)), "0370617373706173730000000000000009"),
            (Frame::Echo(Cookie(9)), "0470617373706173730000000000000009"),
            (
                Frame::Punch("[2001:db8::1]:1".parse().unwrap()),
                "05706173737061737320010db80000000000000000000000010001",
            ),
        ]
    }

    #[test]
    fn the_bytes_never_change() {
        for (frame, hex) in every_kind() {
            let bytes = frame.to_vec(PASS);
            assert_eq!(HEXLOWER.encode(&bytes), hex);
            assert_eq!(Frame::read(&bytes), Some((PASS, frame)));
            assert!(bytes.len() <= Frame::MAX_HEADER_BYTES);
        }
    }

    #[test]
    fn a_frame_that_is_cut_short_is_none() {
        for bytes in every_kind().map(|(frame, _)| frame.to_vec(PASS)) {
            (0..bytes.len()).for_each(|end| assert_eq!(Frame::read(&bytes[..end]), None));
        }
    }
}
