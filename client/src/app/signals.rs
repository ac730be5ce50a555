//! Makes SIGTERM and a closed terminal quit as closing the window does, which saves the match.

use std::{io, thread};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

/// Call it after Bevy has taken Ctrl+C, or it will refuse to.
pub(crate) fn quit_on_them(app: &mut App) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let signal = {
        let _context = runtime.enter();
        myriad_platform::stop_signal()?
    };
    let (sender, mut heard) = tokio::sync::oneshot::channel();
    let event_loop = app.world().get_resource::<EventLoopProxyWrapper>().map(|it| (**it).clone());
    thread::Builder::new().name("myriad-signals".into()).spawn(move || {
        runtime.block_on(signal);
        sender.send(()).ok();
        // A hidden window may be drawing no frames.
        event_loop.map(|it| it.send_event(WinitUserEvent::WakeUp));
    })?;
    app.add_systems(First, move |mut exit: MessageWriter<AppExit>| {
        exit.write_batch(heard.try_recv().ok().map(|()| AppExit::Success));
    });
    Ok(())
}
