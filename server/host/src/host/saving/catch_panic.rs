//! Turns a panic into an error, for work on a state that no check can wholly vouch for.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// The panic is not printed: its message is the error. Whatever `work` was changing may be left
/// half changed, so the caller must throw that away.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match IS_CATCHING.get() {
            true => MESSAGE.set(Some(describe(panic))),
            false => print(panic),
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    // A helper thread's panic has been printed there.
    result.map_err(|_| MESSAGE.take().unwrap_or_else(|| "a helper failed".into()))
}

fn describe(panic: &panic::PanicHookInfo) -> String {
    let place = panic.location().map(|place| format!(", at {place}")).unwrap_or_default();
    format!("{}{place}", panic.payload_as_str().unwrap_or("it failed"))
}
