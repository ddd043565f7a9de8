//! What the scheduler can do next, and which of those things it does.

use kob_protocol::TournamentId;
use kob_store::{PlannedLadderGame, SeriesId, UnsettledBot};

use super::fair_share::{FairShare, Payer};

/// What the scheduler can do for a user whose turn it is.
pub enum Action {
    PlaySeriesGame(SeriesId),
    PlayLadderGame(PlannedLadderGame),
    PlanLadderGames(UnsettledBot),
    PlayTournamentGame(TournamentId),
}

impl Action {
    fn is_for_a_newcomer(&self) -> bool {
        matches!(self, Self::PlanLadderGames(bot) if bot.rating.awaits_a_first_rank())
    }

    fn refines_a_rating(&self) -> bool {
        matches!(self, Self::PlanLadderGames(_)) && !self.is_for_a_newcomer()
    }
}

/// The first action of the user whose turn it is. While a newcomer has no first rank, other ratings
/// are refined only on cores that would be idle.
pub fn choose_action(
    actions: Vec<(Payer, Action)>,
    fair_share: &FairShare,
    games_per_user: usize,
) -> Option<(Payer, Action)> {
    let has_a_newcomer = actions.iter().any(|(_, action)| action.is_for_a_newcomer());
    let (can_wait, urgent): (Vec<_>, Vec<_>) =
        actions.into_iter().partition(|(_, action)| has_a_newcomer && action.refines_a_rating());
    [urgent, can_wait].into_iter().find_map(|actions| {
        let user = fair_share.next_user(actions.iter().map(|&(payer, _)| payer), games_per_user)?;
        actions.into_iter().find(|&(payer, _)| payer == user)
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use kob_protocol::UserId;
    use kob_ranking::ladder::BotRating;
    use kob_store::LadderBotId;

    use super::*;

    const RANKED: Payer = Payer::User(UserId(1));
    const NEWCOMER: Payer = Payer::User(UserId(2));

    fn chosen(fair_share: &FairShare) -> Option<Payer> {
        let planning = |id, version_games| {
            let rating = BotRating { version_games, ..BotRating::NEWCOMER };
            let bot = UnsettledBot { id: LadderBotId(id), owner: UserId(id), rating };
            (Payer::User(bot.owner), Action::PlanLadderGames(bot))
        };
        choose_action(vec![planning(1, 20), planning(2, 0)], fair_share, 1).map(|(payer, _)| payer)
    }

    #[test]
    fn a_first_rank_comes_before_refining_another_but_leaves_no_core_idle() {
        let mut fair_share = FairShare::default();
        // By CPU time alone, the other user would now be next.
        fair_share.game_started(NEWCOMER);
        fair_share.game_ended(NEWCOMER, Duration::from_secs(60));
        assert!(chosen(&fair_share) == Some(NEWCOMER));

        fair_share.game_started(NEWCOMER);
        assert!(chosen(&fair_share) == Some(RANKED));
    }
}
