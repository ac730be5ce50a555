//! Why a hub, or a server's page, turns somebody away.

/// It is sent as a WebSocket's close code, since a page cannot read a refused upgrade's status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    #[error(
        "There is no such room: its host has stopped, or the link is wrong or has expired; ask for \
         a new link."
    )]
    NoRoom = 4000,
    #[error("This room takes no more guests; try again when somebody has left.")]
    RoomFull = 4001,
    #[error("This site is at its limit; try again in a few minutes.")]
    Full = 4002,
    #[error(
        "Too many connections come from your address; close some tabs or games, and try again."
    )]
    TooManyFromAddress = 4003,
    #[error("Your address has opened too many rooms lately; try again in a few minutes.")]
    TooManyRooms = 4004,
    #[error(
        "This hub and this server are of releases that cannot work together; update the older."
    )]
    WrongVersion = 4005,
    #[error(
        "Another server with the same identity has taken over this room; give each server a data \
         folder of its own."
    )]
    Replaced = 4006,
}

impl Denial {
    const ALL: [Self; 7] = [
        Self::NoRoom,
        Self::RoomFull,
        Self::Full,
        Self::TooManyFromAddress,
        Self::TooManyRooms,
        Self::WrongVersion,
        Self::Replaced,
    ];

    pub fn close_code(self) -> u16 {
        self as u16
    }

    pub fn from_close_code(code: u16) -> Option<Self> {
        Self::ALL.into_iter().find(|denial| denial.close_code() == code)
    }

    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|denial| denial.code() == code)
    }

    /// A stable name for programs.
    pub fn code(self) -> &'static str {
        match self {
            Self::NoRoom => "no_room",
            Self::RoomFull => "room_full",
            Self::Full => "full",
            Self::TooManyFromAddress => "too_many_from_address",
            Self::TooManyRooms => "too_many_rooms",
            Self::WrongVersion => "wrong_version",
            Self::Replaced => "replaced",
        }
    }
}
