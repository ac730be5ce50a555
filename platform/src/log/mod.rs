//! The log on stderr, for people or for a collector.

mod queue;
mod throttle;

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, IsTerminal, Write};
use std::panic::{self, PanicHookInfo};
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};
use std::{fmt, thread};

use serde_json::{Map, Value};
use tracing::field::{Field, Visit};
use tracing::level_filters::LevelFilter;
use tracing::{Event, Level, Subscriber, warn};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::registry::LookupSpan;

use self::queue::{Queue, Queued};
use self::throttle::Throttled;

/// The longest wait for a reader, which may have stopped for good.
const PATIENCE: Duration = Duration::from_secs(1);

static PROGRAM: OnceLock<&str> = OnceLock::new();
// Only a server has these. Any other command waits for its reader, as `less` expects.
static STDERR: OnceLock<Queue> = OnceLock::new();
static STDOUT: OnceLock<Queue> = OnceLock::new();

/// Prints a line on a server's stdout, without waiting for the reader.
pub fn announce(line: impl fmt::Display) {
    STDOUT.get().expect("`serve` installs its log first").push(format!("{line}\n").into());
}

/// Gives the readers a moment to take what is queued. The end of the process would lose it.
pub fn flush() {
    [&STDOUT, &STDERR].into_iter().filter_map(OnceLock::get).for_each(|it| it.flush(PATIENCE));
}

fn stderr() -> Box<dyn Write> {
    match STDERR.get() {
        Some(queue) => Box::new(queue),
        None => Box::new(io::stderr()),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

impl LogFormat {
    /// A server's log is throttled, since its clients decide how much there is to tell, and queued.
    /// `program` is the target of the lines that come from no event.
    pub fn install(self, program: &'static str, is_server: bool) -> io::Result<()> {
        PROGRAM.get_or_init(|| program);
        if is_server {
            self.start_queues()?;
            // The usual hook writes to stderr itself.
            panic::set_hook(Box::new(move |panic| self.report_panic(panic)));
        }
        let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into());
        let log = tracing_subscriber::fmt()
            .with_env_filter(filter.from_env_lossy())
            .with_writer(stderr)
            // Complaining on stderr that stderr is closed or full would end the server.
            .log_internal_errors(false);
        match self {
            Self::Text => {
                let log = log.with_ansi(io::stderr().is_terminal()).with_target(false);
                log.map_event_format(|text| Throttled::new(text, self, is_server)).init();
            }
            Self::Json => log.event_format(Throttled::new(JsonLine, self, is_server)).init(),
        }
        Ok(())
    }

    /// A stream that is closed or full is no reason to end everybody's game.
    fn start_queues(self) -> io::Result<()> {
        let log = Queue::start("stderr", move |entry| {
            let line = match entry {
                Queued::Line(line) => line,
                Queued::Dropped(count) => {
                    let note = format_args!("dropped {count} lines, as the log was not being read");
                    (self.line(Level::WARN, &note) + "\n").into()
                }
            };
            io::stderr().write_all(&line).ok();
        })?;
        let log = STDERR.get_or_init(|| log);
        let invites = Queue::start("stdout", |entry| match entry {
            Queued::Line(line) => {
                // Whoever has read the invite finds the log of the start complete.
                log.flush(PATIENCE);
                io::stdout().write_all(&line).ok();
            }
            Queued::Dropped(count) => warn!("dropped {count} lines, as stdout was not being read"),
        })?;
        STDOUT.get_or_init(|| invites);
        Ok(())
    }

    fn report_panic(self, panic: &PanicHookInfo) {
        let (thread, trace) = (thread::current(), Backtrace::capture());
        let name = thread.name().unwrap_or("unnamed");
        match trace.status() {
            BacktraceStatus::Captured => {
                self.fatal(&format_args!("thread {name} {panic}\n{trace}"))
            }
            _ => self.fatal(&format_args!("thread {name} {panic}")),
        }
        // The process may not live to flush.
        flush();
    }

    /// The program's last words, which no filter may hide.
    pub fn fatal(self, error: &dyn fmt::Display) {
        stderr().write_all((self.line(Level::ERROR, error) + "\n").as_bytes()).ok();
    }

    /// A line that does not come from an event.
    fn line(self, level: Level, message: &dyn fmt::Display) -> String {
        match self {
            Self::Text => format!("{}: {message}", level.as_str().to_lowercase()),
            Self::Json => {
                let mut line = JsonFields::new(level, PROGRAM.get().unwrap_or(&"myriad"));
                line.0.insert("message".into(), message.to_string().into());
                Value::Object(line.0).to_string()
            }
        }
    }
}

/// One flat object for each event: `time`, `level`, `target`, `message` and the event's fields.
struct JsonLine;

impl<S, N> FormatEvent<S, N> for JsonLine
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(&self, _: &FmtContext<S, N>, mut out: Writer, event: &Event) -> fmt::Result {
        let mut fields = JsonFields::new(*event.metadata().level(), event.metadata().target());
        event.record(&mut fields);
        writeln!(out, "{}", Value::Object(fields.0))
    }
}

struct JsonFields(Map<String, Value>);

impl JsonFields {
    fn new(level: Level, target: &str) -> Self {
        let time = humantime::format_rfc3339_micros(SystemTime::now()).to_string();
        let header = [("time", &*time), ("level", level.as_str()), ("target", target)];
        Self(header.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }

    fn add(&mut self, field: &Field, value: impl Into<Value>) {
        self.0.entry(field.name()).or_insert(value.into());
    }
}

impl Visit for JsonFields {
    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.add(field, format!("{value:?}"));
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.add(field, value);
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.add(field, value);
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.add(field, value);
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.add(field, value);
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        self.add(field, value);
    }
}
