//! The profile folder: a player's key, the servers that they know, and the match to rejoin.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use data_encoding::HEXLOWER;
use myriad_platform::files;
use myriad_protocol::control::{Fingerprint, Invite, Name};
use serde::{Deserialize, Serialize};

use crate::{Identity, random};

const KEY: &str = "key.toml";
const SERVERS: &str = "servers.toml";
const LAST_MATCH: &str = "last-match.toml";
/// A server that vanished never says that its match is over.
const MATCH_FORGOTTEN: Duration = Duration::from_secs(24 * 3600);

/// Why a profile cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ProfileError {
    #[error("This account has no home folder to keep a profile in; name one with --profile DIR.")]
    NoHome,
    #[error("Cannot use {} as a profile folder ({cause}); name another with --profile DIR.", path.display())]
    Folder { path: PathBuf, cause: io::Error },
    #[error("Cannot use {} ({cause}); move it away, or name another folder with --profile DIR.", path.display())]
    File { path: PathBuf, cause: io::Error },
}

/// One player's folder. Clients may keep files of their own in it.
#[derive(Clone, Debug)]
pub struct Profile {
    folder: PathBuf,
    identity: Identity,
}

#[derive(Serialize, Deserialize)]
struct KeyFile {
    ed25519_seed: String,
}

#[derive(Default, Serialize, Deserialize)]
struct ServersFile {
    /// By `HOST:PORT`.
    fingerprints: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct LastMatchFile {
    invite: Invite,
    name: Option<Name>,
}

impl Profile {
    /// Where this account's profile is kept unless it names another place.
    pub fn default_folder() -> Result<PathBuf, ProfileError> {
        let folders =
            directories::ProjectDirs::from("", "", "Myriad").ok_or(ProfileError::NoHome)?;
        Ok(folders.data_dir().join("profile"))
    }

    pub fn open_default() -> Result<Self, ProfileError> {
        Self::open(Self::default_folder()?)
    }

    /// Opens the profile in `folder`, making the folder and the key on first use.
    pub fn open(folder: impl Into<PathBuf>) -> Result<Self, ProfileError> {
        let folder = folder.into();
        files::create_folder(&folder)
            .map_err(|cause| ProfileError::Folder { path: folder.clone(), cause })?;
        let identity = read_key(&folder.join(KEY)).map_err(|cause| match cause.kind() {
            ErrorKind::PermissionDenied => ProfileError::Folder { path: folder.clone(), cause },
            _ => ProfileError::File { path: folder.join(KEY), cause },
        })?;
        let profile = Self { folder, identity };
        // Forgetting the known servers in silence would let an impostor in.
        profile
            .servers()
            .map_err(|cause| ProfileError::File { path: profile.path(SERVERS), cause })?;
        Ok(profile)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn identity(&self) -> Identity {
        self.identity.clone()
    }

    /// The invite to a match in which this player had a seat, and that they did not see end.
    pub fn last_match(&self) -> Option<Invite> {
        Some(self.last_match_file()?.invite)
    }

    /// The name under which the last match was joined.
    pub fn last_name(&self) -> Option<Name> {
        self.last_match_file()?.name
    }

    fn last_match_file(&self) -> Option<LastMatchFile> {
        let path = self.path(LAST_MATCH);
        let age = path.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default();
        files::read(&path).ok()?.filter(|_| age < MATCH_FORGOTTEN)
    }

    /// Stops offering the last match.
    pub fn forget_match(&self) -> io::Result<()> {
        match std::fs::remove_file(self.path(LAST_MATCH)) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    }

    pub fn remember_match(&self, invite: &Invite, name: &Name) -> io::Result<()> {
        let file = LastMatchFile { invite: invite.clone(), name: Some(name.clone()) };
        files::write(&self.path(LAST_MATCH), &file)
    }

    pub(super) fn known_server(&self, invite: &Invite) -> Option<Fingerprint> {
        from_hex(self.servers().ok()?.fingerprints.get(&invite.address())?).map(Fingerprint)
    }

    pub fn remember_server(&self, invite: &Invite, server: Fingerprint) -> io::Result<()> {
        let mut servers = self.servers()?;
        match servers.fingerprints.insert(invite.address(), server.to_string()) {
            Some(known) if known == server.to_string() => Ok(()),
            _ => files::write(&self.path(SERVERS), &servers),
        }
    }

    fn servers(&self) -> io::Result<ServersFile> {
        Ok(files::read(&self.path(SERVERS))?.unwrap_or_default())
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }
}

fn read_key(path: &Path) -> io::Result<Identity> {
    let new_key = || KeyFile { ed25519_seed: HEXLOWER.encode(&random::<32>()) };
    let seed = from_hex(&files::read_or_create(path, new_key)?.ed25519_seed);
    seed.map(Identity::from_seed).ok_or(io::Error::new(ErrorKind::InvalidData, "it is damaged"))
}

fn from_hex<const N: usize>(hex: &str) -> Option<[u8; N]> {
    HEXLOWER.decode(hex.as_bytes()).ok()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_is_made_once_and_kept_private() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("new/profile");
        let first = Profile::open(&folder).unwrap();
        assert_eq!(Profile::open(&folder).unwrap().identity().key(), first.identity().key());
        assert_ne!(Profile::open(home.path()).unwrap().identity().key(), first.identity().key());

        #[cfg(unix)]
        for path in [folder.join(KEY), folder] {
            use std::os::unix::fs::PermissionsExt;
            assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
        }
    }

    #[test]
    fn files_of_version_1_stay_readable() {
        let folder = tempfile::tempdir().unwrap();
        let write = |file, text: String| {
            std::fs::write(folder.path().join(file), format!("version = 1\n{text}")).unwrap();
        };
        // The first test vector of RFC 8032.
        let seed = "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60";
        write(KEY, format!("ed25519_seed = \"{seed}\""));
        write(SERVERS, format!("[fingerprints]\n\"a:1\" = \"{}\"", "07".repeat(20)));
        write(LAST_MATCH, "invite = \"a:1\"".into());

        let profile = Profile::open(folder.path()).unwrap();
        assert_eq!(profile.identity().key().to_string(), "d75a980182b10ab7");
        let invite = profile.last_match().unwrap();
        assert_eq!(profile.known_server(&invite), Some(Fingerprint([7; 20])));

        let file = std::fs::File::options().write(true).open(profile.path(LAST_MATCH)).unwrap();
        file.set_modified(std::time::SystemTime::now() - 2 * MATCH_FORGOTTEN).unwrap();
        assert_eq!(profile.last_match(), None);
    }

    #[test]
    fn an_unreadable_file_is_named_and_left_alone() {
        for (file, text, why) in [
            (KEY, "version = 1\ned25519_seed = \"00\"", "damaged"),
            (KEY, "version = 2", "newer Myriad"),
            (SERVERS, "][", "damaged"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join(file), text).unwrap();
            let message = Profile::open(folder.path()).unwrap_err().to_string();
            assert!(message.contains(file) && message.contains(why), "{message}");
            assert_eq!(std::fs::read_to_string(folder.path().join(file)).unwrap(), text);
        }
    }
}
