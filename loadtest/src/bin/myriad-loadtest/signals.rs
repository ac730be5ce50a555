//! Lets Ctrl+C and SIGTERM end the test and not the process, so that the report is still written.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use myriad_loadtest::Verdict;

/// A flag that the first signal sets. A second signal ends the process at once.
pub(crate) fn catch() -> io::Result<Arc<AtomicBool>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let mut next_signal = runtime.block_on(async { listen() })?;
    let caught = Arc::new(AtomicBool::new(false));
    let flag = caught.clone();
    std::thread::Builder::new().name("myriad-signals".into()).spawn(move || {
        runtime.block_on(next_signal());
        flag.store(true, Ordering::Relaxed);
        runtime.block_on(next_signal());
        std::process::exit(Verdict::Invalid.exit_code().into())
    })?;
    Ok(caught)
}

#[cfg(unix)]
fn listen() -> io::Result<impl AsyncFnMut() + Send> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move || {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn listen() -> io::Result<impl AsyncFnMut() + Send> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move || {
        interrupt.recv().await;
    })
}
