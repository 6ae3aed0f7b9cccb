//! Lets long loops say how far they are, without doing any I/O themselves.

use std::sync::OnceLock;

/// Hears what is being done, how much of it is done, and the total, or 0 where that is unknown.
pub type Listener = fn(stage: &'static str, done: u64, total: u64);

/// Unset, as it is in the library and off a terminal, a report costs one load.
pub static LISTENER: OnceLock<Listener> = OnceLock::new();

/// Tells the listener, if any. Call it only from work that has proved large.
pub fn report(stage: &'static str, done: u64, total: u64) {
    if let Some(listener) = LISTENER.get() {
        listener(stage, done, total);
    }
}
