//! How the viewer last set up a game. It is kept in the browser, for each user.

use kob_protocol::{BotId, House, LobbyState, Opponent, UserId};
use kob_rules::WallCount;

use crate::ui::{browser::local_storage, prelude::*};

#[derive(Clone, Copy)]
pub struct Choices {
    /// The bot that plays for the viewer, or `None` to steer by hand.
    pub bot: RwSignal<Option<BotId>>,
    pub opponent: RwSignal<Opponent>,
    pub practice_walls: RwSignal<WallCount>,
    pub link_walls: RwSignal<WallCount>,
}

/// The fields of [`Choices`], in their order.
type Stored = (Option<BotId>, Opponent, WallCount, WallCount);

const DEFAULT: Stored =
    (None, Opponent::House(House::Flood), WallCount::STANDARD, WallCount::STANDARD);

impl Choices {
    pub fn of(viewer: Viewer) -> Self {
        let choices = Self {
            bot: RwSignal::new(DEFAULT.0),
            opponent: RwSignal::new(DEFAULT.1),
            practice_walls: RwSignal::new(DEFAULT.2),
            link_walls: RwSignal::new(DEFAULT.3),
        };
        Effect::new(move |last_user: Option<Option<UserId>>| {
            let user = viewer.id.get();
            if last_user != Some(user) {
                choices.set(user.and_then(load).unwrap_or(DEFAULT));
            }
            let current = choices.get();
            if let Some(user) = user.filter(|_| last_user == Some(user)) {
                save(user, &current);
            }
            user
        });
        choices
    }

    /// A wait that began in another tab or browser brings its own.
    pub(super) fn follow(self, lobby: &LobbyState) {
        match *lobby {
            LobbyState::Queued { bot } => self.bot.set(bot),
            LobbyState::OfferingLink { bot, walls, .. } => {
                self.bot.set(bot);
                self.link_walls.set(walls);
            }
            _ => {}
        }
    }

    fn get(self) -> Stored {
        (self.bot.get(), self.opponent.get(), self.practice_walls.get(), self.link_walls.get())
    }

    fn set(self, (bot, opponent, practice_walls, link_walls): Stored) {
        self.bot.set(bot);
        self.opponent.set(opponent);
        self.practice_walls.set(practice_walls);
        self.link_walls.set(link_walls);
    }
}

fn key(user: UserId) -> String {
    format!("kob.play.{user}")
}

fn load(user: UserId) -> Option<Stored> {
    serde_json::from_str(&local_storage()?.get_item(&key(user)).ok()??).ok()
}

fn save(user: UserId, choices: &Stored) -> Option<()> {
    local_storage()?.set_item(&key(user), &serde_json::to_string(choices).ok()?).ok()
}
