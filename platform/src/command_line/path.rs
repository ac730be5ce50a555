//! Reads a path that no shell has seen: from an env file, a unit, a config file or `--flag=~/x`.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// Why no path is taken from what was typed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PathError {
    #[error("the path is empty; give one, or leave the setting out")]
    Empty,
    #[error("the path holds the control code {0:?}; remove it")]
    ControlCode(char),
    #[error("the path has a quote without its partner; quote all of it, or none")]
    LoneQuote,
    #[error("nothing has replaced the variable in this path; write the path in full")]
    Variable,
    #[error("~ means the home folder only as the first part, as in ~/data; write the path in full")]
    Tilde,
    #[error("this account has no home folder for ~ to stand for; write the path in full")]
    NoHome,
    #[error("both {0:?} and {1:?} exist; move away the one that you do not mean")]
    Ambiguous(PathBuf, PathBuf),
}

/// The path that `typed` means: without quotes or a line ending, and with `~` as the home folder.
pub fn path(typed: impl AsRef<OsStr>) -> Result<PathBuf, PathError> {
    path_from(Path::new(""), typed)
}

/// The same, where a relative path starts at `folder`.
pub fn path_from(folder: &Path, typed: impl AsRef<OsStr>) -> Result<PathBuf, PathError> {
    let typed = typed.as_ref();
    let literal = folder.join(typed);
    let meant = meaning(typed).map(|path| folder.join(path));
    if typed.is_empty() || !literal.exists() {
        return meant;
    }
    // However odd its name, what exists is never passed over: it may hold somebody's saves.
    match meant {
        Ok(meant) if meant.exists() && meant.canonicalize().ok() != literal.canonicalize().ok() => {
            Err(PathError::Ambiguous(literal, meant))
        }
        _ => Ok(literal),
    }
}

/// Without the space and the pair of quotes around it.
pub(super) fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    QUOTES.into_iter().find_map::<&str, _>(inside).unwrap_or(text)
}

fn meaning(typed: &OsStr) -> Result<PathBuf, PathError> {
    let path = typed.to_str().map_or(Path::new(typed), |text| Path::new(unquoted(text)));
    let text = path.to_string_lossy();
    if text.is_empty() {
        return Err(PathError::Empty);
    }
    if let Some(code) = text.chars().find(|letter| letter.is_control()) {
        return Err(PathError::ControlCode(code));
    }
    // A name may end with an apostrophe.
    if text.starts_with(QUOTES.map(|(open, _)| open)) || text.ends_with(['"', '”']) {
        return Err(PathError::LoneQuote);
    }
    if text.starts_with(['$', '%']) {
        return Err(PathError::Variable);
    }
    if path.iter().skip(1).any(|part| part == "~") {
        return Err(PathError::Tilde);
    }
    match path.strip_prefix("~") {
        Ok(rest) => Ok(env::home_dir().ok_or(PathError::NoHome)?.iter().chain(rest).collect()),
        Err(_) if text.starts_with('~') => Err(PathError::Tilde),
        Err(_) => Ok(path.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_shell_would_have_done_is_done() {
        let (folder, home) = (tempfile::tempdir().unwrap(), env::home_dir().unwrap());
        for (typed, meant) in [
            ("~", home.clone()),
            ("~/a b", home.join("a b")),
            ("\"~/a b\"\r", home.join("a b")),
            (" 'a b' ", folder.path().join("a b")),
            ("“a”\r\n", folder.path().join("a")),
            ("PROGRA~1/James'", folder.path().join("PROGRA~1/James'")),
        ] {
            assert_eq!(path_from(folder.path(), typed), Ok(meant), "{typed:?}");
        }
    }

    #[test]
    fn what_has_no_sure_meaning_is_refused_with_the_cause() {
        let folder = tempfile::tempdir().unwrap();
        for (typed, cause) in [
            ("", PathError::Empty),
            ("\"\"\r", PathError::Empty),
            ("a\r/b", PathError::ControlCode('\r')),
            ("\"a b", PathError::LoneQuote),
            ("C:\\a b\"", PathError::LoneQuote),
            ("$HOME/a", PathError::Variable),
            ("%APPDATA%\\a", PathError::Variable),
            ("~ada/a", PathError::Tilde),
            ("./~/a", PathError::Tilde),
            ("/srv/~", PathError::Tilde),
        ] {
            assert_eq!(path_from(folder.path(), typed), Err(cause), "{typed:?}");
        }
    }

    #[test]
    fn a_folder_that_has_the_very_name_is_not_passed_over() {
        let folder = tempfile::tempdir().unwrap();
        let [odd, plain] = ["'data'", "data"].map(|name| folder.path().join(name));
        std::fs::create_dir(&odd).unwrap();
        assert_eq!(path_from(folder.path(), "'data'").as_ref(), Ok(&odd));
        std::fs::create_dir(&plain).unwrap();
        assert_eq!(path_from(folder.path(), "'data'"), Err(PathError::Ambiguous(odd, plain)));
    }
}
