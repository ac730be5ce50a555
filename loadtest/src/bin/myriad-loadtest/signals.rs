//! Lets a stop signal end the test and not the process, so that the report is still written.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use myriad_loadtest::Verdict;
use myriad_platform::stop_signal;

/// A flag that the first signal sets. A second signal ends the process at once.
pub(crate) fn catch() -> io::Result<Arc<AtomicBool>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let first = runtime.block_on(async { stop_signal() })?;
    let caught = Arc::new(AtomicBool::new(false));
    let flag = caught.clone();
    std::thread::Builder::new().name("myriad-signals".into()).spawn(move || {
        runtime.block_on(async {
            first.await;
            let second = stop_signal();
            flag.store(true, Ordering::Relaxed);
            if let Ok(second) = second {
                second.await;
                std::process::exit(Verdict::Invalid.exit_code().into())
            }
        })
    })?;
    Ok(caught)
}
