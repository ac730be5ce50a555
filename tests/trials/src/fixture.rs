//! The data folder of a server that has been running for years, so that its counters are about to
//! wrap.

use std::fs;
use std::path::Path;

use data_encoding::BASE64;
use fastrand::Rng;
use myriad_host::{ConnectionId, Host, Input, MatchFlags};
use myriad_protocol::control::{
    ClientMessage, OrderNumber, Role, ServerTime, SessionId, Submission,
};
use myriad_protocol::frame::Kind;
use myriad_protocol::{Epoch, Order, PlayerId, TeamId};
use myriad_server::ServerOptions;
use myriad_store::disk::Storage;
use myriad_store::save::Saves;
use myriad_test_kit::fixture::hello;
use myriad_test_kit::mock::MemoryDisk;
use myriad_test_kit::save_file::{repack, seal, unseal};
use tempfile::TempDir;

use crate::guest::Guest;

/// The section of a save that holds the last player id.
const REGISTER: Kind = Kind(3);
/// An Ed25519 key in PKCS #8 is these bytes and its seed.
const PKCS8_PREFIX: &[u8] = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";

pub(crate) struct ServerFixture {
    pub(crate) options: ServerOptions,
    /// It stands in for the folder as far as saves go.
    pub(crate) disk: Option<MemoryDisk>,
    folder: TempDir,
}

impl ServerFixture {
    pub(crate) fn new(mut game: MatchFlags, rules: &str) -> Self {
        let folder = TempDir::with_prefix("myriad-trial-").expect("a temporary folder");
        let rules_file = game.rules.insert(folder.path().join("rules.toml"));
        fs::write(rules_file, rules).expect("a writable folder");
        fs::write(folder.path().join("identity.toml"), identity()).expect("a writable folder");
        let mut options = ServerOptions::local(game);
        (options.host.data_dir, options.host.threads) = (Some(folder.path().into()), Some(1));
        Self { options, disk: None, folder }
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Leaves a save in which player ids and the order numbers of `regulars` are about to outgrow
    /// 32 bits, and whose own number is about to outgrow six digits.
    pub(crate) fn age<'a>(&self, regulars: impl Iterator<Item = &'a Guest>, rng: &mut Rng) {
        let mut host = Host::new(self.options.host.clone(), rng.u64(..), ServerTime::default)
            .expect("the trial's rules give a match");
        for (id, guest) in (0..).map(ConnectionId).zip(regulars) {
            let number = OrderNumber((1 << 32) - rng.u64(1..12));
            let order = Submission::new(number, Epoch(0), TeamId(0), &Order::Surrender);
            let order = Input::Message(ClientMessage::Order(order));
            let hello =
                hello(guest.identity.key(), guest.name.clone(), Role::Spectator, SessionId(0));
            for input in [hello, order, Input::Left] {
                host.receive(id, input, ServerTime::default());
            }
        }
        let scratch = MemoryDisk::default();
        Saves::new(scratch.clone()).store(&host.suspend()).expect("a first save");
        let young = &scratch.files()["saves/000001.save"];
        let (path, old) =
            ("saves/999997.save", with_last_id(young, PlayerId((1 << 32) - rng.u64(1..4))));
        let written = match &self.disk {
            Some(disk) => disk.write(path, &old),
            None => fs::create_dir(self.path().join("saves"))
                .and_then(|()| fs::write(self.path().join(path), old)),
        };
        written.expect("a writable folder");
    }
}

/// A server makes itself an ECDSA key, whose signatures vary in length from one handshake to the
/// next. This one's do not.
fn identity() -> String {
    let pkcs8 = [PKCS8_PREFIX, &[1; 32]].concat();
    let key = rcgen::KeyPair::try_from(&pkcs8[..]).expect("an Ed25519 key");
    let certificate = rcgen::CertificateParams::default().self_signed(&key).expect("a certificate");
    let [certificate, key, secret] =
        [&certificate.der()[..], &pkcs8, &[2; 10]].map(|bytes| BASE64.encode(bytes));
    format!(
        "version = 1\ncertificate_der = '{certificate}'\nprivate_key_pkcs8 = '{key}'\n\
         secret = '{secret}'\n"
    )
}

fn with_last_id(save: &[u8], id: PlayerId) -> Vec<u8> {
    #[derive(serde::Serialize)]
    struct Register {
        last_id: PlayerId,
    }
    seal(&repack(unseal(save), REGISTER, |_| myriad_schema::encode(&Register { last_id: id })))
}
