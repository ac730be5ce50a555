//! Takes a server from an Agones Fleet, through the allocator service's REST API.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use myriad_protocol::control::{Invite, Text};
use myriad_relay::api::NewMatch;
use myriad_relay::{Denial, agones};
use myriad_transport::trust::crypto_provider;
use reqwest::StatusCode;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ClientConfig, RootCertStore};
use serde::Deserialize;
use serde_json::json;
use tracing::{info, warn};

use super::Refusal;
use crate::cli::AgonesOptions;
use crate::error::HubError;

const TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Allocator {
    client: reqwest::Client,
    url: String,
    options: AgonesOptions,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Allocation {
    game_server_name: String,
    metadata: Metadata,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    annotations: HashMap<String, String>,
}

impl Allocator {
    pub(super) fn new(options: &AgonesOptions) -> Result<Option<Self>, HubError> {
        let Some(site) = &options.allocator else { return Ok(None) };
        let tls = match &options.allocator_tls {
            Some(folder) => mutual_tls(folder)?,
            None => myriad_transport::web::tls(site.is_secure()).map_err(std::io::Error::other)?,
        };
        let client = reqwest::Client::builder().tls_backend_preconfigured(tls).no_proxy();
        let client = client.timeout(TIMEOUT).build().map_err(std::io::Error::other)?;
        let url = site.join("gameserverallocation").to_string();
        Ok(Some(Self { client, url, options: options.clone() }))
    }

    /// The link of a server that will set its lobby up as `wanted`.
    pub(super) async fn allocate(&self, wanted: &NewMatch) -> Result<Invite, Refusal> {
        let AgonesOptions { fleet, namespace, .. } = &self.options;
        let preset = wanted.preset.as_ref().map(|it| (agones::PRESET, it.to_string()));
        let teams = wanted.teams.map(|it| (agones::TEAMS, it.to_string()));
        let request = json!({
            "namespace": namespace,
            "gameServerSelectors": [{ "matchLabels": { "agones.dev/fleet": fleet } }],
            "metadata": { "annotations": HashMap::<_, _>::from_iter(preset.into_iter().chain(teams)) },
        });
        let failed = |cause: &str| {
            warn!("cannot allocate a server: {}", Text::lossy(cause));
            Refusal::Unavailable("No server could be had for the match; try again in a minute.")
        };
        let answer = self.client.post(&self.url).json(&request).send().await;
        let answer = answer.map_err(|why| failed(&myriad_transport::web::root_cause(&why)))?;
        let allocation: Allocation = match answer.status() {
            // The error's own words may quote the reply, and so the link.
            StatusCode::OK => {
                answer.json().await.map_err(|_| failed("the answer is no allocation"))?
            }
            StatusCode::TOO_MANY_REQUESTS => return Err(Refusal::Denied(Denial::Full)),
            status => {
                let reason =
                    agones::failure_reason(status, &answer.bytes().await.unwrap_or_default());
                return Err(failed(&format!("the allocator says {reason}")));
            }
        };
        info!(server = %Text::lossy(&allocation.game_server_name), "allocated a server");
        let key = format!("{}{}", agones::SDK_PREFIX, agones::LINK);
        let link = allocation.metadata.annotations.get(&key).and_then(|it| Invite::exact(it).ok());
        link.ok_or_else(|| failed("the server has no link; give the Fleet's servers --hub"))
    }
}

/// From the files of a Kubernetes TLS secret.
fn mutual_tls(folder: &Path) -> Result<ClientConfig, HubError> {
    let bad = |name: &str, cause: &dyn ToString| HubError::AllocatorTls {
        path: folder.join(name),
        cause: cause.to_string(),
    };
    let certificates = |name| {
        let read = CertificateDer::pem_file_iter(folder.join(name)).and_then(Iterator::collect);
        let read: Vec<_> = read.map_err(|why| bad(name, &why))?;
        if read.is_empty() { Err(bad(name, &"it holds no certificate")) } else { Ok(read) }
    };
    let mut authorities = RootCertStore::empty();
    for authority in certificates("ca.crt")? {
        authorities.add(authority).map_err(|why| bad("ca.crt", &why))?;
    }
    let key = PrivateKeyDer::from_pem_file(folder.join("tls.key"));
    ClientConfig::builder_with_provider(crypto_provider())
        .with_safe_default_protocol_versions()
        .expect("ring supports them")
        .with_root_certificates(authorities)
        .with_client_auth_cert(certificates("tls.crt")?, key.map_err(|why| bad("tls.key", &why))?)
        .map_err(|why| bad("tls.key", &why))
}
