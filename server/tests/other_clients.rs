//! What the server makes of a client that is not this release's session: a newer one, or a faulty one.

use std::sync::Arc;

use myriad_protocol::control::{
    Binding, ClientMessage, MAX_SERVER_FRAME_BYTES, Name, Reason, Request, ServerMessage,
    SessionId, Version,
};
use myriad_protocol::frame::{self, Deframer, Kind};
use myriad_server::{Server, ServerOptions};
use myriad_session::{Identity, JoinOptions, SessionCore, trust};
use quinn::crypto::rustls::QuicClientConfig;
use quinn::{ClientConfig, Connection, Endpoint, RecvStream, SendStream};
use serde::Deserialize;
use tempfile::TempDir;

/// A bare QUIC connection to a server of its own.
struct Raw {
    quic: Connection,
    send: SendStream,
    receive: RecvStream,
    frames: Deframer,
    server: Server,
    _data: TempDir,
}

impl Raw {
    async fn connect() -> Self {
        let data = tempfile::tempdir().unwrap();
        let mut options = ServerOptions::local(Default::default());
        options.data_dir = Some(data.path().into());
        let server = Server::start(options).unwrap();

        #[derive(Deserialize)]
        struct Stored {
            certificate_der: String,
        }
        let stored: Stored =
            myriad_session::files::read(&data.path().join("identity.toml")).unwrap().unwrap();
        let mut roots = rustls::RootCertStore::empty();
        roots
            .add(data_encoding::BASE64.decode(stored.certificate_der.as_bytes()).unwrap().into())
            .unwrap();
        let mut tls = rustls::ClientConfig::builder_with_provider(trust::crypto_provider())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_root_certificates(roots)
            .with_no_client_auth();
        tls.alpn_protocols = vec![Version::CURRENT.alpn()];
        let config = ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).unwrap()));

        let endpoint = Endpoint::client("127.0.0.1:0".parse().unwrap()).unwrap();
        let address = server.invite().socket_address().unwrap();
        let quic = endpoint.connect_with(config, address, "myriad").unwrap().await.unwrap();
        let (send, receive) = quic.open_bi().await.unwrap();
        Self {
            quic,
            send,
            receive,
            frames: Deframer::new(MAX_SERVER_FRAME_BYTES),
            server,
            _data: data,
        }
    }

    /// Sends the hello that a session would, signed for the connection with `binding`.
    async fn say_hello(&mut self, binding: Binding) {
        let (invite, now) = (self.server.invite().clone(), std::time::Instant::now());
        let options = JoinOptions::new(invite, Identity::throwaway(), Name::lossy("Ada"));
        let mut session = SessionCore::new(options, SessionId(1), now);
        session.connected(&binding, now);
        self.send.write_all(&session.take_control(now)).await.unwrap();
    }

    async fn write(&mut self, kind: u32, message: &impl serde::Serialize) {
        let mut bytes = Vec::new();
        frame::write_message(&mut bytes, Kind(kind), message);
        self.send.write_all(&bytes).await.unwrap();
    }

    /// The next message that answers something, past the lobby and the status.
    async fn answer(&mut self) -> ServerMessage {
        use ServerMessage::{Chat, Goodbye, Refused};
        loop {
            while let Some(frame) = self.frames.next_frame().unwrap() {
                if let Some(message @ (Goodbye(_) | Refused(_) | Chat(_))) =
                    ServerMessage::read(frame).unwrap()
                {
                    return message;
                }
            }
            self.frames
                .push(&self.receive.read_chunk(usize::MAX, true).await.unwrap().unwrap().bytes);
        }
    }
}

#[tokio::test]
async fn a_frame_from_a_newer_client_is_skipped() {
    let mut client = Raw::connect().await;
    client.say_hello(trust::binding(&client.quic)).await;
    client.write(999, &"from the future").await;
    client.send.write_all(&ClientMessage::Request(Request::Rematch).to_frame()).await.unwrap();
    assert!(
        matches!(client.answer().await, ServerMessage::Refused(why) if why.is(Reason::WrongPhase))
    );
}

#[tokio::test]
async fn a_signature_made_for_another_connection_proves_nothing() {
    let mut client = Raw::connect().await;
    client.say_hello(Binding([7; 32])).await;
    assert!(
        matches!(client.answer().await, ServerMessage::Goodbye(why) if why.is(Reason::BadProof))
    );
}

#[tokio::test]
async fn chat_with_a_control_code_is_never_passed_on() {
    let mut client = Raw::connect().await;
    client.say_hello(trust::binding(&client.quic)).await;
    client.write(45, &(0_u8, "plain")).await;
    assert!(matches!(client.answer().await, ServerMessage::Chat(chat) if &*chat.text == "plain"));

    client.write(45, &(0_u8, "\x1b[2J")).await;
    let answer = client.answer().await;
    assert!(
        matches!(&answer, ServerMessage::Goodbye(why) if why.message.contains("U+001B")),
        "{answer:?}"
    );
}
