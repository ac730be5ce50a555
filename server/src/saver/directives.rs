//! The admin's directives on a server that saves: each is answered once it is on the disk.

use myriad_host::admin::{Answer, Directive, SaveList};
use myriad_host::{Hold, Host};
use myriad_protocol::control::{Reason, Refusal, ServerTime};
use myriad_store::save::Occasion;
use tokio::sync::oneshot;

use super::{Asker, Saver};

impl Saver {
    /// The answer may take further calls of [`Self::attend`].
    pub fn ask(
        &mut self,
        host: &mut Host,
        directive: Directive,
        now: ServerTime,
    ) -> oneshot::Receiver<Result<Answer, Refusal>> {
        let (asker, answer) = oneshot::channel();
        self.administer(host, directive, asker, now);
        answer
    }

    pub(crate) fn administer(
        &mut self,
        host: &mut Host,
        directive: Directive,
        asker: Asker,
        now: ServerTime,
    ) {
        self.now = now;
        // So that the answer speaks of this directive's work alone.
        self.write_down(host);
        let answer = match directive {
            Directive::Save { name } => {
                let ticket = self.save(host, Occasion::Asked(name.unwrap_or_default()));
                return self.askers.push((ticket, asker));
            }
            Directive::Saves => match self.saves.list() {
                Ok(saves) => Ok(Answer::Saves(SaveList { saves })),
                Err(cause) => Err(Refusal::coded(
                    "not_read",
                    format!("Cannot read {}: {cause}.", self.saves.folder().display()),
                )),
            },
            Directive::Load { name } => {
                host.load(&self.saves, &name).map(Answer::Done).map_err(|why| match why {
                    why if why.is_bad_input() => Refusal::new(Reason::Invalid, why),
                    _ => Refusal::coded("not_read", why),
                })
            }
            directive => host.administer(directive),
        };
        match (answer, self.write_down(host)) {
            (Ok(Answer::Done(done)), Hold::Answers | Hold::Everything) => {
                self.holds.answer(done, asker)
            }
            (answer, _) => drop(asker.send(answer)),
        }
    }
}
