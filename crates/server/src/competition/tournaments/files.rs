//! What can be downloaded of a tournament.

use kob_protocol::{Placing, TournamentId};

use super::Tournaments;
use crate::{
    access::{Actor, policy},
    common::{Cell, Download, ServerResult, Sheet, SheetFormat},
};

const HEADINGS: [&str; 11] = [
    "rank",
    "player",
    "username",
    "bot",
    "version",
    "points",
    "head_to_head",
    "games",
    "wins",
    "draws",
    "losses",
];

impl Tournaments {
    pub async fn standings_file(
        &self,
        actor: &Actor,
        id: TournamentId,
        format: SheetFormat,
    ) -> ServerResult<Vec<u8>> {
        let view = self.view(actor, id, None, None).await?;
        standings_sheet(view.standings).file(format)
    }

    /// A ZIP with a file for each entrant.
    pub async fn entrants_code(&self, actor: &Actor, id: TournamentId) -> ServerResult<Download> {
        let tournament = self.find(actor, id).await?;
        policy::download_entrants_code(actor, &tournament)?;
        let entrants = self.store.entrants(id).await?;
        let store = self.store.clone();
        let archive = self.archives.begin(tournament.organiser, entrants.len()).await?;
        Ok(archive.fill(|mut archive| async move {
            for entrant in entrants {
                let code = store.code_of_entrant(entrant.id).await?;
                let Some((code, username)) = code.zip(entrant.username) else { continue };
                // A username holds no slash. The number keeps it from being `..`, or `CON` on Windows.
                archive.add(&format!("{}-{username}.rhai", entrant.id), code.as_bytes()).await?;
            }
            Ok(archive)
        }))
    }
}

fn standings_sheet(standings: Vec<Placing>) -> Sheet {
    let row = |Placing { rank, player, username, points, head_to_head, results, .. }| {
        let house = player.house.map(|house| house.to_string());
        let version = player.bot.as_ref().map(|bot| bot.version);
        let title = player.bot.map(|bot| bot.title).or(house);
        let mut cells = vec![
            Cell::from(rank as i32),
            player.nickname.into(),
            username.into(),
            title.into(),
            version.into(),
            points.into(),
            head_to_head.into(),
        ];
        cells
            .extend([results.games(), results.wins, results.draws, results.losses].map(Cell::from));
        cells
    };
    Sheet {
        headings: HEADINGS.map(str::to_owned).into(),
        rows: standings.into_iter().map(row).collect(),
    }
}
