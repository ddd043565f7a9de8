//! What can be downloaded of a tournament.

use std::io::{Cursor, Write};

use kob_protocol::{Placing, TournamentId};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::Tournaments;
use crate::{
    access::{Actor, policy},
    common::{ServerResult, internal},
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
    pub async fn entrants_code(&self, actor: &Actor, id: TournamentId) -> ServerResult<Vec<u8>> {
        let tournament = self.find(actor, id).await?;
        policy::download_entrants_code(actor, &tournament)?;
        let codes = self.store.entrants_code(id).await?;
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for entrant in self.store.entrants(id).await? {
            let Some((code, username)) = codes.get(&entrant.id).zip(entrant.username) else {
                continue;
            };
            // A username holds no slash. The number keeps it from being `..`, or `CON` on Windows.
            let name = format!("{}-{username}.rhai", entrant.id);
            archive.start_file(name, SimpleFileOptions::default()).map_err(internal)?;
            archive.write_all(code.as_bytes()).map_err(internal)?;
        }
        Ok(archive.finish().map_err(internal)?.into_inner())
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
