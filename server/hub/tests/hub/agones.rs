//! A hub with no room of its own, and a mock of Agones' allocator that demands its certificate.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, mpsc};
use std::{env, fs, thread};

use myriad_test_kit::session::Ways;
use myriad_transport::trust::crypto_provider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::WebPkiClientVerifier;
use rustls::{RootCertStore, ServerConfig, ServerConnection, StreamOwned};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::harness::{Hub, QUIET, join};
use crate::pem::Authority;

fn mutual_tls(authority: &Authority) -> Arc<ServerConfig> {
    let der = |pem: &str| CertificateDer::from_pem_slice(pem.as_bytes()).unwrap();
    let mut roots = RootCertStore::empty();
    roots.add(der(&authority.certificate())).unwrap();
    let clients = WebPkiClientVerifier::builder_with_provider(roots.into(), crypto_provider());
    let (certificate, key) = authority.issue("127.0.0.1");
    let config = ServerConfig::builder_with_provider(crypto_provider())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_client_cert_verifier(clients.build().unwrap())
        .with_single_cert(
            vec![der(&certificate)],
            PrivateKeyDer::from_pem_slice(key.as_bytes()).unwrap(),
        );
    Arc::new(config.unwrap())
}

/// Gives the path and the body of one request.
fn answer(
    listener: &TcpListener,
    tls: &Arc<ServerConfig>,
    status: u16,
    reply: &Value,
) -> (String, Value) {
    let connection = ServerConnection::new(tls.clone()).unwrap();
    let mut stream = BufReader::new(StreamOwned::new(connection, listener.accept().unwrap().0));
    let head: Vec<_> =
        (&mut stream).lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap()];
    stream.read_exact(&mut body).unwrap();
    let (text, stream) = (reply.to_string(), stream.get_mut());
    let length = text.len();
    write!(
        stream,
        "HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{text}"
    )
    .unwrap();
    stream.flush().unwrap();
    (head[0].split(' ').nth(1).unwrap().into(), serde_json::from_slice(&body).unwrap())
}

#[test]
fn a_match_that_does_not_fit_here_is_allocated_from_the_fleet() {
    let (authority, secret) = (Authority::new(), tempdir().unwrap());
    let (certificate, key) = authority.issue("hub");
    for (name, text) in
        [("ca.crt", authority.certificate()), ("tls.crt", certificate), ("tls.key", key)]
    {
        fs::write(secret.path().join(name), text).unwrap();
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, folder) = (listener.local_addr().unwrap(), secret.path().display());
    let agones =
        format!("--allocator https://{address} --allocator-tls {folder} --namespace games");
    let hub = Hub::start(&format!("{QUIET} --max-matches 1 {agones}"));
    let (_pod, link) = hub.host("");
    let response = json!({
        "gameServerName": "myriad-x7",
        "address": "203.0.113.9",
        "ports": [{ "name": "game", "port": 7123 }],
        "metadata": { "annotations": { "agones.dev/sdk-link": link.to_string() } },
    });
    let (tls, (tell, calls)) = (mutual_tls(&authority), mpsc::channel());
    let replies = [(200, response.clone()), (429, json!({})), (500, json!({}))];
    thread::spawn(move || {
        replies.map(|(status, it)| tell.send(answer(&listener, &tls, status, &it)))
    });

    assert_ne!(hub.create("{}"), link, "the first fits here");
    assert_eq!(hub.create(r#"{"preset": "classic", "teams": 5}"#), link);
    join(&link, "Ada", Ways::Any);
    for code in ["full", "unavailable"] {
        let refused = hub.ask_to_create("{}");
        assert!(refused.status == 503 && refused.body.contains(code), "{refused:?}");
    }

    let (path, request) = calls.recv().unwrap();
    let expected = json!({
        "namespace": "games",
        "gameServerSelectors": [{ "matchLabels": { "agones.dev/fleet": "myriad" } }],
        "metadata": { "annotations": { "myriad/preset": "classic", "myriad/teams": "5" } },
    });
    assert_eq!((&*path, &request), ("/gameserverallocation", &expected));
    // deploy/check holds this against the allocator's published API.
    if let Some(file) = env::var_os("MYRIAD_TEST_ALLOCATOR_CALL") {
        let call = json!({ "path": path, "request": request, "response": response });
        fs::write(file, call.to_string()).unwrap();
    }
}
