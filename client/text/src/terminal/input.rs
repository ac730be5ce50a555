//! Reads standard input on a thread of its own, since that read cannot be cancelled.

use std::io::{self, BufRead, Read};

use tokio::sync::mpsc::{self, Receiver};

use crate::command::Mistake;

pub(super) const MAX_LINE_BYTES: u64 = 16 << 10;

pub(crate) type Line = Result<String, Mistake>;

/// The lines of standard input, read only as fast as they are taken. It closes at the end.
pub(crate) fn lines() -> io::Result<Receiver<Line>> {
    let (sender, receiver) = mpsc::channel(1);
    std::thread::Builder::new().name("myriad-stdin".into()).spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Ok(Some(line)) = read_line(&mut stdin)
            && sender.blocking_send(line).is_ok()
        {}
    })?;
    Ok(receiver)
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? as u64;
    if length == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        let message = format!("That line is over {MAX_LINE_BYTES} bytes long; shorten it.");
        return Ok(Some(Err(Mistake::usage(message))));
    }
    Ok((length > 0).then(|| decode(bytes)))
}

pub(super) fn decode(line: Vec<u8>) -> Line {
    let not_text = |_| Mistake::usage("That line is not UTF-8; set your terminal to UTF-8.");
    String::from_utf8(line).map_err(not_text)
}
