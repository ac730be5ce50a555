//! Asks a server what a join would come to, without joining.

use std::time::Duration;

use myriad_protocol::control::{ClientMessage, CloseCode, Outlook, ServerMessage, SessionId, Text};
use myriad_protocol::frame;
use tokio::time::timeout;

use super::Network;
use super::dial::Dial;
use super::memory::Memory;
use crate::{JoinError, JoinOptions};

impl Network {
    /// Goes through every check of a join, and fails as that would. Nobody on the server notices.
    /// Gives the round trip too.
    pub async fn knock(&self, options: JoinOptions) -> Result<(Outlook, Duration), JoinError> {
        let dial = Dial::new(self, &options, Memory::new(&options).expected);
        self.runtime.spawn(knock(dial, options)).await.map_err(JoinError::lost)?
    }
}

async fn knock(dial: Dial, options: JoinOptions) -> Result<(Outlook, Duration), JoinError> {
    let mut connection = dial.run().await?;
    let hello = options.hello(&connection.binding(), SessionId(0), None);
    let question = ClientMessage::Knock(hello).to_frame();
    let answer = timeout(options.timeout, connection.ask(&question)).await;
    connection.close(CloseCode::Done);
    let bytes = answer.map_err(|_| JoinError::NoReply { address: options.invite.address() })??;
    match frame::read(&mut &bytes[..]).and_then(ServerMessage::read) {
        Ok(Some(ServerMessage::Outlook(outlook))) => Ok((outlook, connection.round_trip())),
        Ok(Some(ServerMessage::Goodbye(why))) => Err(JoinError::Refused(why)),
        Ok(_) => Err(JoinError::Undecodable(Text::lossy("it is no answer to a knock"))),
        Err(why) => Err(JoinError::Undecodable(Text::lossy(&why.to_string()))),
    }
}
