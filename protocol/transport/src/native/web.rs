//! Asks hubs and pages over HTTP, trusting the authorities that the system does.

use std::error::Error;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use myriad_protocol::control::{Invite, Site};
use myriad_relay::api::{self, Directions, Failure, ListedRoom};
use myriad_relay::{Denial, DirectKey};
use rustls::{ClientConfig, RootCertStore};
use rustls_platform_verifier::BuilderVerifierExt;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{Connector, MaybeTlsStream, WebSocketStream};

use crate::JoinError;
use crate::trust::crypto_provider;

const TIMEOUT: Duration = Duration::from_secs(10);
/// Twice the longest list of rooms.
const MAX_ANSWER_BYTES: usize = 1 << 20;
const MAX_MESSAGE_BYTES: usize = 16 << 10;

pub type WebSocket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// The rooms that a hub lists.
pub async fn rooms(hub: &Site) -> Result<Vec<ListedRoom>, JoinError> {
    let asked = ask(&hub.join(api::ROOMS), None, &Invite::link(hub.clone(), None)).await;
    asked.map(|(rooms, _)| rooms)
}

/// With the hub's address.
pub(super) async fn directions(
    room: &Site,
    link: &Invite,
) -> Result<(Directions, IpAddr), JoinError> {
    ask(&room.join(api::DIRECTIONS), Some(json!(link.token().map(DirectKey::of))), link).await
}

/// An error is its cause, in a few words.
pub async fn websocket(site: &Site) -> Result<WebSocket, String> {
    let limit = Some(MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let config = Some(config.read_buffer_size(MAX_MESSAGE_BYTES));
    let tls = Some(Connector::Rustls(Arc::new(tls(site.is_secure())?)));
    let opening =
        tokio_tungstenite::connect_async_tls_with_config(site.as_websocket(), config, true, tls);
    let opened = tokio::time::timeout(TIMEOUT, opening).await.map_err(|_| "no reply")?;
    opened.map(|(stream, _)| stream).map_err(|why| root_cause(&why))
}

/// With a `question` it is a `POST`.
async fn ask<T: DeserializeOwned>(
    site: &Site,
    question: Option<Value>,
    link: &Invite,
) -> Result<(T, IpAddr), JoinError> {
    let unreachable = |cause: &str| JoinError::unreachable(link, cause);
    let failed = |why: reqwest::Error| unreachable(&root_cause(&why));
    // A proxy or a redirect would hide the address at which the relay listens.
    let client = reqwest::Client::builder()
        .tls_backend_preconfigured(tls(site.is_secure()).map_err(|why| unreachable(&why))?)
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none())
        .timeout(TIMEOUT);
    let (client, url) = (client.build().map_err(failed)?, site.to_string());
    let request = question.map_or_else(|| client.get(&url), |it| client.post(&url).json(&it));
    let (mut answer, mut body) = (request.send().await.map_err(failed)?, Vec::new());
    while let Some(chunk) = answer.chunk().await.map_err(failed)? {
        body.extend(chunk);
        if body.len() > MAX_ANSWER_BYTES {
            return Err(unreachable("its answer is too long"));
        }
    }
    if !answer.status().is_success() {
        let failure = serde_json::from_slice::<Failure>(&body).ok();
        return Err(match failure.and_then(|failure| Denial::from_code(&failure.code)) {
            Some(denial) => JoinError::Denied(denial),
            None => unreachable(&format!("HTTP {}", answer.status())),
        });
    }
    let address = answer.remote_addr().map(|address| address.ip().to_canonical());
    serde_json::from_slice(&body).ok().zip(address).ok_or_else(|| unreachable("it is no hub"))
}

/// For a client of a site that `is_secure`, or is not.
pub fn tls(is_secure: bool) -> Result<ClientConfig, String> {
    let tls = ClientConfig::builder_with_provider(crypto_provider())
        .with_safe_default_protocol_versions()
        .expect("ring supports them");
    // Plain HTTP must work on a system that has no authorities, such as a bare container.
    let tls = match is_secure {
        true => tls.with_platform_verifier().map_err(|why| why.to_string())?,
        false => tls.with_root_certificates(RootCertStore::empty()),
    };
    Ok(tls.with_no_client_auth())
}

pub fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
