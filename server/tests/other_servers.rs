//! What a session makes of a QUIC server that is not the one in its invite.

use std::sync::Arc;
use std::time::Duration;

use myriad_protocol::control::{Invite, Name, Secret, Token, Version};
use myriad_session::{Event, Identity, JoinOptions, Network, trust};
use quinn::crypto::rustls::QuicServerConfig;
use quinn::{Endpoint, ServerConfig};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::sign::{CertifiedKey, SingleCertAndKey};

enum Key {
    Own,
    Other,
}

/// The code with which a join fails at a server that shows the invite's certificate.
async fn join_a_server_with(key: Key, alpn: Vec<u8>) -> String {
    let [invited, other] = [(); 2].map(|()| rcgen::generate_simple_self_signed([]).unwrap());
    let key = match key {
        Key::Own => &invited.signing_key,
        Key::Other => &other.signing_key,
    };
    let provider = trust::crypto_provider();
    let key = PrivatePkcs8KeyDer::from(key.serialize_der()).into();
    let key = provider.key_provider.load_private_key(key).unwrap();
    let shown = CertifiedKey::new(vec![invited.cert.der().clone()], key);
    let mut tls = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(SingleCertAndKey::from(shown)));
    tls.alpn_protocols = vec![alpn];
    let config = ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls).unwrap()));
    let endpoint = Endpoint::server(config, "127.0.0.1:0".parse().unwrap()).unwrap();

    let token =
        Token { fingerprint: trust::fingerprint(invited.cert.der()), secret: Secret([0; 10]) };
    let invite = Invite::new(endpoint.local_addr().unwrap(), Some(token));
    tokio::spawn(async move {
        while let Some(incoming) = endpoint.accept().await {
            incoming.await.ok();
        }
    });

    let mut options = JoinOptions::new(invite, Identity::throwaway(), Name::lossy("Ada"));
    options.timeout = Duration::from_secs(120);
    match Network::on(tokio::runtime::Handle::current()).join(options).next().await {
        Some(Event::Closed(why)) => why.code().to_owned(),
        event => panic!("the join gave {event:?}"),
    }
}

#[tokio::test]
async fn a_copy_of_the_certificate_without_its_key_is_the_wrong_identity() {
    assert_eq!(join_a_server_with(Key::Other, Version::CURRENT.alpn()).await, "wrong_identity");
}

#[tokio::test]
async fn a_web_server_is_not_myriad() {
    assert_eq!(join_a_server_with(Key::Own, b"h3".to_vec()).await, "not_myriad");
}

#[tokio::test]
async fn a_server_that_keeps_hanging_up_is_given_up_on() {
    assert_eq!(join_a_server_with(Key::Own, Version::CURRENT.alpn()).await, "lost");
}
