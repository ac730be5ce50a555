//! The log on stderr, for people or for a collector.

mod ration;

use std::fmt;
use std::io::{self, IsTerminal};
use std::time::SystemTime;

use serde_json::{Map, Value};
use tracing::field::{Field, Visit};
use tracing::level_filters::LevelFilter;
use tracing::{Event, Level, Subscriber, error};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::registry::LookupSpan;

use self::ration::Rationed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

impl LogFormat {
    /// A server's log `is_rationed`, since its clients decide how much there is to tell.
    pub(crate) fn install(self, is_rationed: bool) {
        let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into());
        let log = tracing_subscriber::fmt()
            .with_env_filter(filter.from_env_lossy())
            .with_writer(io::stderr)
            // Complaining on stderr that stderr is closed or full would end the server.
            .log_internal_errors(false);
        match self {
            Self::Text => {
                let log = log.with_ansi(io::stderr().is_terminal()).with_target(false);
                log.map_event_format(|text| Rationed::new(text, self, is_rationed)).init();
            }
            Self::Json => {
                log.event_format(Rationed::new(JsonLine, self, is_rationed)).init();
                std::panic::set_hook(Box::new(|panic| error!("{panic}")));
            }
        }
    }

    /// The program's last words, which no filter may hide.
    pub(crate) fn fatal(self, error: &dyn fmt::Display) {
        eprintln!("{}", self.line(Level::ERROR, error));
    }

    /// A line that does not come from an event.
    fn line(self, level: Level, message: &dyn fmt::Display) -> String {
        match self {
            Self::Text => format!("{}: {message}", level.as_str().to_lowercase()),
            Self::Json => {
                let mut line = Fields::new(level, env!("CARGO_CRATE_NAME"));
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
        let mut fields = Fields::new(*event.metadata().level(), event.metadata().target());
        event.record(&mut fields);
        writeln!(out, "{}", Value::Object(fields.0))
    }
}

struct Fields(Map<String, Value>);

impl Fields {
    fn new(level: Level, target: &str) -> Self {
        let time = humantime::format_rfc3339_micros(SystemTime::now()).to_string();
        let header = [("time", &*time), ("level", level.as_str()), ("target", target)];
        Self(header.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }

    fn add(&mut self, field: &Field, value: impl Into<Value>) {
        self.0.entry(field.name()).or_insert(value.into());
    }
}

impl Visit for Fields {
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
