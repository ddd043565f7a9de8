//! What must hold after every command.

use kob_protocol::RematchState;

use super::{
    actions::PEOPLE,
    world::{RELOAD_WAIT, Wish, World},
};
use crate::{
    access::Who,
    live::lobby::{Origin, PlayerState},
};

impl World {
    pub fn check(&self) {
        for who in PEOPLE {
            self.check_is_in_one_state(who);
            self.check_has_a_wish(who);
            self.check_rematch(who);
            let page = self.pages.get(&who).cloned().unwrap_or_default();
            assert_eq!(
                page,
                self.lobby.view(who).lobby_state(who),
                "{who:?} is told of every change"
            );
        }
        for game in self.lobby.games.values() {
            if let Some((sender, link)) = game.unused_link() {
                assert!(game.setup.seat_of(sender).is_some(), "an accepted link has its sender");
                assert_eq!(self.lobby.link(&link.id).map(|(who, _)| who), Some(sender));
            }
        }
    }

    /// For just after a tick.
    pub fn check_nothing_is_overdue(&self) {
        let offered = self.lobby.people.values().filter_map(|person| match &person.state {
            PlayerState::OfferingLink(link) => Some(link),
            _ => None,
        });
        let accepted = self.lobby.games.values().filter_map(|game| Some(game.unused_link()?.1));
        assert!(
            offered.chain(accepted).all(|link| self.now < link.until),
            "nobody waits on an old link"
        );

        for (&who, &since) in &self.gone_since {
            let is_overdue = self.lobby.view(who).is_away() && since + RELOAD_WAIT <= self.now;
            assert!(!is_overdue, "nobody waits on {who:?}, who has gone");
        }
    }

    fn check_is_in_one_state(&self, who: Who) {
        let games = self.lobby.games.iter();
        let seats = games.flat_map(|(&key, game)| {
            game.setup.people().filter(move |&seated| seated == who).map(move |_| key)
        });
        let own = match self.lobby.state(who) {
            Some(PlayerState::Seated(key)) => Some(*key),
            _ => None,
        };
        assert_eq!(
            Vec::from_iter(seats),
            Vec::from_iter(own),
            "{who:?} has the seat of their state, and no other"
        );
    }

    fn check_has_a_wish(&self, who: Who) {
        let wish = self.wishes.get(&who);
        let is_wished = match self.lobby.state(who) {
            Some(PlayerState::Queued(_)) => wish == Some(&Wish::Queue),
            Some(PlayerState::OfferingLink(link)) => wish == Some(&Wish::Link(link.id.clone())),
            Some(PlayerState::AtResult(result)) if result.rematch == RematchState::Offering => {
                wish == Some(&Wish::Rematch(result.game))
            }
            Some(PlayerState::Seated(key)) => {
                let game = &self.lobby.games[key];
                let has_started = game.id().is_some_and(|id| self.started.contains(&id));
                has_started
                    || match (&game.origin, wish) {
                        (Origin::Queue(_), Some(Wish::Queue)) => true,
                        (Origin::AgainstBot, Some(Wish::PlayBot)) => true,
                        (Origin::Link { link, .. }, Some(Wish::Link(id))) => link.id == *id,
                        (Origin::Rematch, Some(Wish::Rematch(_))) => {
                            game.setup.people().all(|other| self.wishes.get(&other) == wish)
                        }
                        _ => false,
                    }
            }
            Some(PlayerState::AtResult(_)) | None => true,
        };
        assert!(is_wished, "{who:?} wishes {wish:?}, and is in {:?}", self.lobby.view(who));
    }

    fn check_rematch(&self, who: Who) {
        let Some(result) = self.lobby.last_result(who) else { return };
        let matching = match result.rematch {
            RematchState::Closed => return,
            RematchState::Open => RematchState::Open,
            RematchState::Offering => RematchState::Offered,
            RematchState::Offered => RematchState::Offering,
        };
        assert!(
            self.lobby.recent_games.contains_key(&result.game),
            "an open rematch can be played"
        );
        if let Some(opponent) = result.opponent {
            let theirs =
                self.lobby.last_result(opponent).map(|theirs| (theirs.game, theirs.rematch));
            assert_eq!(
                theirs,
                Some((result.game, matching)),
                "{who:?} waits on no offer that is gone"
            );
        }
    }
}
