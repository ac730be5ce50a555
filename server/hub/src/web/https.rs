//! HTTPS, with a certificate that is got and renewed by ACME on the same port (TLS-ALPN-01).

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::http::Uri;
use axum::response::Redirect;
use futures_util::StreamExt;
use myriad_transport::trust::crypto_provider;
use rustls::ServerConfig;
use rustls_acme::caches::DirCache;
use rustls_acme::{AcmeConfig, EventOk, is_tls_alpn_challenge};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio_rustls::LazyConfigAcceptor;
use tokio_rustls::server::TlsStream;
use tracing::{info, warn};

#[derive(Clone)]
pub(crate) struct Acceptor {
    for_visitors: Arc<ServerConfig>,
    for_the_authority: Arc<ServerConfig>,
}

impl Acceptor {
    /// Keeps the certificate fresh for as long as the current runtime runs.
    pub(crate) fn start(domain: &str, directory: &str, cache: PathBuf) -> io::Result<Self> {
        let trust = myriad_transport::web::tls(true).map_err(io::Error::other)?;
        let config = AcmeConfig::new_with_client_config([domain], Arc::new(trust));
        let mut acme = config.directory(directory).cache(DirCache::new(cache)).state();
        let acceptor = Self {
            for_visitors: acme.default_rustls_config_with_provider(crypto_provider()),
            for_the_authority: acme.challenge_rustls_config_with_provider(crypto_provider()),
        };
        let domain = domain.to_owned();
        tokio::spawn(async move {
            while let Some(event) = acme.next().await {
                match event {
                    Ok(EventOk::DeployedNewCert) => info!(domain, "got a new certificate"),
                    Ok(EventOk::DeployedCachedCert) => {
                        info!(domain, "using the stored certificate")
                    }
                    Ok(_) => {}
                    Err(why) => warn!(
                        "no new certificate yet ({why}); check that {domain} leads to this \
                         computer, and that TCP port 443 reaches the hub"
                    ),
                }
            }
        });
        Ok(acceptor)
    }

    /// `None` for the authority's own connection, which the handshake has answered.
    pub(crate) async fn accept(
        self,
        stream: TcpStream,
    ) -> io::Result<Option<TlsStream<TcpStream>>> {
        let begun = LazyConfigAcceptor::new(Default::default(), stream).await?;
        if is_tls_alpn_challenge(&begun.client_hello()) {
            begun.into_stream(self.for_the_authority).await?.shutdown().await?;
            return Ok(None);
        }
        begun.into_stream(self.for_visitors).await.map(Some)
    }
}

/// For those who type the name without `https://`.
pub(crate) fn redirect(domain: &str) -> Router {
    let origin = format!("https://{domain}");
    Router::new().fallback(async move |uri: Uri| {
        Redirect::permanent(&format!(
            "{origin}{}",
            uri.path_and_query().map_or("/", |it| it.as_str())
        ))
    })
}
