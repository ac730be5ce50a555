//! Sockets on which `[::]` means IPv6 and IPv4 together, or IPv4 alone where there is no IPv6.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket};

use socket2::{Domain, Socket, Type};
use tracing::{debug, info};

/// With the default buffers, 256 bursts at once lost a fifth of their packets even on loopback.
const UDP_BUFFER_BYTES: usize = 4 << 20;
const TCP_BACKLOG: i32 = 1024;

pub fn udp(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = bind(address, Type::DGRAM, |socket| {
        // The system may grant less, or refuse; the log says what it gave.
        socket.set_recv_buffer_size(UDP_BUFFER_BYTES).ok();
        socket.set_send_buffer_size(UDP_BUFFER_BYTES).ok();
        Ok(())
    })?;
    let (receive_buffer, send_buffer) = (socket.recv_buffer_size()?, socket.send_buffer_size()?);
    let socket = UdpSocket::from(socket);
    info!(address = %socket.local_addr()?, receive_buffer, send_buffer, "listening");
    Ok(socket)
}

pub fn tcp(address: SocketAddr) -> io::Result<TcpListener> {
    // A restart must not wait for old connections to expire. On Windows it never does, and the
    // option would let another program take the port.
    let socket = bind(address, Type::STREAM, |socket| socket.set_reuse_address(cfg!(unix)))?;
    socket.listen(TCP_BACKLOG)?;
    socket.set_nonblocking(true)?;
    Ok(socket.into())
}

/// Reads an address, `:PORT` or a bare port, the last two of which mean every interface.
pub fn parse_listen(text: &str) -> Result<SocketAddr, &'static str> {
    parse_with(text, "", Ipv6Addr::UNSPECIFIED.into())
        .ok_or("expected a port up to 65535, or an address such as 0.0.0.0:7447 or [::]:7447")
}

/// The same, where a bare port is on `default_host` and `:PORT` is on `everywhere`.
pub fn parse_with(text: &str, default_host: &str, everywhere: IpAddr) -> Option<SocketAddr> {
    match text.rsplit_once(':').unwrap_or((default_host, text)) {
        ("", port) => Some((everywhere, port.parse().ok()?).into()),
        ("localhost", port) => Some((Ipv4Addr::LOCALHOST, port.parse().ok()?).into()),
        _ => text.parse().ok(),
    }
}

fn bind(
    address: SocketAddr,
    kind: Type,
    prepare: fn(&Socket) -> io::Result<()>,
) -> io::Result<Socket> {
    let is_everywhere = address.ip() == Ipv6Addr::UNSPECIFIED;
    let bound = Socket::new(Domain::for_address(address), kind, None).and_then(|socket| {
        if is_everywhere {
            socket.set_only_v6(false)?;
        }
        prepare(&socket)?;
        socket.bind(&address.into()).map(|()| socket)
    });
    match bound {
        Err(cause)
            if is_everywhere
                && !matches!(cause.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied) =>
        {
            debug!("no IPv6 ({cause})");
            bind((Ipv4Addr::UNSPECIFIED, address.port()).into(), kind, prepare)
        }
        bound => bound,
    }
}
