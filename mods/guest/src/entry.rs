//! What the functions that [`export!`](crate::export) exports do.

use std::cell::RefCell;
use std::panic;

use crate::{Effects, Input, Mod, Output};

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Makes room for the input.
pub fn input(length: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|input| {
        *input = vec![0; length];
        input.as_mut_ptr()
    })
}

pub fn run<State: Mod>() -> u64 {
    panic::set_hook(Box::new(|panic| PANIC.set(panic.to_string())));
    let input = INPUT.with_borrow(|input| serde_json::from_slice(input));
    let Input::<State::Rules, State> { rules, state, war } =
        input.unwrap_or_else(|why| panic!("cannot read its rules or its state: {why}"));
    let (mut state, mut effects) = (state.unwrap_or_default(), Effects::default());
    state.run(&rules, &war, &mut effects);
    let output = serde_json::to_vec(&Output { state: Some(state), effects });
    // Each run has an instance of its own, so nothing needs to be freed.
    span(output.unwrap_or_else(|why| panic!("cannot write its state: {why}")).leak())
}

pub fn panic_message() -> u64 {
    span(PANIC.take().leak().as_bytes())
}

fn span(bytes: &[u8]) -> u64 {
    (bytes.as_ptr() as u64) << 32 | bytes.len() as u64
}
