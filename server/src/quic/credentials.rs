//! The server's self-signed certificate and its join secret.

use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use data_encoding::BASE64;
use myriad_platform::files;
use myriad_protocol::control::{Secret, Site, Token};
use myriad_relay::RoomKey;
use myriad_store::StoreError;
use myriad_store::disk::DataFolder;
use myriad_transport::{derive, random, trust};
use quinn::EndpointConfig;
use quinn_proto::HashedConnectionIdGenerator;
use ring::hmac;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::sign::CertifiedKey;
use serde::{Deserialize, Serialize};

use crate::ServerError;

const FILE: &str = "identity.toml";
/// After a crash, every client needs a reset, and at quinn's default of 20 ms they queue for
/// seconds. A reset is smaller than the packet that it answers, so it amplifies no attack.
const RESET_INTERVAL: Duration = Duration::ZERO;

pub(crate) struct Credentials {
    pub(super) certified_key: Arc<CertifiedKey>,
    stored: IdentityFile,
    secret: Mutex<Secret>,
    /// Derived from the private key, and so the same after a restart.
    reset_key: hmac::Key,
}

/// All in Base64, in one file, so that there is never a certificate without its key.
#[derive(Clone, Serialize, Deserialize)]
struct IdentityFile {
    certificate_der: String,
    private_key_pkcs8: String,
    secret: String,
}

impl Credentials {
    /// Those in `folder`, which are made on first use. With no folder, new ones.
    pub(crate) fn load(folder: Option<&DataFolder>) -> Result<Self, ServerError> {
        let Some(folder) = folder else {
            return Ok(IdentityFile::generate().parse().expect("new credentials are valid"));
        };
        let path = folder.path().join(FILE);
        let damaged = || io::Error::new(ErrorKind::InvalidData, "it is damaged");
        let loaded = files::read_or_create(&path, IdentityFile::generate).and_then(|stored| {
            let credentials = stored.parse().ok_or_else(damaged)?;
            folder.keep(FILE, &stored).map(|()| credentials)
        });
        loaded.map_err(|cause| {
            let path = if path.exists() { path } else { folder.path().to_owned() };
            ServerError::from(StoreError::Data { path, cause })
        })
    }

    /// With these keys a server can reset the connections that it had before a crash, so their
    /// clients come back at once and need not wait for a timeout.
    pub(crate) fn endpoint_config(&self) -> EndpointConfig {
        let id_key = derive(&self.reset_key, b"connection ids");
        let mut config = EndpointConfig::new(Arc::new(self.reset_key.clone()));
        config.cid_generator(move || Box::new(HashedConnectionIdGenerator::from_key(id_key)));
        config.min_reset_interval(RESET_INTERVAL);
        config
    }

    /// Another for each hub, so that none can claim this server's room at another.
    pub(crate) fn room_key(&self, hub: &Site) -> RoomKey {
        let key = hmac::sign(&self.reset_key, format!("room at {}", hub.host()).as_bytes());
        RoomKey(key.as_ref().try_into().expect("a tag has 32 bytes"))
    }

    pub(crate) fn token(&self) -> Token {
        Token {
            fingerprint: trust::fingerprint(&self.certified_key.cert[0]),
            secret: *self.secret(),
        }
    }

    /// It lets in a broadcast, and no player. A new invite changes it too.
    pub(crate) fn feed_token(&self) -> Token {
        let token = self.token();
        let tag = hmac::sign(&self.reset_key, &[b"feed of ", &token.secret.0[..]].concat());
        Token { secret: Secret(*tag.as_ref().first_chunk().expect("a secret is shorter")), ..token }
    }

    /// The certificate stays, so that those who are here can still tell the server from another.
    pub(crate) fn renew_secret(&self, folder: &DataFolder) -> io::Result<()> {
        let secret = new_secret();
        *self.secret() = secret;
        folder.keep(FILE, &IdentityFile { secret: BASE64.encode(&secret.0), ..self.stored.clone() })
    }

    pub(super) fn secret(&self) -> MutexGuard<'_, Secret> {
        self.secret.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl IdentityFile {
    fn generate() -> Self {
        let made = rcgen::generate_simple_self_signed(["myriad".to_owned()])
            .expect("a fixed name and the system's random source make a certificate");
        Self {
            certificate_der: BASE64.encode(made.cert.der()),
            private_key_pkcs8: BASE64.encode(&made.signing_key.serialize_der()),
            secret: BASE64.encode(&new_secret().0),
        }
    }

    fn parse(&self) -> Option<Credentials> {
        let decode = |text: &String| BASE64.decode(text.as_bytes()).ok();
        let chain = vec![decode(&self.certificate_der)?.into()];
        let key = decode(&self.private_key_pkcs8)?;
        let reset_key = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &key), b"stateless reset");
        let reset_key = hmac::Key::new(hmac::HMAC_SHA256, reset_key.as_ref());
        let key = PrivatePkcs8KeyDer::from(key).into();
        let certified_key =
            CertifiedKey::from_der(chain, key, &trust::crypto_provider()).ok()?.into();
        Some(Credentials {
            certified_key,
            reset_key,
            secret: Secret(decode(&self.secret)?.try_into().ok()?).into(),
            stored: self.clone(),
        })
    }
}

fn new_secret() -> Secret {
    Secret(*random::<16>().first_chunk().expect("a secret is shorter"))
}
