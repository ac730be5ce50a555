//! Somebody who is no bot, on the server under test.

use myriad_host::Start;
use myriad_protocol::control::{Name, Phase};
use myriad_server::{Server, ServerOptions};
use myriad_session::{Identity, JoinOptions, Session};
use myriad_test_kit::client::{connect, poll_until};

pub(crate) fn options(server: &Server) -> JoinOptions {
    JoinOptions::new(server.local_invite().clone(), Identity::throwaway(), Name::lossy("Ada"))
}

pub(crate) fn join(options: JoinOptions) -> Session {
    let mut session = connect(options);
    poll_until(&mut session, |it| it.me().is_some());
    session
}

/// A server, and the person whose match it is running.
pub(crate) fn in_a_match(mut setup: ServerOptions) -> (Server, Session) {
    setup.host.start = Start::FirstPlayer;
    let server = Server::start(setup).unwrap();
    let mut session = join(options(&server));
    poll_until(&mut session, |it| it.phase() == Some(Phase::Playing) && it.strategic().is_some());
    (server, session)
}

/// How many people sit on each of two teams.
pub(crate) fn crews(session: &Session) -> [usize; 2] {
    let teams = || session.members().filter_map(|member| member.team);
    [0, 1].map(|number| teams().filter(|team| team.0 == number).count())
}
