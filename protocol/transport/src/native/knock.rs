//! Asks a server what a join would come to, without joining.

use std::time::Duration;

use myriad_protocol::control::{ClientMessage, CloseCode, Name, Outlook, ServerMessage, Text};
use myriad_protocol::frame;
use tokio::time::timeout;

use super::{Dial, Dialled, Way, binding};
use crate::{Identity, JoinError};

const MAX_ANSWER_BYTES: usize = 4096;

impl Dial {
    /// Goes through every check of a join, and fails as that would. Nobody on the server notices.
    /// Gives the round trip and the way too.
    pub async fn knock(self, identity: &Identity) -> Result<(Outlook, Duration, Way), JoinError> {
        let Dialled { quic, way, .. } = self.clone().run().await?;
        let hello = identity.hello(&self.invite, Name::lossy("ping"), &binding(&quic));
        let answer = timeout(self.timeout, ask(&quic, &ClientMessage::Knock(hello))).await;
        quic.close((CloseCode::Done as u32).into(), &[]);
        let bytes = answer.map_err(|_| self.no_reply())??;
        match frame::read(&mut &bytes[..]).and_then(ServerMessage::read) {
            Ok(Some(ServerMessage::Outlook(outlook))) => Ok((outlook, quic.min_rtt(), way)),
            Ok(Some(ServerMessage::Goodbye(why))) => Err(JoinError::Refused(why)),
            Ok(_) => Err(JoinError::Undecodable(Text::lossy("it is no answer to a knock"))),
            Err(why) => Err(JoinError::Undecodable(Text::lossy(&why.to_string()))),
        }
    }
}

/// All that the server says before it ends the control stream.
async fn ask(quic: &quinn::Connection, question: &ClientMessage) -> Result<Vec<u8>, JoinError> {
    let (mut out, mut answer) = quic.open_bi().await.map_err(JoinError::lost)?;
    out.write_all(&question.to_frame()).await.map_err(JoinError::lost)?;
    answer.read_to_end(MAX_ANSWER_BYTES).await.map_err(JoinError::lost)
}
