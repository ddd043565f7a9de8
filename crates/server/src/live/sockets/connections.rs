//! This node's sockets, and what each person's have been shown. It is plain state under one lock,
//! which it shares with the handles in `games`.

use std::collections::HashMap;

use kob_protocol::{Activity, ErrorCode, FromServer, GameEnd, LobbyState, SessionId};
use tokio::task::JoinSet;

use super::{Client, Outgoing, Sight, announce, games::Games};
use crate::{
    access::Who,
    common::{ServerResult, require},
    live::{
        Live,
        game::{GameHandle, PendingEnd, SocketAction},
        lobby::{Command, PersonView, PlayerState},
    },
};

const MAX_SOCKETS_PER_PERSON: usize = 32;

#[derive(Default)]
pub struct Connections {
    people: HashMap<Who, PersonSockets>,
    pub(super) games: Games,
    pub is_stopping: bool,
}

#[derive(Default)]
struct PersonSockets {
    clients: Vec<Client>,
    /// As their sockets last heard it. Most people are idle, and this is large.
    shown: Option<Box<PersonView>>,
    /// Receives other nodes' notices about them, until it is dropped.
    notice_listener: JoinSet<()>,
    /// Runs while they are in the queue.
    range_reporter: Option<JoinSet<()>>,
}

const IDLE: &PersonView = &PersonView { person: None, game: None };

impl PersonSockets {
    fn shown(&self) -> &PersonView {
        self.shown.as_deref().unwrap_or(IDLE)
    }
}

impl Connections {
    /// Adds a socket, and brings it up to date with whatever its person is in the middle of.
    pub fn connect(&mut self, live: &Live, client: &Client, view: PersonView) -> ServerResult<()> {
        let who = client.who();
        require(self.clients(who).len() < MAX_SOCKETS_PER_PERSON, ErrorCode::TooFast)?;
        let person = self.people.entry(who).or_default();
        if person.clients.is_empty() {
            live.coordinator().listen_for_notices(live, who, &mut person.notice_listener);
        }
        self.show(live, who, view.clone());
        self.people.entry(who).or_default().clients.push(client.clone());

        client.send(&FromServer::State(view.lobby_state(who)));
        let details = [announce::wait(&view, live.timings()), announce::untold_end(&view)];
        for message in details.into_iter().flatten() {
            client.send(&message);
        }
        let Some((key, game)) = view.seated_in() else { return Ok(()) };
        if let Some(PendingEnd::Abort { game, .. }) = live.pending_ends().get(key) {
            client.send(&FromServer::End(Box::new(GameEnd::aborted(game))));
        } else if let Some(handle) = self.reach(live, key, game) {
            handle.send(client, SocketAction::Join);
        }
        Ok(())
    }

    /// Removes a socket. Returns whether that leaves a wait of its person's with none on this node.
    pub fn disconnect(&mut self, client: &Client) -> bool {
        let who = client.who();
        if let Some(handle) = self.handle_of_player(who) {
            handle.send(client, SocketAction::Leave);
        }
        let Some(person) = self.people.get_mut(&who) else { return false };
        person.clients.retain(|other| other != client);
        person.clients.is_empty()
            && self.people.remove(&who).is_some_and(|person| person.shown().needs_a_socket())
    }

    /// Tells a person's sockets of their state, if it has changed. It is safe to repeat a state, and
    /// to skip one, so a node need not hear of every change.
    pub fn show(&mut self, live: &Live, who: Who, view: PersonView) {
        let Some(person) = self.people.get_mut(&who) else { return };
        acknowledge(live, who, &view);
        if *person.shown() == view {
            return;
        }
        let before = person.shown().clone();
        person.shown = (view != *IDLE).then(|| Box::new(view.clone()));
        person.range_reporter = range_reporter(live, who, &view);

        let (state_before, state) = (before.lobby_state(who), view.lobby_state(who));
        if state != state_before {
            let end_of_wait = announce::end_of_wait(&state_before, &state);
            // A socket that was in the game hears of its end from the game.
            let missed_the_end =
                before.seated_in().is_none() && state.game() != state_before.game();
            let end = announce::untold_end(&view).filter(|_| missed_the_end);
            let wait = announce::wait(&view, live.timings());
            for message in
                [Some(FromServer::State(state)), end_of_wait, end, wait].into_iter().flatten()
            {
                self.tell(who, &message);
            }
        }
        if let Some((key, game)) = view.seated_in() {
            let is_new = before.seated_in().is_none_or(|(key_before, _)| key_before != key);
            let had_a_handle = self.handle(key).is_some();
            // A handle that is made now is joined by everyone who is seated in its game.
            if let Some(handle) = self.reach(live, key, game).cloned()
                && is_new
                && had_a_handle
            {
                for client in self.clients(who) {
                    handle.send(client, SocketAction::Join);
                }
            }
        }
    }

    pub fn repeat_wait(&self, live: &Live, who: Who) {
        if let Some(message) = announce::wait(self.shown(who), live.timings()) {
            self.tell(who, &message);
        }
    }

    pub fn people(&self) -> Vec<Who> {
        self.people.keys().copied().collect()
    }

    pub fn is_connected(&self, who: Who) -> bool {
        self.people.contains_key(&who)
    }

    pub fn lobby_state(&self, who: Who) -> LobbyState {
        self.shown(who).lobby_state(who)
    }

    /// Those without a page who are in the queue, or in a game that has not started and has no link.
    pub fn waiting_programs(&self) -> Vec<Who> {
        let is_waiting = |view: &PersonView| match view.seated_in() {
            Some((_, game)) => game.id().is_none() && game.unused_link().is_none(),
            None => matches!(view.state(), Some(PlayerState::Queued(_))),
        };
        let is_a_program = |client: &Client| client.sight() == Sight::Unstated;
        let programs =
            self.people.iter().filter(|(_, person)| person.clients.iter().all(is_a_program));
        programs.filter(|(_, person)| is_waiting(person.shown())).map(|(&who, _)| who).collect()
    }

    pub fn handle_of_player(&self, who: Who) -> Option<&GameHandle> {
        self.handle(self.shown(who).seated_in()?.0)
    }

    pub fn tell(&self, who: Who, message: &FromServer) {
        Client::send_to_all(self.clients(who), message);
    }

    pub fn close_sockets(&self, who: Who) {
        for client in self.clients(who) {
            client.close();
        }
    }

    pub fn close_sockets_of_session(&self, who: Who, session: SessionId) {
        for client in self.clients(who) {
            if client.session() == Some(session) {
                client.close();
            }
        }
    }

    /// Closes every socket, after what it has yet to send.
    pub fn say_goodbye(&self) {
        for client in self.people.values().flat_map(|person| &person.clients) {
            client.push(Outgoing::GoingAway);
        }
    }

    pub fn activity(&self) -> Activity {
        let games = self.hosted();
        let live_games = games.iter().filter(|handle| handle.has_started()).count();
        let is_queued = |person: &&PersonSockets| {
            matches!(person.shown().state(), Some(PlayerState::Queued(_)))
        };
        Activity {
            sockets: self.people.values().map(|person| person.clients.len() as u64).sum(),
            live_games: live_games as u64,
            queued_players: self.people.values().filter(is_queued).count() as u64,
            waiting_games: (games.len() - live_games) as u64,
            ..Activity::default()
        }
    }

    pub fn shown(&self, who: Who) -> &PersonView {
        self.people.get(&who).map_or(IDLE, PersonSockets::shown)
    }

    pub(super) fn clients(&self, who: Who) -> &[Client] {
        self.people.get(&who).map_or(&[], |person| &person.clients)
    }
}

/// Tells the lobby what follows from the person's having a socket here.
fn acknowledge(live: &Live, who: Who, view: &PersonView) {
    let is_back = view.is_away().then_some(Command::Connected { who });
    let is_told = announce::untold_end(view).map(|_| Command::Told { who });
    for command in is_back.into_iter().chain(is_told) {
        let live = live.clone();
        tokio::spawn(async move { live.change(command).await });
    }
}

fn range_reporter(live: &Live, who: Who, view: &PersonView) -> Option<JoinSet<()>> {
    let PlayerState::Queued(ticket) = view.state()? else { return None };
    let mut reporter = JoinSet::new();
    reporter.spawn(announce::report_range(live.clone(), who, ticket.since));
    Some(reporter)
}
