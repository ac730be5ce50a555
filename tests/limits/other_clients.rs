//! What the server makes of a client that is not this release's session: a newer one, or a faulty one.

use myriad_protocol::control::{Binding, ClientMessage, Reason, Request, ServerMessage};
use myriad_protocol::frame::{self, Kind};
use myriad_test_kit::mock::BareClient;

use crate::connections::LocalServer;

fn framed(kind: u32, message: &impl serde::Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    frame::write_message(&mut bytes, Kind(kind), message);
    bytes
}

/// The next message that answers something, past the lobby and the status.
async fn answer(client: &mut BareClient) -> ServerMessage {
    use ServerMessage::{Chat, Goodbye, Refused};
    loop {
        if let message @ (Goodbye(_) | Refused(_) | Chat(_)) = client.hear().await.unwrap() {
            return message;
        }
    }
}

#[tokio::test]
async fn a_frame_from_a_newer_client_is_skipped() {
    let local = LocalServer::start(|_| {});
    let mut client = local.target.connect().await.unwrap();
    client.say_hello(myriad_transport::binding(&client.quic)).await;
    client.write(&framed(999, &"from the future")).await;
    client.say(&ClientMessage::Request(Request::Rematch)).await;
    assert!(
        matches!(answer(&mut client).await, ServerMessage::Refused(why) if why.is(Reason::WrongPhase))
    );
}

#[tokio::test]
async fn a_signature_made_for_another_connection_proves_nothing() {
    let local = LocalServer::start(|_| {});
    let mut client = local.target.connect().await.unwrap();
    client.say_hello(Binding([7; 32])).await;
    assert!(
        matches!(answer(&mut client).await, ServerMessage::Goodbye(why) if why.is(Reason::BadProof))
    );
}

#[tokio::test]
async fn chat_with_a_control_code_is_never_passed_on() {
    let local = LocalServer::start(|_| {});
    let mut client = local.target.connect().await.unwrap();
    client.say_hello(myriad_transport::binding(&client.quic)).await;
    client.write(&framed(45, &(0_u8, "plain"))).await;
    assert!(
        matches!(answer(&mut client).await, ServerMessage::Chat(chat) if &*chat.text == "plain")
    );

    client.write(&framed(45, &(0_u8, "\x1b[2J"))).await;
    let answer = answer(&mut client).await;
    assert!(
        matches!(&answer, ServerMessage::Goodbye(why) if why.message.contains("U+001B")),
        "{answer:?}"
    );
}

#[tokio::test]
async fn a_long_frame_name_or_line_ends_the_connection_with_the_limit() {
    let local = LocalServer::start(|_| {});
    for (bytes, limit) in [
        // The length alone is enough.
        (framed(2, &vec![0_u8; 70_000])[..3].to_vec(), "65536"),
        (framed(35, &"n".repeat(33)), "32"),
        (framed(45, &(0_u8, "n".repeat(401))), "400"),
    ] {
        let (mut client, _) = local.target.join().await.unwrap();
        client.write(&bytes).await;
        let ServerMessage::Goodbye(why) = answer(&mut client).await else { panic!("{limit}") };
        assert!(why.is(Reason::Malformed) && why.message.contains(limit), "{why:?}");
    }
}
