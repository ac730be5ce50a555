//! Measures what each kind of nuisance costs a real server, beside a well-behaved spectator.
//!
//! It starts the given `myriad-server` on loopback, once for each. Linux only.

use std::error::Error;
use std::fs;
use std::time::Duration;

use myriad_protocol::control::Distribution;
use myriad_session::Event;
use myriad_test_kit::client::{connect, options};
use myriad_test_kit::mock::{Nuisance, Target};
use myriad_test_kit::process::isolated;
use myriad_test_kit::server::ServerProcess;

type Outcome<T> = Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: nuisance SERVER SECONDS [NUISANCE...]";
const SERVE: &str =
    "serve --autostart --threads 1 --preset classic --teams 8 --seed 1 --ships 50000";

/// The milliseconds of processor time that a thread has had.
fn busy_ms(server: &ServerProcess, thread: &str) -> Outcome<f64> {
    let mut busy = None;
    for task in fs::read_dir(format!("/proc/{}/task", server.process.id()))? {
        let read = |file| fs::read_to_string(task.as_ref().unwrap().path().join(file));
        if read("comm")?.trim() == thread {
            *busy.get_or_insert(0.0) += first_number(&read("schedstat")?)? / 1e6;
        }
    }
    busy.ok_or_else(|| format!("the server has no thread {thread}").into())
}

fn peak_mb(server: &ServerProcess) -> Outcome<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id()))?;
    Ok(first_number(status.split_once("VmHWM:").ok_or("no VmHWM")?.1)? / 1024.0)
}

fn first_number(text: &str) -> Outcome<f64> {
    Ok(text.split_whitespace().next().unwrap_or_default().parse()?)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome<()> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let [server, seconds, chosen @ ..] = &args[..] else { return Err(USAGE.into()) };
    let span = Duration::from_secs(seconds.parse::<u16>()?.into());
    println!(
        "| Nuisance | Got in | Speed | Tick p50, ms | Tick p99, ms | Host's CPU a tick, ms | \
         Network's CPU, % | Peak memory, MB | Log, kB |\n|---|---|---|---|---|---|---|---|---|"
    );
    for nuisance in [None].into_iter().chain(Nuisance::ALL.map(Some)) {
        let name = nuisance.map_or("None".into(), |it| format!("{it:?}"));
        if chosen.is_empty() || chosen.iter().any(|it| it.eq_ignore_ascii_case(&name)) {
            println!("| {name} | {} |", measure(server, nuisance, span).await?);
        }
    }
    Ok(())
}

async fn measure(program: &str, nuisance: Option<Nuisance>, span: Duration) -> Outcome<String> {
    let server = ServerProcess::launch(&mut isolated(program, SERVE), tempfile::tempdir()?);
    let mut spectator = connect(options(&server.invite, "Ada").spectating());
    while spectator.next().await.ok_or("the spectator did not get in")? != Event::Status {}
    let before = [busy_ms(&server, "myriad-host")?, busy_ms(&server, "myriad-quic")?];

    let target = Target::new(server.invite.clone(), &server.data());
    let mut pestering = tokio::spawn(async move {
        match nuisance {
            Some(nuisance) => nuisance.commit(&target, span).await,
            None => {
                tokio::time::sleep(span).await;
                0
            }
        }
    });
    let (mut ticks, mut speeds) = (Vec::new(), Vec::new());
    let joins = loop {
        tokio::select! {
            joins = &mut pestering => break joins?,
            event = spectator.next() => match (event, spectator.status()) {
                (Some(Event::Status), Some(status)) => {
                    ticks.extend(&status.ticks);
                    speeds.push(status.speed);
                }
                (None | Some(Event::Dropped(_)), _) => return Err("the spectator was dropped".into()),
                _ => {}
            },
        }
    };
    let tick = Distribution::of_millis(&ticks).ok_or("there was no tick")?;
    let speed = speeds.iter().sum::<f32>() / speeds.len() as f32;
    let due = span.as_secs_f64() * 30.0 * f64::from(speed);
    Ok(format!(
        "{joins} | {speed:.2} | {:.1} | {:.1} | {:.2} | {:.1} | {:.0} | {:.1}",
        tick.p50,
        tick.p99,
        (busy_ms(&server, "myriad-host")? - before[0]) / due,
        (busy_ms(&server, "myriad-quic")? - before[1]) / span.as_secs_f64() / 10.0,
        peak_mb(&server)?,
        fs::metadata(server.folder.path().join("log"))?.len() as f64 / 1000.0,
    ))
}
