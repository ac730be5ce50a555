//! The admin's end of the port.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::time::Duration;

use myriad_host::admin::{Answer, Directive};
use myriad_platform::files;
use myriad_protocol::control::Refusal;
use myriad_store::disk::DataFolder;

use super::auth::{AdminKey, GREETING};
use super::{AdminError, KEY_FILE};

const MAX_ANSWER_BYTES: u64 = 16 << 20;

/// Has the server that runs in `data_dir` carry out `directive`. A copy of a folder has the key and
/// the port of the original, which is not the server that was meant.
pub fn ask_in(
    data_dir: &Path,
    directive: &Directive,
    patience: Duration,
) -> Result<Answer, AdminError> {
    let key_file = data_dir.join(KEY_FILE);
    if key_file.exists() && DataFolder::is_unused(data_dir) {
        return Err(AdminError::FolderUnused(data_dir.to_owned()));
    }
    ask(&key_file, directive, patience)
}

/// Has the server that `key_file` names carry out `directive`.
pub fn ask(
    key_file: &Path,
    directive: &Directive,
    patience: Duration,
) -> Result<Answer, AdminError> {
    let path = || key_file.to_owned();
    let admin_key =
        files::read(key_file).map_err(|cause| AdminError::Key { path: path(), cause })?;
    let admin_key = admin_key.ok_or_else(|| AdminError::NoKey(path()))?;
    match exchange(&admin_key, directive, patience) {
        Ok(answer) => answer.map_err(AdminError::Refused),
        Err(cause) if matches!(cause.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock) => {
            Err(AdminError::Silent(patience))
        }
        Err(_) => Err(AdminError::NotRunning(path())),
    }
}

fn exchange(
    admin_key: &AdminKey,
    directive: &Directive,
    patience: Duration,
) -> io::Result<Result<Answer, Refusal>> {
    let stream = TcpStream::connect_timeout(&admin_key.address, patience)?;
    stream.set_read_timeout(Some(patience))?;
    let mut lines = BufReader::new((&stream).take(MAX_ANSWER_BYTES)).lines();
    let mut line = || lines.next().unwrap_or(Err(ErrorKind::UnexpectedEof.into()));

    let challenge = line()?;
    if !challenge.starts_with(GREETING) {
        return Err(ErrorKind::InvalidData.into());
    }
    let request = serde_json::to_string(directive)?;
    (&stream)
        .write_all(format!("{request}\n{}\n", admin_key.sign(&challenge, &request)).as_bytes())?;
    let answer = serde_json::from_str(&line()?)?;
    // The server hangs up when it is done, which for a shutdown is when it has stopped.
    lines.next().transpose()?;
    Ok(answer)
}
