//! Rewinds a running match all over, and times each request until its picture has come.

use std::error::Error;
use std::time::{Duration, Instant};

use clap::Parser;
use myriad_protocol::control::{Invite, Request};
use myriad_protocol::{Rewound, Tick};
use myriad_test_kit::client::{connect, options, poll_until};

const SEEKS: u32 = 20;

#[derive(Parser)]
struct Args {
    invite: Invite,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut session = connect(options(&Args::parse().invite, "Timer").spectating());
    poll_until(&mut session, |it| it.replica().ship_count() > 0);
    let present = session.replica().stamp().ok_or("there is no war")?.tick;
    let mut times = Vec::new();
    for seek in 0..SEEKS {
        let (to, start) = (Tick(present.0 / SEEKS * (seek * 7 % SEEKS)), Instant::now());
        session.request(Request::Rewind(Some(to)));
        poll_until(&mut session, |it| {
            let shown = it.strategic().zip(it.chart());
            let rewound = shown.and_then(|(state, chart)| state.tables.get::<Rewound>(chart));
            rewound.is_some_and(|it| it.to == to) && it.replica().ship_count() > 0
        });
        times.push(start.elapsed());
        let until = Instant::now() + Duration::from_millis(500);
        poll_until(&mut session, |_| Instant::now() > until);
    }
    times.sort();
    println!("median {:.1?}, longest {:.1?}", times[times.len() / 2], times[times.len() - 1]);
    Ok(())
}
