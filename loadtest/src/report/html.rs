//! The report as one web page, which needs no script, font or other file.

use std::fmt::{self, Write};

use super::Report;
use super::plot::{self, Series};
use super::text::{COLUMNS, Section};

const STYLE: &str = "\
:root{color-scheme:light dark}\
body{font:15px/1.45 system-ui,sans-serif;max-width:980px;margin:2em auto;padding:0 1em}\
h1{font-size:1.6em}h2{font-size:1.15em;margin:1.6em 0 .4em}\
ul{margin:.4em 0;padding-left:1.2em}\
.pass,.fail,.invalid{color:#fff;border-radius:.3em;padding:.05em .5em}\
.pass{background:#1f7a3d}.fail{background:#b3261e}.invalid{background:#8a6100}\
table{border-collapse:collapse;font-variant-numeric:tabular-nums}\
th,td{padding:.2em .9em;text-align:right;border-bottom:1px solid #8884;min-width:4em}\
th:first-child,.words{text-align:left}tbody th{font:14px ui-monospace,monospace;min-width:13em}\
.plots{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(380px,100%),1fr));gap:1em}\
pre{overflow:auto}details{margin-top:2em}";

#[rustfmt::skip]
const PLOTS: [(&str, &[Series]); 10] = [
    ("Snapshot age, ms", &[("p50", |s| s.snapshot_age_ms.p50), ("p99", |s| s.snapshot_age_ms.p99)]),
    ("Order answered, ms", &[("p50", |s| s.order_ack_ms.p50), ("max", |s| s.order_ack_ms.max)]),
    ("Received by a bot, kbit/s", &[("p50", |s| s.kbit_per_client.p50), ("min", |s| s.kbit_per_client.min)]),
    ("Ships followed by a bot", &[("p50", |s| s.ships_followed.p50), ("min", |s| s.ships_followed.min)]),
    ("Server tick, ms", &[("mean", |s| s.server_tick_ms.mean), ("max", |s| s.server_tick_ms.max)]),
    ("Server speed", &[("", |s| s.server_speed)]),
    ("Bots online", &[("", |s| Some(s.online.into()))]),
    ("Ships in the war", &[("", |s| s.ships)]),
    ("Generator lag, ms", &[("p50", |s| s.generator_lag_ms.p50), ("p99", |s| s.generator_lag_ms.p99)]),
    ("Memory of the test's process, MB", &[("", |s| s.process_rss_mb)]),
];

impl Report {
    pub fn to_html(&self) -> String {
        let mut page = String::new();
        self.write_page(&mut page).expect("a string takes whatever is written to it");
        page
    }

    fn write_page(&self, out: &mut String) -> fmt::Result {
        let verdict = self.verdict;
        writeln!(out, "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">")?;
        writeln!(out, r#"<meta name="viewport" content="width=device-width,initial-scale=1">"#)?;
        writeln!(out, "<title>Myriad load test: {verdict}</title><style>{STYLE}</style>")?;
        writeln!(out, r#"<h1>Myriad load test <span class="{verdict}">{verdict}</span></h1>"#)?;
        list(out, &self.reasons)?;
        list(out, self.setting().iter().chain([&format!("finished {}", self.finished)]))?;
        list(out, &self.requirements)?;

        if let Some(search) = &self.find_max {
            writeln!(out, "<h2>The search's {search}</h2><table>")?;
            for trial in &search.trials {
                let (bots, verdict) = (trial.spectators, trial.verdict);
                let reasons = escaped(&trial.reasons.join(" "));
                write!(out, r#"<tr><td>{bots}<td><span class="{verdict}">{verdict}</span>"#)?;
                writeln!(out, r#"<td class="words">{reasons}"#)?;
            }
            writeln!(out, "</table>")?;
        }
        let sections = self.sections();
        sections.iter().take(1).try_for_each(|section| table(out, section))?;
        if !self.timeline.is_empty() {
            writeln!(out, "<h2>Second by second</h2><p>The measurement is shaded.")?;
            writeln!(out, r#"<div class="plots">"#)?;
            for (title, series) in PLOTS {
                plot::write(out, title, series, &self.timeline)?;
            }
            writeln!(out, "</div>")?;
        }
        sections.iter().skip(1).try_for_each(|section| table(out, section))?;

        let plan = serde_json::to_string_pretty(&self.plan).map_err(|_| fmt::Error)?;
        writeln!(out, "<details><summary>The plan</summary><pre>{plan}</pre></details></html>")
    }
}

fn table(out: &mut String, section: &Section) -> fmt::Result {
    writeln!(out, "<h2>{}</h2>", section.title)?;
    list(out, &section.counts)?;
    if section.rows.is_empty() {
        return Ok(());
    }
    writeln!(out, "<table><thead><tr><th><th>{}<tbody>", COLUMNS.join("<th>"))?;
    for (name, cells) in &section.rows {
        writeln!(out, "<tr><th>{name}<td>{}", cells.join("<td>"))?;
    }
    writeln!(out, "</table>")
}

fn list(out: &mut String, items: impl IntoIterator<Item = impl ToString>) -> fmt::Result {
    let items = items.into_iter().map(|item| format!("<li>{}", escaped(&item.to_string())));
    match items.collect::<String>().as_str() {
        "" => Ok(()),
        items => writeln!(out, "<ul>{items}</ul>"),
    }
}

/// For text between tags. Reasons and the preset's name come from the server.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
