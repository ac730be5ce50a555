//! What the system says about this computer and this process.

/// The threads that can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A field of a file in `/proc`, which only Linux has.
pub fn field(file: &str, name: &str) -> Option<String> {
    let text = std::fs::read_to_string(file).ok()?;
    let mut fields = text.lines().filter_map(|line| line.split_once(':'));
    fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim().to_owned())
}

/// The same for an amount of memory.
pub fn megabytes(file: &str, name: &str) -> Option<f64> {
    let kibibytes: f64 = field(file, name)?.strip_suffix(" kB")?.parse().ok()?;
    Some((kibibytes * 1024.0 / 1e5).round() / 10.0)
}

/// Windows wakes a sleeping thread only every 16 ms unless asked, which is half a tick.
#[cfg_attr(windows, expect(unsafe_code, reason = "this call of Windows has no safe wrapper"))]
pub fn sharpen_timers() {
    #[cfg(windows)]
    // SAFETY: it takes no pointer, and lapses with the process.
    unsafe {
        windows_sys::Win32::Media::timeBeginPeriod(1);
    }
}
