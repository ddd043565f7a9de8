//! What can be downloaded of a tournament.

use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    protocol::{ErrorCode, Phase, Placing, TournamentId},
    server::{Call, Reply, internal, require},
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

impl Call {
    pub async fn standings_csv(&self, id: TournamentId) -> Reply<Vec<u8>> {
        csv(&self.tournament(id, None, None).await?.standings).map_err(internal)
    }

    /// A ZIP with a file for each entrant.
    pub async fn entrants_code(&self, id: TournamentId) -> Reply<Vec<u8>> {
        let tournament = self.own_tournament(id).await?;
        require(tournament.collects_code, ErrorCode::CodeNotCollected)?;
        require(tournament.phase != Phase::Open, ErrorCode::NotStarted)?;
        let codes = self.site.store.entrants_code(id).await?;
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for entrant in self.site.store.entrants(id).await? {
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
        let [nickname, username, title] = [player.nickname.as_ref(), username.as_ref(), title]
            .map(|text| text.map(|text| as_text(text)));
        let version = player.bot.as_ref().map(|bot| bot.version);
        let counts = (results.games(), results.wins, results.draws, results.losses);
        file.serialize((rank, nickname, username, title, version, points, head_to_head, counts))?;
    }
    Ok(file.into_inner()?)
}

/// A spreadsheet takes a cell that starts with one of these for a formula, even in quotes.
fn as_text(text: &str) -> String {
    let is_formula = text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}
