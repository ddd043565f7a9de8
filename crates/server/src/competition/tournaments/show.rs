//! The show. A reply has nothing that the big screen has not reached, or is not just about to.

use std::collections::HashSet;

use kob_protocol::{
    Draw, EntrantId, Format, Placing, SHOW_REFRESH_MS, ShowMove, ShowStage, ShowState, ShownGame,
    ShownMatch, TournamentId,
};
use kob_ranking::tournament::{
    Match, Plan, as_known_before,
    show::{bracket_around, deciding_game, turn_times_ms},
    standings,
};
use kob_rules::{GameResult, PerSeat, seed_and_seat};
use kob_store::{StoreResult, StoredTournament, unix_ms};
use time::OffsetDateTime;

use super::Tournaments;
use crate::{
    access::{Actor, policy},
    common::ServerResult,
};

const LEADERS: usize = 16;
/// Turns are sent this far ahead, so that a screen still has some to play if a reply is slow.
const LOOK_AHEAD_MS: u32 = 2 * SHOW_REFRESH_MS;

impl Tournaments {
    pub async fn show(
        &self,
        actor: &Actor,
        id: TournamentId,
        key: Option<&str>,
    ) -> ServerResult<ShowState> {
        let (stored, ties) = self.readable(actor, id, key).await?;
        let mut show = ShowState::clone(&*self.shows.get(&stored, self.whole_show(&stored)).await?);
        let elapsed_ms = (unix_ms(OffsetDateTime::now_utc()) - stored.show_moved_at)
            .clamp(0, i32::MAX.into()) as u32;
        show.game = show.game.map(|game| game_so_far(game, elapsed_ms));
        show.tournament = policy::visible_tournament(actor, stored.tournament, &ties);
        Ok(show)
    }

    /// With all of the game, and the tournament's key.
    async fn whole_show(&self, stored: &StoredTournament) -> StoreResult<ShowState> {
        let tournament = &stored.tournament;
        let format = tournament.format;
        let entrants = self.store.entrants(tournament.id).await?;
        let matches = self.store.matches(tournament.id).await?;
        let position = stored.show;
        let known =
            as_known_before(position.first_unseen(), &matches, tournament.games_per_pairing);
        let current = position.current(&matches).filter(|_| position.stage != ShowStage::Podium);

        let mut draw = Plan::of(tournament).draw(&entrants, &known, None);
        if format == Format::Knockout {
            draw = bracket_around(draw, current);
        } else {
            draw.rounds.clear();
        }
        let (mut shown_match, mut game) = (None, None);
        if let Some(current) = current {
            let as_known = known.iter().find(|each| each.number == current.number);
            let summary = as_known.map(|each| each.summary(format)).unwrap_or_default();
            let results = match position.stage {
                ShowStage::Score => self.store.match_results(current).await?,
                _ => Vec::new(),
            };
            shown_match = Some(ShownMatch {
                round: current.round,
                is_for_third_place: draw
                    .third_place
                    .as_ref()
                    .is_some_and(|third| third.number == summary.number),
                is_played: current.is_over(),
                summary,
                results: results.into_iter().map(|(_, result)| result).collect(),
            });
            if position.stage == ShowStage::Game {
                game = self.deciding_game(stored, current).await?;
            }
        }

        let named = named_in(&draw, shown_match.as_ref());
        let all = standings(format, &entrants, &known);
        let entrants = all.iter().filter(|placing| placing.player.house.is_none()).count();
        let wanted = all
            .into_iter()
            .enumerate()
            .filter(|(index, placing)| *index < LEADERS || named.contains(&placing.id));
        let standings = wanted.map(|(_, placing)| Placing { username: None, ..placing }).collect();
        Ok(ShowState {
            step: stored.show_step,
            stage: position.stage,
            standings,
            entrants,
            draw,
            current: shown_match,
            game,
            tournament: tournament.clone(),
        })
    }

    /// A move that names an old `step` does nothing, so it is safe to send twice.
    pub async fn move_show(
        &self,
        actor: &Actor,
        id: TournamentId,
        step: i32,
        how: ShowMove,
    ) -> ServerResult<ShowState> {
        self.organised(actor, id).await?;
        self.store.move_show(id, step, how).await?;
        self.show(actor, id, None).await
    }

    /// `None` if the deciding game has no replay.
    async fn deciding_game(
        &self,
        stored: &StoredTournament,
        current: &Match,
    ) -> StoreResult<Option<ShownGame>> {
        let (numbers, results): (Vec<i32>, Vec<GameResult>) =
            self.store.match_results(current).await?.into_iter().unzip();
        let (Some(&number), Some(second)) = (numbers.get(deciding_game(&results)), current.second)
        else {
            return Ok(None);
        };
        let Some(game) =
            self.store.match_games(current).await?.into_iter().find(|game| game.number == number)
        else {
            return Ok(None);
        };

        let (_, seat_of_first) = seed_and_seat(stored.seed, number as u64);
        let seats = PerSeat::seen_from(seat_of_first, current.first, second);
        let times_ms = turn_times_ms(game.record.steps.len());
        Ok(Some(ShownGame { seats, record: game.record, times_ms, elapsed_ms: 0 }))
    }
}

fn game_so_far(mut game: ShownGame, elapsed_ms: u32) -> ShownGame {
    let turns_begun = game.times_ms.partition_point(|&begins| begins <= elapsed_ms + LOOK_AHEAD_MS);
    if turns_begun < game.record.steps.len().max(1) {
        game.record.steps.truncate(turns_begun);
        game.times_ms.truncate(turns_begun + 1);
        (game.record.loser, game.record.reason) = (None, None);
    }
    ShownGame { elapsed_ms, ..game }
}

fn named_in(draw: &Draw, current: Option<&ShownMatch>) -> HashSet<EntrantId> {
    let in_bracket = draw.rounds.iter().flat_map(|round| &round.matches).chain(&draw.third_place);
    in_bracket
        .chain(current.map(|current| &current.summary))
        .flat_map(|each| each.sides)
        .flatten()
        .collect()
}
