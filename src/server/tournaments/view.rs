//! A tournament as its page shows it.

use super::{Scoresheet, estimates::cpu_seconds_left, pairings};
use crate::{
    protocol::{Crosstable, Format, Phase, Placing, TournamentId, TournamentView},
    server::{
        Call, Reply,
        store::{Entrant, PageNumber},
    },
};

impl Call {
    pub async fn tournament(
        &self,
        id: TournamentId,
        key: Option<&str>,
        page: Option<u64>,
    ) -> Reply<TournamentView> {
        self.may_read()?;
        let store = &self.site.store;
        let stored = store.tournament(id).await?;
        let (field, sheet) =
            (store.entrants(id).await?, self.site.scoresheets.of(&stored, store).await?);
        let tournament = stored.tournament;
        let mut standings = sheet.standings(tournament.format, &field);
        if !self.organises(&tournament) {
            standings.iter_mut().for_each(|placing| placing.username = None);
        }
        let pairs = pairings(tournament.format, &field, Entrant::is_house);
        let organiser = store.account(tournament.organiser).await?;
        // More games at once than there are cores finish no sooner.
        let cores = *self.site.runner.cores.borrow();
        let cores = self.site.settings.ladder_games.map_or(cores, |games| games.min(cores));
        Ok(TournamentView {
            organiser_nickname: organiser.map(|account| account.user.nickname).unwrap_or_default(),
            house: field.iter().filter_map(|entrant| entrant.player.house).collect(),
            may_enter: tournament.phase == Phase::Open && self.is_invited(&tournament, key, &field),
            games_planned: pairs.len() as i32 * tournament.games_per_pairing,
            games_played: sheet.games(),
            seconds_left: (cpu_seconds_left(&tournament, &pairs, &sheet) / cores.max(1) as f64)
                .ceil() as u64,
            crosstable: crosstable(
                tournament.format,
                &field,
                &standings,
                &sheet,
                PageNumber::new(page)?,
            ),
            standings,
            tournament: self.as_seen(tournament),
        })
    }
}

fn crosstable(
    format: Format,
    field: &[Entrant],
    standings: &[Placing],
    sheet: &Scoresheet,
    page: PageNumber,
) -> Crosstable {
    let columns: Vec<_> = match format {
        Format::RoundRobin => standings
            .iter()
            .zip(1..)
            .map(|(placing, row): (_, u32)| (placing.id, row.to_string()))
            .collect(),
        Format::Gauntlet => field
            .iter()
            .filter_map(|entrant| Some((entrant.id, entrant.player.house?.name().to_owned())))
            .collect(),
    };
    let listed = page.cut_from(standings.iter().map(|placing| placing.id).collect());
    let row = |entrant| {
        let cells = columns.iter().map(|(opponent, _)| sheet.between(entrant, *opponent));
        (entrant, cells.map(|results| (results.points(), results.games())).collect())
    };
    Crosstable { page: listed.page, rows: listed.items.into_iter().map(row).collect(), columns }
}
