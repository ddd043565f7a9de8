//! What can be downloaded of a tournament.

use kob_protocol::{Format, Placing, TournamentId};

use super::{TournamentQuery, Tournaments};
use crate::{
    access::{Actor, policy},
    common::{Cell, Download, ServerResult, Sheet, SheetFormat},
};

const DELETED_USER: &str = "(deleted user)";
const NO_CODE: &str = "// There is no code for this entrant. Its user has deleted their account or been removed, or a\n// seeding entered it and its user did not agree to have it collected.\n";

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
        let view = self.view(actor, id, TournamentQuery::default()).await?;
        standings_sheet(view.tournament.format, view.standings).file(format)
    }

    /// A ZIP with a file for each entrant.
    pub async fn entrants_code(&self, actor: &Actor, id: TournamentId) -> ServerResult<Download> {
        let tournament = self.organised(actor, id).await?;
        policy::download_entrants_code(&tournament)?;
        let entrants = self.store.entrants(id).await?;
        let store = self.store.clone();
        let archive = self.archives.begin(tournament.organiser, entrants.len()).await?;
        Ok(archive.fill(|mut archive| async move {
            for entrant in entrants.into_iter().filter(|entrant| !entrant.is_house()) {
                let code =
                    store.collected_code(entrant.id).await?.unwrap_or_else(|| NO_CODE.to_owned());
                let username = entrant.username.unwrap_or_else(|| DELETED_USER.to_owned());
                // A username holds no slash. The number keeps it from being `..`, or `CON` on Windows.
                archive.add_program(&format!("{}-{username}", entrant.id), &code, &store).await?;
            }
            Ok(archive)
        }))
    }
}

fn standings_sheet(format: Format, standings: Vec<Placing>) -> Sheet {
    let has_buchholz = format == Format::Swiss;
    let has_real_names = standings.iter().any(|placing| placing.real_name.is_some());
    let row = |placing: Placing| {
        let Placing { player, results, .. } = placing;
        let house = player.house.map(|house| house.to_string());
        let name = player.nickname.or_else(|| house.is_none().then(|| DELETED_USER.to_owned()));
        let version = player.bot.as_ref().map(|bot| bot.version);
        let title = player.bot.map(|bot| bot.title).or(house);
        let mut cells = vec![
            Cell::from(placing.rank as i32),
            name.into(),
            placing.username.into(),
            title.into(),
            version.into(),
            placing.points.into(),
            placing.head_to_head.into(),
        ];
        cells
            .extend([results.games(), results.wins, results.draws, results.losses].map(Cell::from));
        cells.extend(has_buchholz.then(|| placing.buchholz.into()));
        cells.extend(has_real_names.then(|| placing.real_name.into()));
        cells
    };
    let headings = HEADINGS
        .into_iter()
        .chain(has_buchholz.then_some("buchholz"))
        .chain(has_real_names.then_some("real_name"));
    Sheet {
        headings: headings.map(str::to_owned).collect(),
        rows: standings.into_iter().map(row).collect(),
    }
}
