//! Just enough HTTP for a scraper and a health probe: one `GET`, and the connection closes.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;

use myriad_host::admin::HEALTH_TIMEOUT;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tracing::info;

use crate::{Metrics, Remote, ServerError, tcp};

const MAX_REQUEST_BYTES: u64 = 16 << 10;
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const PLAIN: &str = "text/plain; charset=utf-8";

/// The port of `/metrics` and `/healthz`.
#[derive(Debug)]
pub struct Exporter(TcpListener);

impl Exporter {
    pub async fn bind(address: SocketAddr) -> Result<Self, ServerError> {
        tcp::bind(address, "--metrics").await.map(Self)
    }

    /// The future answers for as long as it is polled.
    pub fn serve(self, metrics: Metrics, remote: Remote) -> impl Future<Output = Infallible> {
        if let Ok(address) = self.0.local_addr() {
            info!(%address, "serving metrics");
        }
        tcp::serve(self.0, move |stream| answer(stream, metrics.clone(), remote.clone()))
    }
}

async fn answer(
    mut stream: TcpStream,
    metrics: Metrics,
    remote: Remote,
) -> io::Result<Option<Infallible>> {
    let mut lines = BufReader::new((&mut stream).take(MAX_REQUEST_BYTES)).lines();
    let request = lines.next_line().await?.unwrap_or_default();
    // Closing a socket with unread headers would reset it, and lose the answer.
    while lines.next_line().await?.is_some_and(|header| !header.is_empty()) {}

    let mut words = request.split(' ');
    let (method, path) = (words.next(), words.next().and_then(|target| target.split('?').next()));
    let (status, kind, body) = match (method, path) {
        (Some("GET" | "HEAD"), Some("/metrics")) => ("200 OK", OPEN_METRICS, metrics.render()),
        (Some("GET" | "HEAD"), Some("/healthz")) => {
            let vitals = timeout(HEALTH_TIMEOUT, remote.vitals()).await.ok().and_then(Result::ok);
            match vitals.map_or(Err(ServerError::Stalled.to_string()), |it| it.disk.verdict()) {
                Ok(verdict) => ("200 OK", PLAIN, verdict + "\n"),
                // The page names no path.
                Err(why) => (
                    "503 Service Unavailable",
                    PLAIN,
                    format!("{}\n", why.split_inclusive('.').next().unwrap_or_default()),
                ),
            }
        }
        _ => ("404 Not Found", PLAIN, "There are only GET /metrics and GET /healthz.\n".into()),
    };
    let length = body.len();
    let body = if method == Some("HEAD") { "" } else { &body };
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\n\
         Connection: close\r\n\r\n{body}"
    );
    stream.write_all(response.as_bytes()).await.map(|()| None)
}
