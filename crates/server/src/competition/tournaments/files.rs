//! What can be downloaded of a tournament.

use kob_protocol::{Placing, TournamentId};

use super::Tournaments;
use crate::{
    access::{Actor, policy},
    common::{Download, ServerResult, internal},
};

/// Without it, Excel reads a file in the computer's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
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
    pub async fn standings_csv(&self, actor: &Actor, id: TournamentId) -> ServerResult<Vec<u8>> {
        let view = self.view(actor, id, None, None).await?;
        csv(&view.standings).map_err(internal)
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

fn csv(standings: &[Placing]) -> anyhow::Result<Vec<u8>> {
    let mut file = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    file.write_record(HEADINGS)?;
    for Placing { rank, player, username, points, head_to_head, results, .. } in standings {
        let house = player.house.map(|house| house.to_string());
        let title = player.bot.as_ref().map(|bot| &bot.title).or(house.as_ref());
        let nickname = player.nickname.as_deref().map(escape_formula);
        let username = username.as_deref().map(escape_formula);
        let title = title.map(|title| escape_formula(title));
        let version = player.bot.as_ref().map(|bot| bot.version);
        let counts = (results.games(), results.wins, results.draws, results.losses);
        file.serialize((rank, nickname, username, title, version, points, head_to_head, counts))?;
    }
    Ok(file.into_inner()?)
}

/// A spreadsheet takes a cell that starts with one of these for a formula, even in quotes.
fn escape_formula(text: &str) -> String {
    let is_formula = text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}
