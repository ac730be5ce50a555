//! What only those who watch have a use for: casters, broadcasts and replays.

use std::fmt;
use std::str::FromStr;

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::{Invite, Name};
use crate::{Camera, PlayerId, Tick};

/// A spectator whose camera others may follow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caster {
    pub id: PlayerId,
    pub name: Name,
    pub camera: Option<Camera>,
}

impl Caster {
    pub const MOST: usize = 8;
}

/// The way to a broadcast.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Referral {
    /// With its page, if it serves one.
    Direct { invite: Invite, link: Option<Invite> },
    /// A room at the hub through which its source is reached. Only the room and the token count,
    /// since the broadcast may know that hub by another name than a viewer does.
    AtSameHub(Invite),
}

impl Referral {
    /// Where a client that came by `own` goes. `None` if it has no way there.
    pub fn destination(&self, own: &Invite, needs_link: bool) -> Option<Invite> {
        match self {
            Self::Direct { link, .. } if needs_link => {
                link.clone().filter(|it| it.site().is_some())
            }
            Self::Direct { invite, .. } => Some(invite.clone()),
            Self::AtSameHub(link) => {
                let ((hub, _), (_, room)) = (own.site()?.room()?, link.site()?.room()?);
                Some(Invite::link(hub.join(room), link.token()))
            }
        }
    }
}

/// What a broadcast tells its source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vacancy {
    pub referral: Referral,
    /// Its own free places, and those of the broadcasts behind it.
    pub places: u32,
}

/// A replay's file name without its extension. It is safe in a path and in a URL.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ReplayName(String);

impl ReplayName {
    const MAX_BYTES: usize = 64;
}

impl TryFrom<String> for ReplayName {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        // Windows keeps names such as `CON` for devices, and none of those begins with a digit.
        let is_dated = text.starts_with(|first: char| first.is_ascii_digit());
        (is_plain && is_dated && text.len() <= Self::MAX_BYTES)
            .then_some(Self(text))
            .ok_or("a replay's name is a date, a time and a number")
    }
}

impl FromStr for ReplayName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.to_owned().try_into()
    }
}

impl fmt::Display for ReplayName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A finished match to watch, in place of the server's present one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReplayWish {
    pub name: ReplayName,
    pub at: Tick,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReplayPart {
    pub offset: u64,
    /// The length of the whole file.
    pub total: u64,
    pub bytes: Bytes,
}

impl ReplayPart {
    /// Of every part but the last.
    pub const BYTES: u64 = 64 << 10;
    /// The most that a client may have asked for and not been sent.
    pub const WINDOW: usize = 4;
    /// Twice a server's usual quota.
    const MAX_TOTAL: u64 = 4_000_000_000;

    pub fn end(&self) -> u64 {
        self.offset + self.bytes.len() as u64
    }

    pub fn is_last(&self) -> bool {
        self.end() == self.total
    }

    pub(super) fn is_sound(&self) -> bool {
        let left = self.total.checked_sub(self.offset).filter(|_| self.total <= Self::MAX_TOTAL);
        left.is_some_and(|left| self.bytes.len() as u64 == left.min(Self::BYTES))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_s_name_leads_nowhere_but_to_a_file_of_its_own() {
        assert!("2027-01-01T094936Z-00ff00ff00ff00ff".parse::<ReplayName>().is_ok());
        for name in ["", "../saves/1", "1/../2", "1.toml", "CON", "1\\2", "1&t=2", &"1".repeat(65)]
        {
            assert!(name.parse::<ReplayName>().is_err(), "{name}");
        }
    }

    #[test]
    fn a_room_at_the_same_hub_is_found_by_the_viewer_s_name_for_that_hub() {
        let link = |text| Invite::exact(text).unwrap();
        let referral = Referral::AtSameHub(link("http://127.0.0.1:9/bbbbbbbbbbbbbbbb"));
        assert_eq!(
            referral.destination(&link("https://hub.example/aaaaaaaaaaaaaaaa"), true),
            Some(link("https://hub.example/bbbbbbbbbbbbbbbb"))
        );
        assert_eq!(referral.destination(&link("192.0.2.1:7447"), false), None);
    }
}
