//! The server's end of the admin's port.

use std::io;
use std::net::SocketAddr;
use std::path::Path;

use myriad_protocol::control::{Reason, Refusal};
use myriad_session::files;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tracing::{info, warn};

use super::pass::{self, Pass};
use super::{Answer, Directive, KEY_FILE};
use crate::saver::SaveTrigger;
use crate::{Remote, Server, ServerError, tcp};

const MAX_REQUEST_BYTES: u64 = 16 << 10;

/// The port on which a server takes directives.
#[derive(Debug)]
pub struct Desk(TcpListener);

/// The admin who asked for a shutdown. They wait until this is dropped.
#[derive(Debug)]
pub struct Caller {
    _stream: TcpStream,
}

#[derive(Clone)]
struct Clerk {
    pass: Pass,
    remote: Remote,
    saves: SaveTrigger,
}

impl Desk {
    pub async fn bind(address: SocketAddr) -> Result<Self, ServerError> {
        tcp::bind(address, "--admin-listen").await.map(Self)
    }

    /// Writes the key file at once. The future carries out directives until one says to shut down.
    pub fn serve(
        self,
        server: &Server,
        data_dir: &Path,
    ) -> io::Result<impl Future<Output = Caller> + use<>> {
        let (address, path) = (self.0.local_addr()?, data_dir.join(KEY_FILE));
        // The key outlives a restart, so that copies of it stay good.
        let old = files::read::<Pass>(&path).ok().flatten().filter(Pass::is_strong);
        let mut pass = old.unwrap_or_else(|| Pass::generate(address));
        pass.address = address;
        match files::write(&path, &pass) {
            Ok(()) => info!(%address, "taking admin commands"),
            // A full disk is no reason not to play.
            Err(cause) => {
                warn!("cannot write {}, so `admin` and `health` will fail: {cause}", path.display())
            }
        }
        let clerk = Clerk { pass, remote: server.remote(), saves: server.save_trigger() };
        Ok(tcp::serve(self.0, move |stream| clerk.clone().attend(stream)))
    }
}

impl Clerk {
    async fn attend(self, mut stream: TcpStream) -> io::Result<Option<Caller>> {
        let challenge = pass::challenge();
        stream.write_all(format!("{challenge}\n").as_bytes()).await?;
        let mut lines = BufReader::new((&mut stream).take(MAX_REQUEST_BYTES)).lines();
        let (Some(directive), Some(signature)) =
            (lines.next_line().await?, lines.next_line().await?)
        else {
            return Ok(None);
        };

        let directive = if self.pass.verify(&challenge, &directive, &signature) {
            let unknown = "The running server does not know that command; restart it.";
            serde_json::from_str(&directive).map_err(|_| Refusal::new(Reason::Malformed, unknown))
        } else {
            warn!("refused an admin command with the wrong key");
            let wrong = format!("That is not this server's admin key; use its present {KEY_FILE}.");
            Err(Refusal::new(Reason::WrongSecret, wrong))
        };
        let stopping = matches!(directive, Ok(Directive::Shutdown));
        let answer = match directive {
            Ok(directive) => self.carry_out(directive).await,
            Err(why) => Err(why),
        };
        let written = stream.write_all((serde_json::to_string(&answer)? + "\n").as_bytes()).await;
        if stopping { Ok(Some(Caller { _stream: stream })) } else { written.map(|()| None) }
    }

    async fn carry_out(&self, directive: Directive) -> Result<Answer, Refusal> {
        match directive {
            Directive::Shutdown => Ok(Answer::Done("The server has stopped.".into())),
            Directive::Save => match self.saves.save().await {
                Ok(saved) => Ok(Answer::Done(format!("Saved to {}.", saved.path.display()))),
                Err(why) => Err(Refusal::coded("not_saved", why)),
            },
            directive => {
                let answer = self.remote.call(|host| host.administer(directive)).await;
                answer.map_err(|why| Refusal::coded("stalled", why))?
            }
        }
    }
}
