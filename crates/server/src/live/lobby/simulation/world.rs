//! The people and servers around a lobby. It remembers what each person last asked for and was shown,
//! without looking at the lobby for that, so that the invariants have something to compare with.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use kob_protocol::{ChallengeId, ErrorCode, GameId, House, LiveGame, LobbyState, Opponent, Player};
use kob_rules::{PerSeat, Seat, WallCount};
use kob_store::NodeId;
use proptest::sample::Index;

use super::actions::{Action, Deed, PEOPLE, Report};
use crate::{
    access::Who,
    live::lobby::{
        Command, Effect, GameKey, Hosting, Link, Lobby, NewGame, QueueTicket, Timestamp, Wait,
    },
};

pub const RELOAD_WAIT: Duration = Duration::from_secs(10);

/// The last thing that a person asked for, until they take it back or it is fulfilled.
#[derive(Clone, Debug, PartialEq)]
pub enum Wish {
    Queue,
    PlayBot,
    /// They sent it, or accepted it.
    Link(ChallengeId),
    Rematch(GameId),
}

pub struct Step {
    pub command: Command,
    pub now: Timestamp,
    pub outcome: Result<Vec<Effect>, ErrorCode>,
    pub lobby: Lobby,
}

pub struct World {
    pub lobby: Lobby,
    pub now: Timestamp,
    pub history: Vec<Step>,
    pub wishes: BTreeMap<Who, Wish>,
    pub pages: BTreeMap<Who, LobbyState>,
    /// For those without a socket: since when the lobby has known that.
    pub gone_since: BTreeMap<Who, Timestamp>,
    pub started: BTreeSet<GameId>,
    pub ended: BTreeSet<GameId>,
    links: Vec<ChallengeId>,
    /// Some of them no longer have a game.
    tasks: Vec<Hosting>,
}

impl World {
    /// Panics if an invariant is broken on the way.
    pub fn after(actions: &[Action]) -> Self {
        let mut world = Self {
            lobby: Lobby::default(),
            now: Timestamp::from_micros(0),
            history: Vec::new(),
            wishes: BTreeMap::new(),
            pages: BTreeMap::new(),
            gone_since: BTreeMap::new(),
            started: BTreeSet::new(),
            ended: BTreeSet::new(),
            links: Vec::new(),
            tasks: Vec::new(),
        };
        for action in actions {
            world.act(action.clone());
            world.reap();
        }
        for hosting in world.tasks.clone() {
            world.report(hosting, Report::Ended { is_aborted: false });
        }
        assert_eq!(world.started, world.ended, "every game has a result");
        world
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Person(who, deed) => self.person_acts(who, deed),
            Action::Matchmaker(first, second) => {
                self.apply(Command::Pair { pair: [first, second], new: self.new_game() });
            }
            Action::Task(index, report) => {
                if let Some(hosting) = choose(index, &self.tasks) {
                    self.report(hosting, report);
                }
            }
            Action::Takeover(index) => {
                if let Some(hosting) = choose(index, &self.hostings()) {
                    assert!(self.apply(Command::Adopt { hosting, node: NodeId(2) }));
                    assert!(!self.apply(Command::Adopt { hosting, node: NodeId(3) }));
                }
            }
            Action::Restart => {
                self.tasks.clear();
                PEOPLE.into_iter().for_each(|who| self.disconnect(who));
            }
            Action::Clock(time) => {
                self.now = self.now + time;
                self.apply(Command::Tick);
                self.check_nothing_is_overdue();
            }
        }
    }

    fn person_acts(&mut self, who: Who, deed: Deed) {
        if matches!(deed, Deed::Disconnect | Deed::Reload) {
            self.disconnect(who);
        }
        if !matches!(deed, Deed::Disconnect) && self.gone_since.remove(&who).is_some() {
            self.apply(Command::Connected { who });
            self.apply(Command::Told { who });
        }
        let new = self.new_game();
        let game_on_page = self.pages.get(&who).and_then(LobbyState::game);
        match deed {
            Deed::Queue { is_page } => {
                let ticket = QueueTicket {
                    bot: None,
                    rating: 1500,
                    since: self.now,
                    outlasts_socket: is_page,
                };
                self.wish(who, Wish::Queue, Command::Queue { who, ticket });
            }
            Deed::PlayBot => {
                let (opponent, walls) = (Opponent::House(House::Flood), WallCount::NONE);
                self.wish(
                    who,
                    Wish::PlayBot,
                    Command::PlayBot { who, bot: None, opponent, walls, new },
                );
            }
            Deed::OfferLink => {
                let id = ChallengeId(self.links.len().to_string());
                self.links.push(id.clone());
                let until = self.now + Link::LIFETIME;
                let link =
                    Link { id: id.clone(), from: Player::default(), walls: WallCount::NONE, until };
                self.wish(who, Wish::Link(id), Command::OfferLink { who, link });
            }
            Deed::AcceptLink(index) => {
                if let Some(id) = choose(index, &self.links[self.links.len().saturating_sub(2)..]) {
                    self.wish(
                        who,
                        Wish::Link(id.clone()),
                        Command::AcceptLink { who, bot: None, id, new },
                    );
                }
            }
            Deed::Rematch => self.ask_for_rematch(who, game_on_page),
            Deed::RematchOfAnyGame(index) => {
                self.ask_for_rematch(who, choose(index, &Vec::from_iter(self.started.clone())));
            }
            Deed::Cancel => self.take_back(who, Command::Cancel { who }),
            Deed::BeSentAway => {
                self.take_back(who, Command::SendAway { who, cause: ErrorCode::ShuttingDown })
            }
            Deed::Dismiss => {
                if let Some(game) = game_on_page {
                    self.take_back(who, Command::Dismiss { who, game });
                }
            }
            Deed::Disconnect | Deed::Reload => {}
        }
    }

    fn ask_for_rematch(&mut self, who: Who, game: Option<GameId>) {
        if let Some(game) = game {
            self.wish(
                who,
                Wish::Rematch(game),
                Command::Rematch { who, game, new: self.new_game() },
            );
        }
    }

    /// A request that is refused leaves the earlier wish standing.
    fn wish(&mut self, who: Who, wish: Wish, command: Command) {
        if self.lobby.clone().apply(command.clone(), self.now).is_ok() {
            self.wishes.insert(who, wish);
        }
        self.apply(command);
    }

    fn take_back(&mut self, who: Who, command: Command) {
        self.wishes.remove(&who);
        self.apply(command);
    }

    fn disconnect(&mut self, who: Who) {
        self.gone_since.insert(who, self.now);
        self.apply(Command::Disconnected { who, until: self.now + RELOAD_WAIT });
    }

    fn report(&mut self, hosting: Hosting, report: Report) {
        let id = GameId(hosting.key.0);
        let is_host = self.hostings().contains(&hosting);
        let people = Vec::from_iter(
            self.lobby.games.get(&hosting.key).into_iter().flat_map(|game| game.setup.people()),
        );
        let command = match report {
            Report::WaitsForRunner => Command::Waits { hosting, wait: Wait::Runner },
            Report::WaitsForPeople => {
                Command::Waits { hosting, wait: Wait::People(PerSeat::new(true, false)) }
            }
            Report::Started => {
                let players = PerSeat::default();
                Command::Started { hosting, game: LiveGame { id, players, rated: false } }
            }
            Report::CalledOff => {
                let leavers = people.iter().copied().take(1).collect();
                Command::CallOff { hosting, leavers, cause: ErrorCode::MissedGame }
            }
            Report::Ended { is_aborted } => Command::Ended { hosting, is_aborted },
            Report::Released => Command::Release { hosting },
        };
        let is_taken = self.apply(command);
        assert!(is_host || !is_taken, "a former host can change nothing");
        match report {
            Report::Started if is_taken => {
                self.started.insert(id);
                self.wishes.retain(|who, _| !people.contains(who));
            }
            Report::Ended { .. } if is_taken => {
                assert!(self.ended.insert(id), "a game has one result")
            }
            _ => {}
        }
        if !is_host {
            self.tasks.retain(|&task| task != hosting);
        }
    }

    /// As the reaper does: adopts the games without a task, and notices waits without a socket.
    fn reap(&mut self) {
        for hosting in self.hostings() {
            if !self.tasks.contains(&hosting) {
                assert!(self.apply(Command::Adopt { hosting, node: NodeId(1) }));
            }
        }
        for who in Vec::from_iter(self.gone_since.keys().copied()) {
            let view = self.lobby.view(who);
            if view.needs_a_socket() && !view.is_away() {
                self.disconnect(who);
            }
        }
    }

    /// Returns whether the lobby took the command.
    fn apply(&mut self, command: Command) -> bool {
        let outcome = self.lobby.apply(command.clone(), self.now);
        for &effect in outcome.iter().flatten() {
            match effect {
                Effect::Show(who) => {
                    _ = self.pages.insert(who, self.lobby.view(who).lobby_state(who))
                }
                Effect::Host(key) => {
                    self.tasks.push(Hosting { key, epoch: self.lobby.games[&key].epoch })
                }
                Effect::Refuse(..) | Effect::Stop(_) => {}
            }
        }
        self.check();
        let is_taken = outcome.is_ok();
        self.history.push(Step { command, now: self.now, outcome, lobby: self.lobby.clone() });
        is_taken
    }

    fn hostings(&self) -> Vec<Hosting> {
        self.lobby.games.iter().map(|(&key, game)| Hosting { key, epoch: game.epoch }).collect()
    }

    fn new_game(&self) -> NewGame {
        let number = self.history.len();
        NewGame { key: GameKey(number as i64), host: NodeId(1), first_seat: Seat::BOTH[number % 2] }
    }
}

fn choose<T: Clone>(index: Index, items: &[T]) -> Option<T> {
    (!items.is_empty()).then(|| index.get(items).clone())
}
