//! A league's report as one web page, which needs no other file and runs no script.

use super::chart::{self, Line};
use super::played::{PlayedMatch, Sample};
use super::ratings::{Rating, Record};
use super::report::LeagueReport;

/// Only these first matches get charts of their own.
const MOST_MATCHES: usize = 200;
/// The game's first eight liveries, which stay apart with each of the three dichromacies.
const COLOURS: [&str; 8] =
    ["#f4231d", "#53dba9", "#487aff", "#ffef3a", "#c299ff", "#8bfcfb", "#fda933", "#f261b3"];

type Gauge = (&'static str, fn(&Sample) -> &[u32]);
const GAUGES: [Gauge; 2] = [("Planets", |it| &it.planets), ("Ships", |it| &it.ships)];

pub(super) fn html(report: &LeagueReport) -> String {
    let (setting, lengths, style) =
        (escape(&report.setting), report.lengths(), include_str!("page.css"));
    let mishaps = report.mishaps().into_iter().map(|(mishap, count)| {
        format!(r#"<p class="mishap">In {count} of them, {}</p>"#, escape(&mishap))
    });
    let keys = String::from_iter(report.names.iter().map(|name| key(report, name)));
    let means = GAUGES.map(|gauge| means(report, gauge)).concat();
    let shown = report.matches.len().min(MOST_MATCHES);
    let matches = String::from_iter(report.matches[..shown].iter().map(|it| article(report, it)));
    let rest = match report.matches.len() - shown {
        0 => String::new(),
        more => format!("<p>and {more} more, which <code>--json</code> has.</p>"),
    };
    let (mishaps, ratings) = (String::from_iter(mishaps), ratings(report));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Myriad league: {setting}</title>
<style>{style}</style>
<h1>Myriad league</h1>
<p>{setting}: {lengths}.</p>{mishaps}
{ratings}
<h2>Over time</h2>
<p>The mean of each entrant's teams. A match that has ended counts as it stood then.</p>
<p>{keys}</p>
<div class="pair">{means}</div>
<h2>Matches</h2>
<div class="matches">{matches}</div>{rest}
</html>
"#
    )
}

fn ratings(report: &LeagueReport) -> String {
    if report.ratings.len() < 2 {
        return String::new();
    }
    let ends = |it: &Rating| [-2.0, 2.0].map(|sides| it.rating + sides * it.uncertainty);
    let all = || report.ratings.iter().flat_map(ends);
    let (low, high) = (all().fold(f64::MAX, f64::min), all().fold(f64::MIN, f64::max));
    let rows = report.ratings.iter().map(|it| {
        let Rating { name, rating, uncertainty, matches, wins, forfeits, .. } = it;
        let [from, to] = ends(it).map(|end| (end - low) / (high - low) * 100.0);
        let (key, colour, width) = (key(report, name), colour(report, name), to - from);
        format!(
            r#"<tr><th>{key}<td>{rating:.1} ± {uncertainty:.1}<td><div class="range"><i style="left:{from:.1}%;width:{width:.1}%;background:{colour}"></i></div><td>{wins}<td>{matches}<td>{forfeits}"#
        )
    });
    let rivals = (1..=report.ratings.len()).map(|rank| format!("<th>v {rank}"));
    let records = (1..).zip(&report.ratings).map(|(rank, it)| {
        let cells = String::from_iter(it.against.iter().map(cell));
        format!("<tr><th>{rank}. {}{cells}", escape(&it.name))
    });
    let [rows, rivals, records] =
        [String::from_iter(rows), String::from_iter(rivals), String::from_iter(records)];
    format!(
        r#"<h2>Ratings</h2>
<p>Each bar reaches two standard deviations to either side.</p>
<div class="scrolls"><table><thead><tr><th>Entrant<th>Rating<th><th>Wins<th>Matches<th>Forfeits<tbody>{rows}</table></div>
<h2>Who beats whom</h2>
<p>How often the row was placed above the column, below it, and level with it.</p>
<div class="scrolls"><table><thead><tr><th>{rivals}<tbody>{records}</table></div>"#
    )
}

fn cell(record: &Record) -> String {
    let class = match record.won.cmp(&record.lost) {
        std::cmp::Ordering::Greater => "ahead",
        std::cmp::Ordering::Equal => "level",
        std::cmp::Ordering::Less => "behind",
    };
    format!(r#"<td class="{class}">{}"#, record.tally())
}

fn means(report: &LeagueReport, (title, read): Gauge) -> String {
    let longest = report.matches.iter().map(|played| played.samples.len()).max().unwrap_or(0);
    let line = |name: &String| {
        let mean = |minute: usize| {
            let values = report.matches.iter().flat_map(|played| {
                let sample = &played.samples[minute.min(played.samples.len() - 1)];
                played.seats.iter().zip(read(sample)).filter(|(seat, _)| *seat == name)
            });
            let (sum, count) =
                values.fold((0.0, 0), |(sum, n), (_, &it)| (sum + f64::from(it), n + 1));
            (count > 0).then(|| [minute as f32, (sum / f64::from(count)) as f32])
        };
        Line { colour: colour(report, name), points: (0..longest).filter_map(mean).collect() }
    };
    chart::svg(title, &Vec::from_iter(report.names.iter().map(line)))
}

fn article(report: &LeagueReport, played: &PlayedMatch) -> String {
    let charts = GAUGES.map(|(title, read)| {
        let lines = played.seats.iter().enumerate().map(|(team, name)| {
            let point = |it: &Sample| [it.at.seconds() / 60.0, read(it)[team] as f32];
            Line {
                colour: colour(report, name),
                points: played.samples.iter().map(point).collect(),
            }
        });
        chart::svg(title, &Vec::from_iter(lines))
    });
    let present = report.names.iter().filter(|name| played.seats.contains(name));
    let keys = String::from_iter(present.map(|name| key(report, name)));
    let mishaps = played.mishaps.lines(&played.seats);
    let mishaps = mishaps.iter().map(|line| format!(r#"<p class="mishap">{}</p>"#, escape(line)));
    let replay = played.replay.iter().map(|it| format!("<p>{}</p>", escape(&it.to_string_lossy())));
    let (seed, result) = (played.seed, escape(&played.result()));
    let (charts, notes) = (charts.concat(), String::from_iter(mishaps.chain(replay)));
    format!(
        "<article><h3>Seed {seed}: {result}</h3><p>{keys}</p><div class=\"pair\">{charts}</div>{notes}</article>\n"
    )
}

fn key(report: &LeagueReport, name: &str) -> String {
    let (colour, name) = (colour(report, name), escape(name));
    format!(r#"<span class="key"><i style="background:{colour}"></i>{name}</span>"#)
}

fn colour(report: &LeagueReport, name: &str) -> &'static str {
    COLOURS[report.names.iter().position(|it| it == name).unwrap_or(0) % COLOURS.len()]
}

/// For the content of an element. Nobody's text goes into an attribute.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
