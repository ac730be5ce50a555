//! Every control message with its frame kind.
//!
//! bincode is positional, so neither a released payload nor an enum inside one may change. Each
//! request and each piece of news therefore has a kind of its own, and an addition takes a new one.

use std::sync::Arc;

use super::{
    Caster, Channel, Chat, Controls, FigureKey, Hello, Lobby, MapPing, MapPoint, Member, ModLabel,
    Name, Outlook, Ping, Pong, Referral, Refusal, ReplayName, ReplayPart, ReplayWish, Reply,
    Rights, Status, Submission, SystemTiming, Terms, Text, Vacancy, Versions, Welcome,
};
use crate::frame::{self, Frame, Kind};
use crate::insight::Probe;
use crate::{AllianceId, Camera, Chart, DecodeError, PlayerId, ReplicaReport, TeamId, Tick};

/// The longest payload that a server accepts.
pub const MAX_CLIENT_FRAME_BYTES: usize = 64 << 10;

/// The longest payload that a client accepts on the control stream. A map preview is the largest.
pub const MAX_SERVER_FRAME_BYTES: usize = 4 << 20;

/// Declares an enum whose variants each travel as one frame: the kind, then the fields in order.
macro_rules! frames {
    (
        $(#[$doc:meta])*
        pub enum $name:ident {
            $($(#[$variant_doc:meta])* $kind:literal => $variant:ident $(($($field:ident: $type:ty),+))?,)+
            $(_ => $rest:ident,)?
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name {
            $($(#[$variant_doc])* $variant $(($($type),+))?,)+
            $($rest($rest),)?
        }

        impl $name {
            /// The kind of each variant's frame.
            pub const KINDS: &[u32] = &[$($kind),+];

            /// Appends this message's frame.
            pub fn write(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$variant $(($($field),+))? => {
                        frame::write_message(out, Kind($kind), &($($($field,)+)?));
                    })+
                    $(Self::$rest(rest) => rest.write(out),)?
                }
            }

            /// This message's frame.
            pub fn to_frame(&self) -> Vec<u8> {
                let mut out = Vec::new();
                self.write(&mut out);
                out
            }

            /// The message in `frame`, or `None` if its kind is newer than this build.
            pub fn read(frame: Frame) -> Result<Option<Self>, DecodeError> {
                match frame.kind.0 {
                    $($kind => {
                        let ($($($field,)+)?) = frame.decode()?;
                        Ok(Some(Self::$variant $(($($field),+))?))
                    })+
                    _ => Ok(None $(.or($rest::read(frame)?.map(Self::$rest)))?),
                }
            }
        }
    };
}

frames! {
    /// What a client sends on the control stream.
    pub enum ClientMessage {
        /// Always first.
        1 => Hello(hello: Hello),
        2 => Ping(ping: Ping),
        3 => Report(report: ReplicaReport),
        4 => Order(submission: Submission),
        /// The person has touched the controls, so their seat is not idle.
        5 => Input,
        /// Starts or stops [`ServerMessage::Timings`].
        6 => WatchTimings(on: bool),
        /// In place of a hello: asks what a join would come to. The answer is
        /// [`ServerMessage::Outlook`] or [`ServerMessage::Goodbye`].
        7 => Knock(hello: Hello),
        /// Starts or stops one team's [`Reasoning`](crate::insight::Reasoning) on the snapshot
        /// stream. A player gets none but their own team's.
        8 => WatchReasoning(team: Option<TeamId>),
        /// Starts, changes or stops a debug view's findings on the snapshot stream.
        9 => WatchProbe(probe: Option<Probe>),
        /// Starts or stops a [`ServerMessage::Casters`] whenever one of their cameras moves.
        10 => WatchCasters(on: bool),
        /// From a broadcast that has joined with the feed's secret.
        11 => Vacancy(vacancy: Vacancy),
        /// In place of a hello: watch a finished match, and not the present one.
        12 => WatchReplay(hello: Hello, wish: ReplayWish),
        /// Asks for the [`ServerMessage::ReplayPart`] at this offset.
        13 => FetchReplay(name: ReplayName, offset: u64),
        _ => Request,
    }
}

frames! {
    /// What a person asks of the lobby. The answer is the changed state, or
    /// [`ServerMessage::Refused`].
    pub enum Request {
        /// Take a seat on this team, or on any that has no player. To share a team takes its
        /// player's [`Consent`](Self::Consent).
        32 => Sit(team: Option<TeamId>),
        /// Give up the seat.
        33 => Spectate,
        34 => Ready(ready: bool),
        35 => Rename(name: Name),
        /// The leader's.
        36 => SetPreset(preset: Name),
        /// The leader's.
        37 => SetSeed(seed: u64),
        /// The leader's.
        38 => SetTeams(teams: u8),
        /// The leader's.
        39 => SetAi(team: TeamId, ai: Name),
        /// The leader's, or that of a player on the team.
        40 => SetAlliance(team: TeamId, alliance: AllianceId),
        /// The leader's: start the countdown without waiting for the others.
        41 => Start,
        /// On the end screen: ask to play again. See also [`Rights::starts_anew`].
        42 => Rematch,
        /// A host's or a moderator's.
        43 => Kick(player: PlayerId),
        /// A host's or a moderator's.
        44 => Ban(player: PlayerId),
        45 => Say(channel: Channel, text: Text),
        46 => PingMap(at: MapPoint),
        47 => Pause,
        48 => Resume,
        /// The owner's: game time per real time, within [`Controls::SPEEDS`].
        49 => SetSpeed(speed: f32),
        /// The owner's: changes one of [`Controls::figures`] for the rest of the match.
        50 => Tune(key: FigureKey, value: f64),
        /// Answers one of [`Rights::applicants`].
        51 => Consent(player: PlayerId, agrees: bool),
        /// Asks for [`ServerMessage::Rules`].
        52 => Rules,
        /// The leader's. `None` is the preset's own.
        53 => SetTimeLimit(minutes: Option<u16>),
        /// The leader's.
        54 => SetHandicap(team: TeamId, percent: u8),
        /// Shows a spectator the match again from that moment, until they catch up or ask for
        /// `None`. Their snapshots meanwhile say [`Rewound`](crate::Rewound).
        55 => Rewind(to: Option<Tick>),
        /// From 0, which pauses, to [`Rewound::FASTEST`](crate::Rewound::FASTEST).
        56 => RewindSpeed(speed: f32),
        /// A spectator's: lets others follow their camera, or no longer.
        57 => Cast(on: bool),
        /// A solo player's: the match goes back by a minute.
        58 => TakeBack,
    }
}

frames! {
    /// What a server sends on the control stream.
    pub enum ServerMessage {
        /// The only message under the fallback ALPN.
        0 => Versions(versions: Versions),
        /// Follows the lobby and its members, so that a client is never half informed.
        1 => Welcome(welcome: Welcome),
        /// The last message: the join is refused, or the client is sent away.
        2 => Goodbye(why: Refusal),
        3 => Pong(pong: Pong),
        4 => Reply(reply: Reply),
        /// A [`Request`] changed nothing.
        5 => Refused(why: Refusal),
        6 => Lobby(lobby: Lobby),
        /// The map that the lobby's settings give.
        7 => Preview(chart: Arc<Chart>),
        /// Somebody has arrived or changed.
        8 => Member(member: Member),
        9 => MemberLeft(player: PlayerId),
        10 => Chat(chat: Chat),
        11 => MapPing(ping: MapPing),
        /// News in the server's own words: "Ada paused the game."
        12 => Notice(text: Text),
        13 => Status(status: Status),
        14 => Timings(systems: Vec<SystemTiming>),
        /// The only message after a [`ClientMessage::Knock`] that is not refused.
        15 => Outlook(outlook: Outlook),
        16 => Controls(controls: Controls),
        17 => Rights(rights: Rights),
        /// Every figure of the match as it stands, in TOML.
        18 => Rules(toml: String),
        /// The mods of the match. Without this message, it has none.
        19 => Mods(mods: Vec<ModLabel>),
        20 => Terms(terms: Terms),
        21 => Casters(casters: Vec<Caster>),
        /// Ahead of a welcome or a goodbye: a broadcast that this spectator should watch instead.
        22 => Referral(referral: Referral),
        /// The replay of the match that has just ended, until the next begins.
        23 => Recorded(name: Option<ReplayName>),
        24 => ReplayPart(part: ReplayPart),
    }
}

frames! {
    /// What a client sends in datagrams, which may be lost. Kind 2 is an [`Echo`](super::Echo).
    pub enum ClientDatagram {
        1 => Camera(camera: Camera),
    }
}

/// The application error code with which either end closes the QUIC connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseCode {
    /// The client has left, or the server has said [`ServerMessage::Goodbye`].
    Done = 0,
    /// This connection is of no more use, but another may be.
    Retry = 1,
}
