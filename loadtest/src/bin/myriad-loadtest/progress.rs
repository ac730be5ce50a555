//! Shows a running test on standard error: a live bar on a terminal, and plain lines elsewhere.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use myriad_loadtest::{Observer, Progress, Report, Second, Step};

pub(crate) struct Console {
    /// Hidden unless standard error is a terminal.
    bar: ProgressBar,
    interrupted: Arc<AtomicBool>,
}

impl Console {
    pub(crate) fn new(interrupted: Arc<AtomicBool>) -> Self {
        let style = ProgressStyle::with_template("{prefix:32} {wide_bar}\n{wide_msg}");
        let bar = ProgressBar::new(1000).with_style(style.expect("the template is well formed"));
        Self { bar, interrupted }
    }

    fn say(&self, line: &str) {
        // Losing the progress lines is no reason to lose the report.
        self.bar.suspend(|| writeln!(io::stderr(), "{line}")).ok();
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

impl Observer for Console {
    fn progress(&mut self, Progress { plan, step, elapsed, second, .. }: Progress) {
        let (name, done) = match step {
            Step::Joining => ("joining", f64::from(second.online) / f64::from(plan.bots())),
            Step::WarmingUp => ("warming up", elapsed.div_duration_f64(plan.warmup)),
            Step::Measuring => ("measuring", elapsed.div_duration_f64(plan.duration)),
        };
        let title = format!("{:3.0} s {name}, {}/{} bots", second.at_s, second.online, plan.bots());
        if self.bar.is_hidden() {
            self.say(format!("{title}  {}", figures(second)).trim_end());
        } else {
            self.bar.set_position((done * 1000.0) as u64);
            self.bar.set_prefix(title);
            self.bar.set_message(figures(second));
        }
    }

    fn tried(&mut self, report: &Report) {
        let (spectators, reasons) = (report.plan.spectators, report.reasons.join(" "));
        self.say(format!("trial with {spectators}: {}. {reasons}", report.verdict).trim_end());
    }

    fn interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }
}

fn figures(second: &Second) -> String {
    let figures = [
        second.server_speed.map(|speed| format!("speed {speed:.2}")),
        second.server_tick_ms.mean.map(|ms| format!("tick {ms:.1} ms")),
        second.snapshot_age_ms.p99.map(|ms| format!("age {ms:.0} ms")),
        second.order_ack_ms.max.map(|ms| format!("order {ms:.0} ms")),
        second.kbit_per_client.p50.map(|kbit| format!("{kbit:.0} kbit/s")),
        second.ships_followed.p50.map(|ships| format!("{ships:.0} ships")),
    ];
    figures.into_iter().flatten().collect::<Vec<_>>().join("  ")
}
