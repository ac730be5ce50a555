//! The game's speed and live tuning, for the server's owner and its admin alone.

use myriad_protocol::PlayerId;
use myriad_protocol::control::{Controls, Figure, Reason, Refusal, ServerMessage};

use crate::Host;
use crate::error::check_speed;
use crate::stage::TickPace;

impl Host {
    pub(crate) fn ask_for_speed(&mut self, id: PlayerId, speed: f32) -> Result<(), Refusal> {
        if !Controls::SPEEDS.contains(&speed) {
            let (least, most) = Controls::SPEEDS.into_inner();
            let why = format!("The speed cannot be {speed}; choose from {least} to {most}.");
            return Err(Refusal::new(Reason::Invalid, why));
        }
        let usual = self.usual_speed.unwrap_or(self.options.speed);
        self.set_speed(speed, &self.roster[id].name.clone())?;
        self.usual_speed = Some(usual);
        Ok(())
    }

    pub(crate) fn set_speed(&mut self, speed: f32, by: &str) -> Result<String, Refusal> {
        check_speed(speed).map_err(|why| Refusal::new(Reason::Invalid, why))?;
        (self.options.speed, self.usual_speed) = (speed, None);
        self.stage.war_mut().into_iter().for_each(|war| war.pace = TickPace::new(speed, self.now));
        self.meter.restart(self.now);
        self.notice(format!("{by} set the game's speed to {speed}×."));
        self.show_controls();
        Ok(format!("Set the speed to {speed}."))
    }

    /// Everybody is told, since it changes the game that they are playing.
    pub(crate) fn tune(&mut self, key: &str, value: f64, by: &str) -> Result<String, Refusal> {
        let is_running = self.stage.phase().takes_orders();
        let war = self.stage.war_mut().filter(|_| is_running).ok_or_else(no_match)?;
        let key = key.trim().to_owned();
        (war.tune(&key, value))
            .map_err(|why| Refusal::new(Reason::Invalid, format!("Nothing was changed: {why}")))?;
        self.notice(format!("{by} set {key} to {value}."));
        self.show_controls();
        Ok(format!("Set {key} to {value}."))
    }

    /// Those whose keys have `part` in them.
    pub(crate) fn figures(&self, part: &str) -> Result<Vec<Figure>, Refusal> {
        let mut figures = self.simulation().ok_or_else(no_match)?.figures();
        figures.retain(|figure| figure.key.contains(part.trim()));
        let why = format!("No figure has `{part}` in its key; `admin tune` lists them all.");
        if figures.is_empty() { Err(Refusal::new(Reason::Invalid, why)) } else { Ok(figures) }
    }

    /// Call it whenever they may be news to the owner.
    pub(crate) fn show_controls(&mut self) {
        let Some(owner) = self.options.owner else { return };
        let figures = self.simulation().map(|it| it.figures()).unwrap_or_default();
        let controls = ServerMessage::Controls(Controls { speed: self.options.speed, figures });
        self.tell_where(&controls, |person| person.key == owner);
    }
}

fn no_match() -> Refusal {
    Refusal::new(Reason::WrongPhase, "There is no running match to tune; start one first.")
}
