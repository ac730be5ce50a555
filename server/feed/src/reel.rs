//! One viewer's flashback, which goes to the projector after each snapshot and is back for the next.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use myriad_protocol::control::{Reason, Refusal};
use myriad_protocol::{Epoch, Rewound, Tick};
use tracing::warn;

use crate::Projector;
use crate::flashback::{Cue, Flashback, Stop};

/// A replay, and where it is played.
pub struct Footage {
    pub path: PathBuf,
    pub projector: Projector,
}

pub(crate) struct Reel {
    pub footage: Footage,
    epoch: Epoch,
    /// Of several seeks during one job, only the last is made.
    pub seek: Option<Tick>,
    speed: f32,
    pub has_shown: bool,
    job: Option<Receiver<Result<Flashback, Stop>>>,
}

impl Reel {
    pub(crate) fn new(footage: Footage, epoch: Epoch, to: Tick) -> Self {
        Self { footage, epoch, seek: Some(to), speed: 1.0, has_shown: false, job: None }
    }

    pub(crate) fn set_speed(&mut self, speed: f32) -> Result<(), Refusal> {
        if speed != 0.0 && !(0.1..=Rewound::FASTEST).contains(&speed) {
            let why = format!("A replay plays at 0.1 to {} times the speed.", Rewound::FASTEST);
            return Err(Refusal::new(Reason::Invalid, why));
        }
        self.speed = speed;
        Ok(())
    }

    /// Has `serve` read the flashback if that has news. An error ends the reel, and holds what to
    /// tell the viewer, if anything.
    pub(crate) fn turn<T>(
        &mut self,
        cue: &Cue,
        serve: impl FnOnce(&mut Flashback) -> Option<T>,
    ) -> Result<Option<T>, Option<Refusal>> {
        let mut flashback = match self.job.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return Ok(None),
            Some(Err(_)) => return Err(explain(Stop::Broken("its player panicked".into()))),
            Some(Ok(Err(stop))) if self.seek.is_none() => return Err(explain(stop)),
            Some(Ok(outcome)) => outcome.ok(),
            None => None,
        };
        self.has_shown |= flashback.is_some();
        let served = flashback.as_mut().filter(|it| it.has_news).and_then(serve);

        let (done, job) = mpsc::channel();
        let (path, cue, seek) = (self.footage.path.clone(), cue.clone(), self.seek.take());
        let (epoch, speed) = (self.epoch, self.speed);
        self.job = Some(job);
        self.footage.projector.run(move || {
            let outcome = match (seek, flashback) {
                (Some(to), _) => Flashback::open(&path, epoch, to, speed, &cue),
                (None, flashback) => {
                    flashback.ok_or(Stop::CaughtUp).and_then(|it| it.advance(speed, &cue))
                }
            };
            done.send(outcome).ok();
        });
        Ok(served)
    }
}

pub(crate) fn out_of_reach(to: Tick) -> Refusal {
    Refusal::new(Reason::NoReplay, format!("The replay does not reach {}.", to.clock()))
}

fn explain(stop: Stop) -> Option<Refusal> {
    let why = match stop {
        Stop::CaughtUp => return None,
        Stop::TooEarly => "Nothing was recorded that early.",
        Stop::Broken(cause) => {
            // The cause names a path, which is not for guests.
            warn!("cannot show the replay: {cause}");
            "The server cannot read its replay of that."
        }
    };
    Some(Refusal::new(Reason::NoReplay, why))
}
