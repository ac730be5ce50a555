//! Serves `/metrics` to a scraper, and `/healthz` to a health probe.

use std::convert::Infallible;
use std::net::SocketAddr;

use axum::Router;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use myriad_host::admin::HEALTH_TIMEOUT;
use tokio::net::TcpListener;
use tokio::time::timeout;
use tracing::info;

use crate::{Metrics, Remote, ServerError, tcp};

const MAX_REQUEST_BYTES: usize = 16 << 10;
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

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
        let routes = Router::new()
            .route(
                "/metrics",
                get(async move || ([(CONTENT_TYPE, OPEN_METRICS)], metrics.render())),
            )
            .route("/healthz", get(move || health(remote)))
            .fallback((StatusCode::NOT_FOUND, "There are only GET /metrics and GET /healthz.\n"));
        // `axum::serve` would bound neither the number of connections nor their age.
        tcp::serve(self.0, move |stream| {
            let mut http = http1::Builder::new();
            http.keep_alive(false).half_close(true).max_buf_size(MAX_REQUEST_BYTES);
            let exchange = http
                .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes.clone()));
            async { exchange.await.map(|()| None).map_err(std::io::Error::other) }
        })
    }
}

async fn health(remote: Remote) -> (StatusCode, String) {
    let vitals = timeout(HEALTH_TIMEOUT, remote.vitals()).await.ok().and_then(Result::ok);
    match vitals.map_or(Err(ServerError::Stalled.to_string()), |it| it.disk.verdict()) {
        Ok(verdict) => (StatusCode::OK, verdict + "\n"),
        Err(why) => {
            // The rest would name a path.
            let first_sentence = why.split_inclusive('.').next().unwrap_or_default();
            (StatusCode::SERVICE_UNAVAILABLE, format!("{first_sentence}\n"))
        }
    }
}
