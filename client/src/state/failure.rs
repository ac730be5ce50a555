//! Why the client cannot start, or must stop.

use std::fmt::Display;
use std::io::Write;

use bevy::app::AppExit;

/// One sentence that names the cause and the way out, and the exit code that goes with it.
#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) sentence: String,
    code: u8,
}

impl Failure {
    pub(crate) fn new(sentence: impl Display) -> Self {
        Self { sentence: sentence.to_string(), code: 1 }
    }

    /// The fault is in a flag, a file or an invite.
    pub(crate) fn bad_input(sentence: impl Display) -> Self {
        Self { code: 2, ..Self::new(sentence) }
    }

    /// Prints the sentence, and gives the way to end the program.
    pub(crate) fn report(&self) -> AppExit {
        // The terminal may be gone.
        writeln!(std::io::stderr(), "error: {}", self.sentence).ok();
        myriad_platform::console::alert_if_absent("Myriad", &self.sentence);
        AppExit::from_code(self.code)
    }
}

impl From<myriad_local::ServerError> for Failure {
    fn from(error: myriad_local::ServerError) -> Self {
        // The ways out are the dedicated server's, and the client has its own.
        let sentence = (error.to_string().replace("--data-dir", "--profile"))
            .replace("--new-match", "Play or Host")
            .replace("`admin saves`", "Saved, in the menu,");
        Self { code: error.exit_code(), sentence }
    }
}
