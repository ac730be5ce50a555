//! The server's own page, and the WebSocket through which it joins.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Extension, Router};
use myriad_relay::api;
use myriad_web::{ConnectionLimits, HOW_TO_GET_THE_PAGE, HttpListener, Proxies, Visitor};
use myriad_web::{bind, tunnel};
use tokio::sync::mpsc;
use tracing::{info, warn};

use super::{Interface, TunnelledSocket};
use crate::{ServerOptions, WebOptions};

/// The TCP port with the UDP port's number or, if that cannot be had, any other.
pub(crate) fn bind(udp: SocketAddr) -> io::Result<TcpListener> {
    bind::tcp(udp).or_else(|cause| {
        let listener = bind::tcp((udp.ip(), 0).into())?;
        let (wanted, port) = (udp.port(), listener.local_addr()?.port());
        warn!("TCP port {wanted} is not free ({cause}), so the page is on port {port}");
        Ok(listener)
    })
}

/// Serves for as long as the current runtime runs.
pub(crate) fn serve(
    listener: TcpListener,
    socket: Arc<TunnelledSocket>,
    web: &WebOptions,
    options: &ServerOptions,
) -> io::Result<()> {
    if !web.page.exists() {
        info!("{HOW_TO_GET_THE_PAGE}");
    }
    let in_all = options.connection_limit();
    let limits = ConnectionLimits::for_guests(in_all, options.max_per_address.unwrap_or(in_all));
    let listener = HttpListener::new(listener, limits, Proxies::new(&web.trusted_proxies))?;
    let is_open = options.host.open;
    let admit = async move |Extension(visitor): Extension<Visitor>, upgrade: WebSocketUpgrade| {
        // Any site that somebody on this network visits could otherwise join in their stead.
        if is_open && visitor.is_cross_site {
            return StatusCode::FORBIDDEN.into_response();
        }
        tunnel::for_packets(upgrade).on_upgrade(move |it| carry(it, visitor.address, socket))
    };
    let routes = Router::new()
        .route("/", web.page.document("play.html"))
        .route(&format!("/{}", api::SOCKET), get(admit));
    tokio::spawn(listener.serve(web.page.around(routes)));
    Ok(())
}

async fn carry(websocket: WebSocket, guest: SocketAddr, socket: Arc<TunnelledSocket>) {
    let (to_guest, packets) = mpsc::channel(tunnel::BACKLOG);
    let number = {
        let mut routes = socket.routes();
        let number = routes.last_websocket.wrapping_add(1);
        routes.last_websocket = number;
        routes.websockets.insert(number, to_guest);
        number
    };
    let interface = Interface::WebSocket(number);
    tunnel::carry(websocket, packets, |packet| socket.deliver(interface, guest, packet)).await;
    socket.routes().websockets.remove(&number);
}
