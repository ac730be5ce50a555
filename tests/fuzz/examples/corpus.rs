//! Writes each subject's examples to a folder of its name, for the fuzzer to start from.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let root =
        PathBuf::from(env::args_os().nth(1).ok_or_else(|| io::Error::other("name a folder"))?);
    for subject in myriad_fuzz::SUBJECTS {
        let folder = root.join(subject.name);
        fs::create_dir_all(&folder)?;
        for (number, example) in (subject.examples)().into_iter().enumerate() {
            fs::write(folder.join(format!("example-{number}")), example)?;
        }
    }
    Ok(())
}
