//! A program with a window has no console on Windows. Elsewhere these do nothing.

#![cfg_attr(windows, expect(unsafe_code, reason = "these calls of Windows have no safe wrapper"))]

/// Lets it print in the terminal that has started it, if one has.
pub fn attach() {
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        // SAFETY: it takes no pointer.
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    }
}

/// Shows `text` in a box and waits, if what is printed goes nowhere.
pub fn alert_if_absent(title: &str, text: &str) {
    #[cfg(windows)]
    {
        use std::os::windows::io::AsRawHandle;

        use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
        if std::io::stderr().as_raw_handle().is_null() {
            let [title, text] =
                [title, text].map(|it| Vec::from_iter(it.encode_utf16().chain([0])));
            // SAFETY: both strings end in a zero, and outlive the call.
            unsafe {
                MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR)
            };
        }
    }
    #[cfg(not(windows))]
    let _ = (title, text);
}
