//! The real binary in the project's folder, and mods to give it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use myriad_test_kit::process::{isolated, succeeds};
use serde_json::Value;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

pub(crate) fn myriad(args: &str) -> Command {
    let mut command = isolated(env!("CARGO_BIN_EXE_myriad-server"), args);
    command.current_dir(ROOT);
    command
}

#[track_caller]
pub(crate) fn json(command: &mut Command) -> Value {
    serde_json::from_str(&succeeds(command.arg("--json"))).unwrap()
}

/// What a command says that must be refused as bad input.
#[track_caller]
pub(crate) fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(2), "{command:?}: {said}");
    said
}

/// `--ai` for one of the example bots.
pub(crate) fn bot(name: &str) -> String {
    format!("--ai=exec:python3 -B bots/{name}.py")
}

pub(crate) fn example_mod(name: &str) -> PathBuf {
    static BUILT: LazyLock<String> =
        LazyLock::new(|| succeeds(&mut Command::new(Path::new(ROOT).join("scripts/build-mods"))));
    BUILT.lines().find(|path| path.contains(name)).unwrap().into()
}

pub(crate) fn file(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    std::fs::write(folder.join(name), content).unwrap();
    folder.join(name)
}
