//! The file of results: one line of JSON for each match that has ended.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use myriad_protocol::Ending;
use myriad_protocol::control::Name;
use serde::Serialize;

use crate::save::access::KeyId;

pub const FILE: &str = "results.jsonl";

#[derive(Serialize)]
pub struct MatchResult {
    /// In hexadecimal, as it is in the replay's name.
    #[serde(rename = "match")]
    pub id: String,
    pub ticks: u32,
    /// In UTC.
    pub ended: String,
    pub preset: Name,
    pub seed: u64,
    pub ended_by: Ending,
    pub teams: Vec<TeamResult>,
    /// A file in the folder `replays`.
    pub replay: Option<String>,
}

#[derive(Serialize)]
pub struct TeamResult {
    pub name: String,
    pub won: bool,
    /// Everybody who commanded it.
    pub players: Vec<Entrant>,
}

#[derive(Serialize)]
pub struct Entrant {
    pub key: KeyId,
    pub name: Name,
}

impl MatchResult {
    /// A match that ends a second time, because a crash took it back a moment, keeps its one line.
    pub fn append_in(&self, folder: &Path) -> io::Result<()> {
        let path = folder.join(FILE);
        let mut file = OpenOptions::new().create(true).append(true).open(&path)?;
        let earlier = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
        let start = format!(r#"{{"match":"{}","ticks":{},"#, self.id, self.ticks);
        if earlier.lines().any(|line| line.starts_with(&start) && line.ends_with('}')) {
            return Ok(());
        }
        let is_torn = !earlier.is_empty() && !earlier.ends_with('\n');
        let line = format!("{}{}\n", if is_torn { "\n" } else { "" }, serde_json::to_string(self)?);
        file.write_all(line.as_bytes())?;
        file.sync_data()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_written_once_and_on_a_line_of_its_own() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE), r#"{"match":"a","ticks":9,"end"#).unwrap();
        let result = MatchResult {
            id: "a".into(),
            ticks: 9,
            ended: String::new(),
            preset: Name::lossy("blitz"),
            seed: 1,
            ended_by: Ending::Mod,
            teams: Vec::new(),
            replay: None,
        };
        (0..2).for_each(|_| result.append_in(folder.path()).unwrap());

        let text = fs::read_to_string(folder.path().join(FILE)).unwrap();
        let whole = text.lines().map(|it| serde_json::from_str::<serde_json::Value>(it).is_ok());
        assert_eq!(Vec::from_iter(whole), [false, true]);
    }
}
