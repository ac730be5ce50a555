//! Serves HTTP with a bound on connections and on their age, neither of which `axum::serve` has.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::pin::{Pin, pin};
use std::task::{Context, Poll};
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use myriad_relay::Denial;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};
use tracing::{debug, warn};

use crate::{Place, Places, Proxies, tunnel};

/// For a handshake, and for the head of each request.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
/// After this long a connection takes no further request, and has as long again to finish one.
const LIFETIME: Duration = Duration::from_secs(90);
const MAX_HEAD_BYTES: usize = 32 << 10;
/// Files that strangers' connections must leave over, so that saving never fails for want of one.
const SPARE_FILES: u64 = 256;
/// A failed accept usually means that descriptors have run out, which takes a while to pass.
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

/// On TCP connections, WebSockets included.
#[derive(Clone, Copy, Debug)]
pub struct ConnectionLimits {
    pub in_all: u32,
    /// A named proxy has none.
    pub per_address: u32,
}

impl ConnectionLimits {
    /// For this many guests. A browser opens a few connections besides its tunnel.
    pub fn for_guests(in_all: u32, per_address: u32) -> Self {
        Self {
            in_all: in_all.saturating_mul(2).max(64),
            per_address: per_address.saturating_mul(4).max(16),
        }
    }
}

pub struct HttpListener {
    listener: TcpListener,
    places: Places,
    proxies: Proxies,
}

impl HttpListener {
    /// Call it on the runtime.
    pub fn new(
        listener: std::net::TcpListener,
        limits: ConnectionLimits,
        proxies: Proxies,
    ) -> io::Result<Self> {
        let wanted = u64::from(limits.in_all) + SPARE_FILES;
        let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted);
        let in_all = files.saturating_sub(SPARE_FILES).max(files / 4) as u32;
        if files < wanted {
            warn!("the limit on open files leaves room for only {in_all} web connections");
        }
        let places = Places::new(in_all, limits.per_address);
        Ok(Self { listener: TcpListener::from_std(listener)?, places, proxies })
    }

    pub async fn serve(self, routes: Router) -> Infallible {
        self.serve_with(routes, |stream| async { Ok(Some(stream)) }).await
    }

    /// `handshake` gives `None` for a connection that it has dealt with itself.
    pub async fn serve_with<S, F>(
        self,
        routes: Router,
        handshake: impl Fn(TcpStream) -> F,
    ) -> Infallible
    where
        S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
        F: Future<Output = io::Result<Option<S>>> + Send + 'static,
    {
        loop {
            let (stream, peer) = match self.listener.accept().await {
                Ok(accepted) => accepted,
                Err(cause) => {
                    debug!("cannot accept a TCP connection: {cause}");
                    sleep(ACCEPT_BACKOFF).await;
                    continue;
                }
            };
            let counted = Some(peer.ip()).filter(|&ip| !self.proxies.has(ip));
            let place = match self.places.take(counted) {
                Ok(place) => place,
                Err(denial) => {
                    turn_away(stream, peer, denial);
                    continue;
                }
            };
            tunnel::tune(&stream);
            let (shaking, routes, proxies) =
                (handshake(stream), routes.clone(), self.proxies.clone());
            tokio::spawn(async move {
                if let Ok(Ok(Some(stream))) = timeout(REQUEST_TIMEOUT, shaking).await {
                    converse(Counted { stream, _place: place }, peer, routes, proxies).await;
                }
            });
        }
    }
}

/// Answering would take the very connection that there is no room for.
fn turn_away(stream: TcpStream, peer: SocketAddr, denial: Denial) {
    debug!(%peer, reason = denial.code(), "refused a web connection");
    drop(stream);
}

async fn converse<S>(stream: Counted<S>, peer: SocketAddr, routes: Router, proxies: Proxies)
where
    S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
{
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: Request<Incoming>| {
        let visitor = proxies.visitor(peer, request.headers());
        request.extensions_mut().insert(visitor);
        routes.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(REQUEST_TIMEOUT).max_buf_size(MAX_HEAD_BYTES);
    // An upgrade ends this, and takes the stream along.
    let mut conversation =
        pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if timeout(LIFETIME, &mut conversation).await.is_err() {
        conversation.as_mut().graceful_shutdown();
        timeout(LIFETIME, conversation).await.ok();
    }
}

/// A stream that holds its place for as long as it is open, whoever has it by then.
struct Counted<S> {
    stream: S,
    _place: Place,
}

impl<S: AsyncRead + Unpin> AsyncRead for Counted<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Counted<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
