//! What a session makes of a QUIC server that is not the one in its invite.

use myriad_protocol::control::{Invite, Version};
use myriad_session::{Event, Network};
use myriad_test_kit::client;
use myriad_test_kit::mock::listen;
use quinn::Endpoint;

#[derive(PartialEq)]
enum Key {
    Own,
    Other,
}

/// The code with which a join fails at a server that shows the invite's certificate.
async fn join_a_server_with(key: Key, alpn: Vec<u8>) -> String {
    let (endpoint, invite, _) = listen(key == Key::Own, alpn);
    tokio::spawn(hang_up_on_all(endpoint));
    join(invite).await
}

async fn hang_up_on_all(endpoint: Endpoint) {
    while let Some(incoming) = endpoint.accept().await {
        incoming.await.ok();
    }
}

async fn join(invite: Invite) -> String {
    let options = client::options(&invite, "Ada");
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

#[tokio::test]
async fn a_server_that_restarts_in_mid_handshake_is_not_taken_for_a_stranger() {
    let (endpoint, invite, restart) = listen(true, Version::CURRENT.alpn());
    tokio::spawn(async move {
        endpoint.accept().await.unwrap().retry().unwrap();
        restart();
        hang_up_on_all(endpoint).await;
    });
    assert_eq!(join(invite).await, "lost");
}
