//! What a command comes to, for the seat to carry out.

use myriad_protocol::control::Request;
use myriad_protocol::{Order, TeamId};

use super::wait::Wait;
use crate::answers::Message;

pub(crate) enum Action {
    Answer(Message),
    /// With the words that confirm it, once the server has applied it.
    Order(Order, String),
    Request(Request),
    /// Asks the server for this team's reasoning.
    Why(TeamId),
    Wait(Wait),
    Quit,
}
