//! The REST calls of the Agones sidecar, which listens on the pod's loopback.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use attohttpc::{Method, ProxySettings, RequestBuilder};
use myriad_protocol::control::{Invite, Text};
use myriad_relay::agones::{SDK_PREFIX, failure_reason};
use serde::Deserialize;
use serde_json::{Value, json};

use super::AgonesError;

/// A call in flight holds up the server's exit.
const TIMEOUT: Duration = Duration::from_secs(1);
/// The port to give players, if the Fleet declares several.
const PORT_NAME: &str = "game";

/// Where the sidecar listens.
#[derive(Clone, Copy, Debug)]
pub struct Sidecar {
    port: u16,
}

impl Sidecar {
    pub fn on_port(port: u16) -> Self {
        Self { port }
    }

    /// The sidecar that Agones names in the environment of every container of a game server.
    pub fn from_env() -> Result<Self, AgonesError> {
        let port = std::env::var("AGONES_SDK_HTTP_PORT").ok().and_then(|port| port.parse().ok());
        port.map(Self::on_port).ok_or(AgonesError::NoSidecar)
    }

    /// One of the calls that take and give nothing.
    pub(super) async fn post(self, path: &str) -> Result<(), AgonesError> {
        self.call::<Value>(Method::POST, path, Some(json!({}))).await.map(drop)
    }

    pub(super) async fn game_server(self) -> Result<GameServer, AgonesError> {
        self.call(Method::GET, "gameserver", None).await
    }

    pub(super) async fn annotate(self, key: &str, value: &str) -> Result<(), AgonesError> {
        let body = json!({ "key": key, "value": value });
        self.call::<Value>(Method::PUT, "metadata/annotation", Some(body)).await.map(drop)
    }

    pub(super) async fn set_counter(self, name: &str, count: usize) -> Result<(), AgonesError> {
        // Protobuf's JSON writes 64-bit numbers as strings.
        let (path, body) =
            (format!("v1beta1/counters/{name}"), json!({ "count": count.to_string() }));
        self.call::<Value>(Method::PATCH, &path, Some(body)).await.map(drop)
    }

    async fn call<T: for<'a> Deserialize<'a>>(
        self,
        method: Method,
        path: &str,
        body: Option<Value>,
    ) -> Result<T, AgonesError> {
        let call = format!("{method} /{path}");
        let url = format!("http://{}:{}/{path}", Ipv4Addr::LOCALHOST, self.port);
        let exchange = move || -> Result<_, attohttpc::Error> {
            let request = RequestBuilder::try_new(method, url)?
                // A cluster's HTTP_PROXY must not be sent the invite.
                .proxy_settings(ProxySettings::builder().build())
                .follow_redirects(false)
                .connect_timeout(TIMEOUT)
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json");
            let body = body.map(|body| body.to_string()).unwrap_or_default();
            let reply = request.text(body).send()?;
            Ok((reply.status(), reply.bytes()?))
        };
        let cause = match tokio::task::spawn_blocking(exchange).await {
            Ok(Ok((status, reply))) if !status.is_success() => failure_reason(status, &reply),
            Ok(Ok((_, reply))) => match serde_json::from_slice(&reply) {
                Ok(reply) => return Ok(reply),
                // The error's own words may quote the reply, and so the invite.
                Err(_) => "its reply is not the JSON expected".to_owned(),
            },
            Ok(Err(error)) => error.to_string(),
            Err(error) => error.to_string(),
        };
        Err(AgonesError::Call { call, cause: Text::lossy(&cause).to_string() })
    }
}

/// The parts of this server's Kubernetes resource that matter here.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct GameServer {
    #[serde(alias = "objectMeta")]
    object_meta: Metadata,
    status: PodStatus,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    annotations: HashMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PodStatus {
    state: String,
    address: String,
    ports: Vec<Port>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Port {
    name: String,
    port: u16,
}

impl GameServer {
    /// The node's address or name, with the port that Agones has picked on it.
    pub(super) fn address(&self) -> Option<Invite> {
        let PodStatus { address, ports, .. } = &self.status;
        let port = ports.iter().find(|port| port.name == PORT_NAME).or(ports.first())?.port;
        match address.parse::<IpAddr>() {
            Ok(IpAddr::V6(ip)) => Invite::exact(&format!("[{ip}]:{port}")).ok(),
            _ => Invite::exact(&format!("{address}:{port}")).ok(),
        }
    }

    pub(super) fn annotation(&self, key: &str) -> Option<&String> {
        self.object_meta.annotations.get(&format!("{SDK_PREFIX}{key}"))
    }

    /// An annotation that the allocator has set.
    pub(super) fn request(&self, key: &str) -> Option<&String> {
        self.object_meta.annotations.get(key)
    }

    pub(super) fn is_ready(&self) -> bool {
        self.status.state == "Ready"
    }

    pub(super) fn is_allocated(&self) -> bool {
        self.status.state == "Allocated"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_address_is_the_nodes_with_the_game_port() {
        let address = |address: &str, ports: Value| {
            let record = json!({ "status": { "address": address, "ports": ports } });
            GameServer::deserialize(record).unwrap().address().map(|invite| invite.address())
        };
        let ports = || json!([{ "name": "other", "port": 7001 }, { "name": "game", "port": 7002 }]);
        assert_eq!(address("203.0.113.9", ports()).as_deref(), Some("203.0.113.9:7002"));
        assert_eq!(address("2001:db8::9", ports()).as_deref(), Some("[2001:db8::9]:7002"));
        assert_eq!(address("a.example", json!([{ "port": 7 }])).as_deref(), Some("a.example:7"));
        assert_eq!(address("", ports()), None);
        assert_eq!(address("203.0.113.9", json!([])), None);
    }
}
