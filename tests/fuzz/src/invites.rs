//! Invites and links, as people paste them.

use myriad_protocol::control::{Fingerprint, Invite, Secret, Token};

use crate::Subject;

pub const SUBJECT: Subject = Subject { name: "invites", examples, exercise };

pub(crate) const TOKEN: Token =
    Token { fingerprint: Fingerprint([0xa5; 20]), secret: Secret([3; 10]) };

fn exercise(input: &[u8]) -> bool {
    match String::from_utf8_lossy(input).parse::<Invite>() {
        Ok(invite) => {
            assert_eq!(invite.to_string().parse().as_ref(), Ok(&invite));
            true
        }
        Err(why) => {
            assert!(!why.to_string().contains(char::is_control), "{why:?} would upset a terminal");
            false
        }
    }
}

fn examples() -> Vec<Vec<u8>> {
    let full = Invite::new("[2001:db8::1]:7777".parse().unwrap(), Some(TOKEN));
    let page = full.own_page(8080).to_string();
    let token = page.split_once('#').unwrap().1;
    let room = format!("<https://play.example.org/abcdefghijklmnop#{token}>");
    [&full.to_string(), &page, &room, "example.org:4000", "192.0.2.1:7447", " localhost:1 "]
        .map(Vec::from)
        .into()
}
