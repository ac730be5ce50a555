//! Who is banned or muted, and whom the admin has named. These have files of their own, so that no
//! rollback undoes them.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, ErrorKind};
use std::str::FromStr;

use data_encoding::HEXLOWER_PERMISSIVE;
use myriad_protocol::control::PlayerKey;
use myriad_protocol::limits::MAX_TEXT_FILE_BYTES;
use myriad_protocol::text_file;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{SaveError, Saves};
use crate::StoreError;

const BANS: &str = "bans.toml";
const STAFF: &str = "staff.toml";
const VERSION: u32 = 1;
/// One more than is allowed, so that a longer file is refused and not cut short.
const MAX_FILE_BYTES: u64 = MAX_TEXT_FILE_BYTES + 1;

/// The start of a player's key, as the log shows it. Making a key to match takes 2^64 tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct KeyId([u8; 8]);

/// Keys, each with the name that it had when it was listed, or else with nothing.
pub type KeyList = BTreeMap<KeyId, String>;

#[derive(Clone, Default, PartialEq)]
pub struct Access {
    pub bans: Bans,
    pub staff: Staff,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bans {
    version: ListVersion,
    pub banned: KeyList,
    pub muted: KeyList,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Staff {
    version: ListVersion,
    pub hosts: KeyList,
    pub moderators: KeyList,
    /// Each key with the team that is reserved for it.
    #[serde(skip_serializing_if = "KeyList::is_empty")]
    pub seats: KeyList,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
struct ListVersion;

impl Saves {
    /// Also says whether there is a ban list yet.
    pub fn read_access(&self) -> Result<(Access, bool), StoreError> {
        let (bans, staff) = (self.read_list(BANS)?, self.read_list(STAFF)?);
        let has_bans = bans.is_some();
        Ok((Access { bans: bans.unwrap_or_default(), staff: staff.unwrap_or_default() }, has_bans))
    }

    pub fn write_access(&self, access: &Access) -> Result<(), SaveError> {
        (self.write_list(BANS, &access.bans))
            .and_then(|()| self.write_list(STAFF, &access.staff))
            .map_err(|cause| SaveError::new(self.storage.root(), &cause))
    }

    fn read_list<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, StoreError> {
        let unusable = |cause| StoreError::Data { path: self.storage.root().join(name), cause };
        match self.storage.read(name, MAX_FILE_BYTES) {
            Ok(bytes) => {
                let text = text_file::read(&bytes[..]).map_err(|why| unusable(why.into()))?;
                toml::from_str(&text).map(Some).map_err(|why| {
                    let line = text_file::line_number(&text, why.span().unwrap_or_default().start);
                    unusable(io::Error::other(format!("in line {line}, {}", why.message())))
                })
            }
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(unusable(cause)),
        }
    }

    fn write_list(&self, name: &str, list: &impl Serialize) -> io::Result<()> {
        let text = toml::to_string(list).map_err(io::Error::other)?;
        match self.storage.read(name, MAX_FILE_BYTES) {
            Ok(old) if old == text.as_bytes() => Ok(()),
            _ => self.storage.write(name, text.as_bytes()),
        }
    }
}

impl Access {
    pub fn is_banned(&self, key: PlayerKey) -> bool {
        self.bans.banned.contains_key(&key.into())
    }

    /// While any seat is reserved, the lobby is the admin's.
    pub fn is_tournament(&self) -> bool {
        !self.staff.seats.is_empty()
    }

    pub fn is_muted(&self, key: PlayerKey) -> bool {
        self.bans.muted.contains_key(&key.into())
    }
}

impl From<PlayerKey> for KeyId {
    fn from(key: PlayerKey) -> Self {
        Self(*key.0.first_chunk().expect("a key has 32 bytes"))
    }
}

impl FromStr for KeyId {
    type Err = &'static str;

    /// Takes a whole key, too.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bytes = HEXLOWER_PERMISSIVE.decode(text.as_bytes()).ok();
        let bytes = bytes
            .filter(|bytes| [size_of::<Self>(), size_of::<PlayerKey>()].contains(&bytes.len()));
        bytes
            .and_then(|bytes| bytes.first_chunk().copied())
            .map(Self)
            .ok_or("a key is 16 hexadecimal digits")
    }
}

impl TryFrom<String> for KeyId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<KeyId> for String {
    fn from(key: KeyId) -> Self {
        key.to_string()
    }
}

impl fmt::Display for KeyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&HEXLOWER_PERMISSIVE.encode(&self.0))
    }
}

impl TryFrom<u32> for ListVersion {
    type Error = &'static str;

    fn try_from(version: u32) -> Result<Self, Self::Error> {
        (version <= VERSION).then_some(Self).ok_or("a newer Myriad wrote it")
    }
}

impl From<ListVersion> for u32 {
    fn from(ListVersion: ListVersion) -> Self {
        VERSION
    }
}
