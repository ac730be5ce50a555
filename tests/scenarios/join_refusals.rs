//! Every way in which a join can fail has its own message. All of it runs over real QUIC.

use std::net::UdpSocket;
use std::time::Duration;

use myriad_protocol::control::{Invite, Request, Secret, Token, Version};
use myriad_server::{Server, ServerOptions};
use myriad_session::{JoinOptions, Link, Profile};

use crate::harness::live::{self, options, until};
use crate::harness::lobby_of;

#[track_caller]
fn assert_refused(options: JoinOptions, code: &str, words: &[&str]) {
    let why = live::join(options).err().expect("a refusal");
    assert_eq!(why.code(), code, "{why}");
    assert!(words.iter().all(|word| why.to_string().contains(word)), "{why}");
}

fn server_with(adjust: impl FnOnce(&mut ServerOptions)) -> Server {
    let mut options = lobby_of(2);
    adjust(&mut options);
    Server::start(options).unwrap()
}

#[test]
fn unknown_host() {
    let invite = "nowhere.test:7447".parse().unwrap();
    assert_refused(options(&invite, "Ada"), "unknown_host", &["\"nowhere.test\"", "spelling"]);
}

#[test]
fn no_reply() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let invite = Invite::new(silent.local_addr().unwrap(), None);
    let mut options = options(&invite, "Ada");
    options.timeout = Duration::from_millis(300);
    assert_refused(options, "no_reply", &[&invite.address(), "firewall"]);
}

#[test]
fn wrong_secret() {
    let server = server_with(|_| {});
    let token = Token { secret: Secret([0; 10]), ..server.invite().token().unwrap() };
    let invite = server.invite().with_token(Some(token));
    assert_refused(options(&invite, "Ada"), "wrong_secret", &["secret is wrong"]);
}

#[test]
fn a_bare_address_where_an_invite_is_needed() {
    let server = server_with(|_| {});
    assert_refused(
        options(&server.invite().with_token(None), "Ada"),
        "secret_needed",
        &["full invite"],
    );
}

#[test]
fn full() {
    let server = server_with(|options| options.host.max_spectators = 0);
    let _seated = ["Ada", "Bob"].map(|who| live::join(options(server.invite(), who)).unwrap());
    assert_refused(options(server.invite(), "Cy"), "full", &["full", "no team is free"]);
}

#[test]
fn banned() {
    let server = server_with(|_| {});
    let [mut ada, mut bob] =
        ["Ada", "Bob"].map(|who| live::join(options(server.invite(), who)).unwrap());

    ada.session.request(Request::Ban(bob.session.me().unwrap().id));
    until("the ban", [&mut ada, &mut bob], |[_, bob]| {
        matches!(bob.session.link(), Link::Closed(_))
    });

    assert!(matches!(bob.session.link(), Link::Closed(why) if why.code() == "banned"));
    assert_refused(options(server.invite(), "Bob"), "banned", &["banned you"]);
}

#[test]
fn another_server_s_invite() {
    let (server, other) = (server_with(|_| {}), server_with(|_| {}));
    let invite = server.invite().with_token(other.invite().token());
    assert_refused(
        options(&invite, "Ada"),
        "wrong_identity",
        &["not the one that made this invite"],
    );
}

#[test]
fn changed_server_identity() {
    let (first, second) =
        (server_with(|o| o.host.open = true), server_with(|o| o.host.open = true));
    let folder = tempfile::tempdir().unwrap();
    let profile = Profile::open(folder.path()).unwrap();
    let remembering = |invite: &Invite| options(invite, "Ada").remembering(profile.clone());
    let bare = |server: &Server| server.invite().with_token(None);

    live::join(remembering(&bare(&first))).expect("trusted on first use");
    live::join(remembering(&bare(&first))).expect("recognised");

    // Rebinding one port would race with other tests, so the profile is told that it moved.
    let known = folder.path().join("servers.toml");
    let moved = std::fs::read_to_string(&known)
        .unwrap()
        .replace(&bare(&first).address(), &bare(&second).address());
    std::fs::write(&known, moved).unwrap();
    assert_refused(
        remembering(&bare(&second)),
        "changed_identity",
        &["changed its identity", "invite"],
    );

    live::join(remembering(second.invite())).expect("the host's own invite settles it");
    live::join(remembering(&bare(&second))).expect("the new identity is now the known one");
}

#[test]
fn wrong_version() {
    let server = server_with(|_| {});
    for (version, advice) in [(2, "update the server"), (0, "update the client")] {
        let mut options = options(server.invite(), "Ada");
        options.protocol = Version(version);
        assert_refused(
            options,
            "wrong_version",
            &[&format!("protocol {version},"), "protocol 1;", advice],
        );
    }
}

#[test]
fn a_name_that_resolves_gets_in() {
    let server = server_with(|_| {});
    let invite = server.invite().to_string().replace("127.0.0.1", "loopback.test");
    live::join(options(&invite.parse().unwrap(), "Ada")).unwrap();
}
