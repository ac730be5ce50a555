//! A QUIC endpoint whose packets travel in a WebSocket, as a page's do.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use myriad_protocol::control::CloseCode;
use quinn::Endpoint;
use tokio::sync::oneshot;
use tokio_tungstenite::tungstenite::{self, Message};

use super::channel_socket::{self, FarSide};
use super::{Sockets, web::WebSocket};

/// QUIC wants an address, and a tunnel leads to only one place.
pub(super) const FAR_END: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 1);
/// RFC 6455's code for a connection that broke.
const ABNORMAL: u16 = 1006;
/// Long enough for the endpoint to read a goodbye that came just before the close.
const LAST_WORDS: Duration = Duration::from_millis(50);

pub(super) struct Tunnel {
    stream: WebSocket,
    packets: FarSide,
}

pub(super) fn endpoint(stream: WebSocket) -> io::Result<(Endpoint, Tunnel)> {
    let (endpoint, packets) = channel_socket::endpoint(FAR_END)?;
    Ok((endpoint, Tunnel { stream, packets }))
}

impl Tunnel {
    /// Carries packets until the endpoint has no connection. If the other end closes the WebSocket
    /// first, gives its code.
    pub(super) fn carry(mut self, endpoint: Endpoint, sockets: &Sockets) -> oneshot::Receiver<u16> {
        let (tell, closed) = oneshot::channel();
        let busy = sockets.tunnels.subscribe();
        tokio::spawn(async move {
            let _busy = busy;
            tokio::select! {
                code = self.exchange() => {
                    tell.send(code.unwrap_or(ABNORMAL)).ok();
                    tokio::time::sleep(LAST_WORDS).await;
                    endpoint.close((CloseCode::Retry as u32).into(), &[]);
                }
                () = endpoint.wait_idle() => {}
            }
        });
        closed
    }

    async fn exchange(&mut self) -> Result<u16, tungstenite::Error> {
        loop {
            tokio::select! {
                Some((_, packet)) = self.packets.sent.recv() => {
                    self.stream.send(packet.into()).await?;
                }
                message = self.stream.next() => match message.transpose()? {
                    Some(Message::Binary(packet)) => {
                        self.packets.deliver.send((FAR_END, packet)).await.ok();
                    }
                    Some(Message::Close(Some(close))) => return Ok(close.code.into()),
                    Some(_) => {}
                    None => return Ok(ABNORMAL),
                },
            }
        }
    }
}
