//! The control protocol: joining, the lobby, chat, order delivery and the server's status.
//!
//! `docs/control-protocol.md` describes the conversation.

mod audience;
mod chat;
mod check;
mod controls;
mod echo;
#[cfg(test)]
mod golden;
mod handshake;
mod invite;
mod lobby;
mod messages;
mod refusal;
mod rights;
mod status;
mod submission;

pub use audience::{Caster, Referral, ReplayName, ReplayPart, ReplayWish, Vacancy};
pub use chat::{Channel, Chat, MapPing, MapPoint};
pub use controls::{Controls, Figure, FigureKey};
pub use echo::{Echo, Splicer, StreamTail};
pub use handshake::{
    Binding, Hello, Outlook, PlayerKey, Role, SessionId, Version, Versions, Welcome,
};
pub use invite::{DEFAULT_PORT, Fingerprint, Invite, InviteError, Secret, Site, Token};
pub use lobby::{Lobby, Member, ModLabel, Phase, Presence, Seat, Terms};
pub use messages::{
    ClientDatagram, ClientMessage, CloseCode, MAX_CLIENT_FRAME_BYTES, MAX_SERVER_FRAME_BYTES,
    Request, ServerMessage,
};
pub use refusal::{Reason, Refusal};
pub use rights::{Applicant, Rights, Wish};
pub use status::{Distribution, Micros, Ping, Pong, ServerTime, Status, SystemTiming};
pub use submission::{ORDER_WINDOW, OrderNumber, Reply, Submission};

pub use crate::text::{Line, Name, Text, TextError};
