//! A tournament as its page shows it.

use kob_protocol::{
    Crosstable, EntrantId, Format, Phase, Placing, Tournament, TournamentId, TournamentView,
};
use kob_ranking::tournament::{Entrant, Scoresheet, pairings};
use kob_store::PageNumber;

use super::Tournaments;
use crate::{
    access::{Actor, policy},
    common::{ServerResult, page_number},
    competition::scheduler::GAME_OVERHEAD,
};

impl Tournaments {
    /// `key` is from the organiser's link, and `page` is the crosstable's.
    pub async fn view(
        &self,
        actor: &Actor,
        id: TournamentId,
        key: Option<&str>,
        page: Option<u64>,
    ) -> ServerResult<TournamentView> {
        policy::read_site(actor, self.visibility)?;
        let stored = self.store.tournament(id).await?;
        let entrants = self.store.entrants(id).await?;
        let sheet = self.scoresheets.get(&stored, &self.store).await?;
        let tournament = stored.tournament;
        let organiser = self.store.account(tournament.organiser).await?;

        let mut standings = sheet.standings(tournament.format, &entrants);
        if !policy::organises(actor, &tournament) {
            for placing in &mut standings {
                placing.username = None;
            }
        }
        let role = self.role_in_its_class(actor, &tournament).await?;
        let is_invited = policy::enter_tournament(actor, &tournament, key, &entrants, role).is_ok();
        let pairs = pairings(tournament.format, &entrants, Entrant::is_house);
        let cpu_seconds = cpu_seconds_left(&tournament, &pairs, &sheet);
        let columns = crosstable_columns(tournament.format, &entrants, &standings);

        Ok(TournamentView {
            organiser_nickname: organiser.map(|account| account.user.nickname).unwrap_or_default(),
            house: entrants.iter().filter_map(|entrant| entrant.player.house).collect(),
            may_enter: tournament.phase == Phase::Open && is_invited,
            games_planned: pairs.len() as i32 * tournament.games_per_pairing,
            games_played: sheet.games(),
            seconds_left: (cpu_seconds / self.cores_available() as f64).ceil() as u64,
            crosstable: crosstable(columns, &standings, &sheet, page_number(page)?),
            standings,
            tournament: policy::visible_tournament(actor, tournament),
        })
    }

    /// More games at once than there are cores would finish no sooner.
    fn cores_available(&self) -> usize {
        let cores = *self.runner_cores.borrow();
        self.games_per_user.unwrap_or(cores).min(cores).max(1)
    }
}

fn cpu_seconds_left(
    tournament: &Tournament,
    pairs: &[(&Entrant, &Entrant)],
    sheet: &Scoresheet,
) -> f64 {
    let left_of_a_pair = |(first, second): &(&Entrant, &Entrant)| {
        let games = tournament.games_per_pairing - sheet.between(first.id, second.id).games();
        f64::from(games) * (GAME_OVERHEAD.as_secs_f64() + first.game_seconds + second.game_seconds)
    };
    pairs.iter().map(left_of_a_pair).sum()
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
    let rows = listed.items.into_iter().map(row).collect();
    Crosstable { page: listed.page, rows, columns }
}
