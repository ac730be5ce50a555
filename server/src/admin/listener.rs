//! The server's end of the admin's port.

use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::{Arc, Weak};
use std::time::Duration;

use myriad_host::admin::{Answer, Directive};
use myriad_platform::files;
use myriad_protocol::control::{Reason, Refusal};
use myriad_store::disk::DataFolder;
use myriad_store::save::SaveError;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tracing::{info, warn};

use super::KEY_FILE;
use super::auth::{self, AdminKey};
use crate::server::invites::Invites;
use crate::{Remote, Server, ServerError, tcp};

const MAX_REQUEST_BYTES: u64 = 16 << 10;
/// Longer than the host waits for its disk, and shorter than `admin` waits for the answer.
const PATIENCE: Duration = Duration::from_secs(25);

/// The port on which a server takes directives.
#[derive(Debug)]
pub struct AdminListener(TcpListener);

/// The admin who asked for a shutdown, and waits to hear how it went.
#[derive(Debug)]
pub struct Caller(TcpStream);

#[derive(Clone)]
struct Handler {
    admin_key: AdminKey,
    remote: Remote,
    invites: Invites,
    /// Weak, so that the folder is free as soon as the server has stopped.
    folder: Weak<DataFolder>,
}

impl AdminListener {
    /// For port 0 it takes the one that it had before, if that is free. Then the key file need not
    /// change, which on a full disk it could not.
    pub async fn bind(address: SocketAddr, data_dir: &Path) -> Result<Self, ServerError> {
        let before = files::read::<AdminKey>(&data_dir.join(KEY_FILE)).ok().flatten();
        let before = before
            .map(|admin_key| admin_key.address)
            .filter(|it| address.port() == 0 && it.ip() == address.ip());
        if let Some(before) = before
            && let Ok(listener) = TcpListener::bind(before).await
        {
            return Ok(Self(listener));
        }
        tcp::bind(address, "--admin-listen").await.map(Self)
    }

    /// Writes the key file at once. The future carries out directives until one says to shut down.
    pub fn serve(self, server: &Server) -> io::Result<impl Future<Output = Caller> + use<>> {
        let folder = server
            .folder
            .as_ref()
            .ok_or_else(|| io::Error::other("the server has no data folder"))?;
        let (address, path) = (self.0.local_addr()?, folder.path().join(KEY_FILE));
        // The key outlives a restart, so that copies of it stay good.
        let old = files::read::<AdminKey>(&path).ok().flatten().filter(AdminKey::is_strong);
        let mut admin_key = old.unwrap_or_else(|| AdminKey::generate(address));
        admin_key.address = address;
        match folder.keep(KEY_FILE, &admin_key) {
            Ok(()) => info!(%address, "taking admin commands"),
            // A full disk is no reason not to play.
            Err(cause) => warn!(
                "cannot write {}, so `admin` and `health` fail until it can: {cause}",
                path.display()
            ),
        }
        let (remote, invites, folder) =
            (server.remote(), server.invites.clone(), Arc::downgrade(folder));
        let handler = Handler { admin_key, remote, invites, folder };
        Ok(tcp::serve(self.0, move |stream| handler.clone().attend(stream)))
    }
}

impl Caller {
    /// Call it once the server has stopped, with what became of its last save.
    pub async fn answer(mut self, stop: &Result<(), ServerError>) {
        let answer = match stop {
            Ok(()) => Ok(Answer::Done("The server has stopped.".into())),
            Err(why) => Err(Refusal::coded("not_saved", why)),
        };
        send(&mut self.0, &answer).await.ok();
    }
}

impl Handler {
    async fn attend(self, mut stream: TcpStream) -> io::Result<Option<Caller>> {
        let challenge = auth::challenge();
        stream.write_all(format!("{challenge}\n").as_bytes()).await?;
        let mut lines = BufReader::new((&mut stream).take(MAX_REQUEST_BYTES)).lines();
        let (Some(directive), Some(signature)) =
            (lines.next_line().await?, lines.next_line().await?)
        else {
            return Ok(None);
        };

        let directive = if self.admin_key.verify(&challenge, &directive, &signature) {
            let unknown = "The running server does not know that command; restart it.";
            serde_json::from_str(&directive).map_err(|_| Refusal::new(Reason::Malformed, unknown))
        } else {
            warn!("refused an admin command with the wrong key");
            let wrong = format!("That is not this server's admin key; use its present {KEY_FILE}.");
            Err(Refusal::new(Reason::WrongSecret, wrong))
        };
        let answer = match directive {
            Ok(Directive::Shutdown) => return Ok(Some(Caller(stream))),
            Ok(Directive::NewInvite) => self.renew_invite().await,
            Ok(directive) => self.ask_host(directive).await,
            Err(why) => Err(why),
        };
        send(&mut stream, &answer).await.map(|()| None)
    }

    async fn renew_invite(&self) -> Result<Answer, Refusal> {
        if !self.invites.are_needed {
            let why = "This server is --open, and lets in anybody who knows its address; restart it without.";
            return Err(Refusal::new(Reason::Invalid, why));
        }
        let stopping = || Refusal::coded("not_saved", SaveError::NotSaving);
        let (invite, written) = self.invites.renew(&*self.folder.upgrade().ok_or_else(stopping)?);
        info!("admin: made a new invite, and revoked the old");
        // The invite is revoked whatever the host says.
        self.ask_host(Directive::NewInvite).await.ok();
        written.map(|()| Answer::Invite(invite.to_string())).map_err(|why| {
            let why = format!("The invite is now {invite} but a restart would undo that. {why}");
            Refusal::coded("not_saved", why)
        })
    }

    async fn ask_host(&self, directive: Directive) -> Result<Answer, Refusal> {
        let answer = timeout(PATIENCE, self.remote.ask(directive)).await.ok().flatten();
        answer.unwrap_or_else(|| Err(Refusal::coded("stalled", ServerError::Stalled)))
    }
}

async fn send(stream: &mut TcpStream, answer: &Result<Answer, Refusal>) -> io::Result<()> {
    stream.write_all((serde_json::to_string(answer)? + "\n").as_bytes()).await
}
