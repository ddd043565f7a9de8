//! A tournament as its pages show it. Results that are held back are hidden from its organisers too,
//! who can then put any page on a screen.

use std::collections::HashMap;

use kob_protocol::{
    ClassRole, Crosstable, EntrantId, ErrorCode, Format, MatchGame, Phase, Placing, Tournament,
    TournamentId, TournamentView,
};
use kob_ranking::tournament::{
    Entrant, Match, Plan, Scoresheet, as_known_before, seconds_left, standings,
};
use kob_store::{PageNumber, StoredTournament};
use time::OffsetDateTime;

use super::Tournaments;
use crate::{
    access::{
        Actor,
        policy::{self, TournamentTies},
    },
    common::{ServerResult, page_number},
    competition::scheduler::GAME_OVERHEAD,
};

#[derive(Default)]
pub struct TournamentQuery {
    /// From the organiser's link.
    pub key: Option<String>,
    /// The crosstable's.
    pub page: Option<u64>,
    /// Of a Swiss.
    pub round: Option<i32>,
}

struct Progress {
    played: i32,
    planned: i32,
}

impl Tournaments {
    pub async fn view(
        &self,
        actor: &Actor,
        id: TournamentId,
        query: TournamentQuery,
    ) -> ServerResult<TournamentView> {
        let key = query.key.as_deref();
        let (stored, ties) = self.readable(actor, id, key).await?;
        let tournament = &stored.tournament;
        let plan = Plan::of(tournament);
        let entrants = self.store.entrants(id).await?;
        let matches = self.matches.get(&stored, self.store.matches(id)).await?;
        let known = revealed(&stored, &matches);

        let mut standings = standings(tournament.format, &entrants, &known);
        self.name_as_the_actor_may_see(actor, tournament, &ties, &mut standings).await?;
        let mut co_organisers = self.store.co_organisers(id).await?;
        if !policy::organises(actor, tournament, &ties) {
            co_organisers.iter_mut().for_each(|each| each.username = None);
        }
        let organiser = self.store.account(tournament.organiser).await?;
        let is_invited = policy::enter_tournament(actor, tournament, key, &ties).is_ok();
        let playing =
            &entrants[..entrants.len().min(tournament.top.map_or(usize::MAX, |top| top as usize))];
        let progress = progress(&stored, playing, &matches);
        let first_held = stored
            .held_from
            .and_then(|first| matches.iter().find(|each| each.number >= first && !each.is_bye()));
        let columns = crosstable_columns(tournament.format, &entrants, &standings);

        Ok(TournamentView {
            organiser_nickname: organiser.map(|account| account.user.nickname).unwrap_or_default(),
            house: entrants.iter().filter_map(|entrant| entrant.player.house).collect(),
            may_enter: tournament.phase == Phase::Open && is_invited,
            games_planned: progress.planned,
            games_played: progress.played,
            seconds_left: self.seconds_left(&stored, playing, &progress),
            crosstable: crosstable(
                columns,
                &standings,
                &Scoresheet::of(&known),
                page_number(query.page)?,
            ),
            standings,
            draw: plan.draw(playing, &known, query.round),
            next_to_reveal: first_held.filter(|each| each.is_over()).map(|each| each.number),
            co_organisers,
            may_delete: policy::owns_tournament(actor, tournament, &ties),
            tournament: policy::visible_tournament(actor, stored.tournament, &ties),
            own_entry: ties.entry,
        })
    }

    /// The games between two entrants. A match that is held back looks like one that never was.
    pub async fn games(
        &self,
        actor: &Actor,
        id: TournamentId,
        sides: [EntrantId; 2],
    ) -> ServerResult<Vec<MatchGame>> {
        let (stored, _) = self.readable(actor, id, None).await?;
        let known = revealed(&stored, &self.matches.get(&stored, self.store.matches(id)).await?);
        let [one, other] = sides;
        let is_theirs = |each: &&Match| {
            [(one, Some(other)), (other, Some(one))].contains(&(each.first, each.second))
        };
        let theirs = known.iter().find(is_theirs).filter(|each| each.results.games() > 0);
        let mut games = self.store.match_games(theirs.ok_or(ErrorCode::NotFound)?).await?;
        for game in &mut games {
            game.failures =
                policy::visible_failures(actor.user_id(), game.players.as_ref(), &game.failures);
        }
        Ok(games)
    }

    async fn name_as_the_actor_may_see(
        &self,
        actor: &Actor,
        tournament: &Tournament,
        ties: &TournamentTies,
        standings: &mut [Placing],
    ) -> ServerResult<()> {
        if !policy::organises(actor, tournament, ties) {
            standings.iter_mut().for_each(|placing| placing.username = None);
        } else if let Some(class) =
            tournament.class.filter(|_| ties.class_role.is_some_and(ClassRole::is_staff))
        {
            let members = self.store.members(class).await?.into_iter();
            let mut names: HashMap<_, _> =
                members.map(|member| (member.id, member.real_name)).collect();
            for placing in standings {
                placing.real_name = placing
                    .player
                    .user
                    .and_then(|user| names.remove(&user))
                    .filter(|name| !name.is_empty());
            }
        }
        Ok(())
    }

    fn seconds_left(
        &self,
        stored: &StoredTournament,
        entrants: &[Entrant],
        progress: &Progress,
    ) -> u64 {
        // More games at once than there are cores would finish no sooner.
        let cores = *self.runner_cores.borrow();
        let cores = self.games_per_user.unwrap_or(cores).min(cores).max(1);
        let left = progress.planned - progress.played;
        let game_seconds =
            GAME_OVERHEAD.as_secs_f64() + mean_game_seconds(stored.tournament.format, entrants);
        let guess = f64::from(left) * game_seconds / cores as f64;
        let so_far = (OffsetDateTime::now_utc() - stored.deadline).as_seconds_f64();
        seconds_left(guess, so_far, progress.played, left).ceil() as u64
    }
}

fn revealed(stored: &StoredTournament, matches: &[Match]) -> Vec<Match> {
    as_known_before(
        stored.held_from.unwrap_or(i32::MAX),
        matches,
        stored.tournament.games_per_pairing,
    )
}

/// While results are held every match counts as one of the usual length, or this would tell of ties and walkovers.
fn progress(stored: &StoredTournament, entrants: &[Entrant], matches: &[Match]) -> Progress {
    let tournament = &stored.tournament;
    let usual = tournament.games_per_pairing;
    let (mut played, mut planned) = (0, Plan::of(tournament).games(entrants));
    for each in matches.iter().filter(|each| !each.is_bye()) {
        let (its_played, its_planned) = match (tournament.holds_results, each.walkover) {
            (true, _) => {
                (if each.is_over() { usual } else { each.results.games().min(usual) }, usual)
            }
            (false, Some(_)) => (each.results.games(), each.results.games()),
            (false, None) => (each.results.games(), each.games),
        };
        played += its_played;
        planned += its_planned - usual;
    }
    if tournament.phase == Phase::Finished {
        planned = played;
    }
    Progress { played, planned: planned.max(played) }
}

/// The CPU time of both sides of a game.
fn mean_game_seconds(format: Format, entrants: &[Entrant]) -> f64 {
    let mean = |counts: fn(&&Entrant) -> bool| {
        let seconds: Vec<_> =
            entrants.iter().filter(counts).map(|entrant| entrant.game_seconds).collect();
        seconds.iter().sum::<f64>() / seconds.len().max(1) as f64
    };
    match format {
        Format::Gauntlet => {
            mean(|entrant| entrant.is_house()) + mean(|entrant| !entrant.is_house())
        }
        _ => 2.0 * mean(|_| true),
    }
}

/// Each opponent with its heading: its row in the standings or, in a gauntlet, a house bot's name.
fn crosstable_columns(
    format: Format,
    entrants: &[Entrant],
    standings: &[Placing],
) -> Vec<(EntrantId, String)> {
    match format {
        Format::RoundRobin => {
            let rows = standings.iter().enumerate();
            rows.map(|(index, placing)| (placing.id, (index + 1).to_string())).collect()
        }
        Format::Gauntlet => entrants
            .iter()
            .filter_map(|entrant| Some((entrant.id, entrant.player.house?.name().to_owned())))
            .collect(),
        Format::Knockout | Format::Swiss => Vec::new(),
    }
}

fn crosstable(
    columns: Vec<(EntrantId, String)>,
    standings: &[Placing],
    sheet: &Scoresheet,
    page: PageNumber,
) -> Crosstable {
    let listed = page.paginate(standings.iter().map(|placing| placing.id).collect());
    let row = |entrant| {
        let cells = columns.iter().map(|(opponent, _)| sheet.between(entrant, *opponent));
        (entrant, cells.map(|results| (results.points(), results.games())).collect())
    };
    let rows =
        if columns.is_empty() { Vec::new() } else { listed.items.into_iter().map(row).collect() };
    Crosstable { page: listed.page, rows, columns }
}
