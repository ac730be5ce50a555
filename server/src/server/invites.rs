//! A running server's invite, and how it is replaced.

use std::sync::Arc;

use myriad_protocol::control::Invite;
use myriad_store::disk::DataFolder;
use myriad_store::save::SaveError;
use tokio::sync::watch;

use crate::quic::Credentials;

/// Clones are the same.
#[derive(Clone)]
pub(crate) struct Invites {
    pub(crate) credentials: Arc<Credentials>,
    /// Otherwise the server asks for no secret, and there is nothing to revoke.
    pub(crate) are_needed: bool,
    pub(crate) present: watch::Sender<Invite>,
}

impl Invites {
    /// The old secret stops working at once, even if the new one cannot be written yet.
    pub(crate) fn renew(&self, folder: &DataFolder) -> (Invite, Result<(), SaveError>) {
        let written = self.credentials.renew_secret(folder);
        let invite = self.present.borrow().with_token(Some(self.credentials.token()));
        self.present.send_replace(invite.clone());
        (invite, written.map_err(|cause| SaveError::new(folder.path(), &cause)))
    }
}
