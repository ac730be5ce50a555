//! The server's self-signed certificate and its join secret.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use data_encoding::BASE64;
use myriad_protocol::control::{Secret, Token};
use myriad_session::{files, trust};
use quinn::EndpointConfig;
use quinn_proto::HashedConnectionIdGenerator;
use ring::hmac;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::sign::CertifiedKey;
use serde::{Deserialize, Serialize};

use crate::ServerError;
use crate::secrets::{derive, random};

const FILE: &str = "identity.toml";

pub(crate) struct Credentials {
    pub(super) certified_key: Arc<CertifiedKey>,
    secret: Secret,
    /// Derived from the private key, and so the same after a restart.
    reset_key: hmac::Key,
}

/// All in Base64, in one file, so that there is never a certificate without its key.
#[derive(Serialize, Deserialize)]
struct Stored {
    certificate_der: String,
    private_key_pkcs8: String,
    secret: String,
}

impl Credentials {
    /// Those in `folder`, which are made on first use. With no folder, new ones.
    pub(crate) fn load(folder: Option<&Path>) -> Result<Self, ServerError> {
        let Some(folder) = folder else {
            return Ok(Stored::generate().parse().expect("new credentials are valid"));
        };
        let path = folder.join(FILE);
        let stored = files::create_folder(folder)
            .and_then(|()| files::read_or_create(&path, Stored::generate));
        let damaged = || io::Error::new(ErrorKind::InvalidData, "it is damaged");
        stored.and_then(|stored| stored.parse().ok_or_else(damaged)).map_err(|cause| {
            let path = if path.exists() { path } else { folder.to_owned() };
            ServerError::Data { path, cause }
        })
    }

    /// With these keys a server can reset the connections that it had before a crash, so their
    /// clients come back at once and need not wait for a timeout.
    pub(crate) fn endpoint_config(&self) -> EndpointConfig {
        let id_key = derive(&self.reset_key, b"connection ids");
        let mut config = EndpointConfig::new(Arc::new(self.reset_key.clone()));
        config.cid_generator(move || Box::new(HashedConnectionIdGenerator::from_key(id_key)));
        config
    }

    pub(crate) fn token(&self) -> Token {
        Token { fingerprint: trust::fingerprint(&self.certified_key.cert[0]), secret: self.secret }
    }
}

impl Stored {
    fn generate() -> Self {
        let made = rcgen::generate_simple_self_signed(["myriad".to_owned()])
            .expect("a fixed name and the system's random source make a certificate");
        Self {
            certificate_der: BASE64.encode(made.cert.der()),
            private_key_pkcs8: BASE64.encode(&made.signing_key.serialize_der()),
            secret: BASE64.encode(&random::<16>()[..size_of::<Secret>()]),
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
            secret: Secret(decode(&self.secret)?.try_into().ok()?),
        })
    }
}
