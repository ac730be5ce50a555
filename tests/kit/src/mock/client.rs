//! A QUIC connection to a server on this computer, which sends whatever it is given.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use myriad_protocol::control::{
    Binding, ClientMessage, Invite, Lobby, MAX_SERVER_FRAME_BYTES, Name, ServerMessage, SessionId,
    Version,
};
use myriad_protocol::frame::Deframer;
use myriad_session::{Identity, JoinOptions, SessionCore};
use myriad_transport::trust;
use quinn::crypto::rustls::QuicClientConfig;
use quinn::{ClientConfig, Connection, ConnectionError, Endpoint, RecvStream, SendStream};
use serde::Deserialize;

/// A server whose data folder can be read, and so one's own.
#[derive(Clone)]
pub struct Target {
    pub invite: Invite,
    endpoint: Endpoint,
}

pub struct BareClient {
    pub quic: Connection,
    send: SendStream,
    receive: RecvStream,
    frames: Deframer,
    invite: Invite,
}

impl Target {
    pub fn new(invite: Invite, data_dir: &Path) -> Self {
        #[derive(Deserialize)]
        struct Stored {
            certificate_der: String,
        }
        assert!(invite.socket_address().is_some_and(|address| address.ip().is_loopback()));
        let stored: Stored =
            myriad_platform::files::read(&data_dir.join("identity.toml")).unwrap().unwrap();
        let certificate = data_encoding::BASE64.decode(stored.certificate_der.as_bytes()).unwrap();
        let mut roots = rustls::RootCertStore::empty();
        roots.add(certificate.into()).unwrap();
        let mut tls = rustls::ClientConfig::builder_with_provider(trust::crypto_provider())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_root_certificates(roots)
            .with_no_client_auth();
        tls.alpn_protocols = vec![Version::CURRENT.alpn()];
        let crypto = Arc::new(QuicClientConfig::try_from(tls).unwrap());
        let mut endpoint = Endpoint::client("127.0.0.1:0".parse().unwrap()).unwrap();
        endpoint.set_default_client_config(ClientConfig::new(crypto));
        Self { invite, endpoint }
    }

    /// Shakes hands, and says nothing yet.
    pub async fn connect(&self) -> Result<BareClient, ConnectionError> {
        let address = self.invite.socket_address().unwrap();
        let quic = self.endpoint.connect(address, "myriad").unwrap().await?;
        let (send, receive) = quic.open_bi().await?;
        let (frames, invite) = (Deframer::new(MAX_SERVER_FRAME_BYTES), self.invite.clone());
        Ok(BareClient { quic, send, receive, frames, invite })
    }

    /// Gets in as somebody new. `None` if it is refused.
    pub async fn join(&self) -> Option<(BareClient, Lobby)> {
        let mut client = self.connect().await.ok()?;
        client.say_hello(myriad_transport::binding(&client.quic)).await;
        loop {
            if let ServerMessage::Lobby(lobby) = client.hear().await? {
                return Some((client, lobby));
            }
        }
    }
}

impl BareClient {
    /// Sends the hello that a session would, signed for the connection with `binding`.
    pub async fn say_hello(&mut self, binding: Binding) {
        let (name, now) = (Name::lossy("Mallory"), Instant::now());
        let options = JoinOptions::new(self.invite.clone(), Identity::throwaway(), name);
        let mut session = SessionCore::new(options, SessionId(1), now);
        session.connected(&binding, now);
        self.write(&session.take_control(now)).await;
    }

    /// False once the connection has ended.
    pub async fn write(&mut self, bytes: &[u8]) -> bool {
        self.send.write_all(bytes).await.is_ok()
    }

    pub async fn say(&mut self, message: &ClientMessage) -> bool {
        self.write(&message.to_frame()).await
    }

    /// `None` once the connection has ended.
    pub async fn hear(&mut self) -> Option<ServerMessage> {
        loop {
            if let Some(frame) = self.frames.next_frame().unwrap() {
                return ServerMessage::read(frame).unwrap();
            }
            self.frames.push(&self.receive.read_chunk(usize::MAX, true).await.ok()??.bytes);
        }
    }

    /// Throws away all that arrives from now on, so that the server never has to wait.
    pub(super) fn ignore_answers(self) -> (Connection, SendStream) {
        async fn drain(mut stream: RecvStream) {
            while let Ok(Some(_)) = stream.read_chunk(usize::MAX, true).await {}
        }
        let quic = self.quic.clone();
        tokio::spawn(drain(self.receive));
        tokio::spawn(async move {
            if let Ok(snapshots) = quic.accept_uni().await {
                drain(snapshots).await;
            }
        });
        (self.quic, self.send)
    }
}
