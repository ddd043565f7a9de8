//! Checking an organiser's form, and making a tournament of it.

use kob_engine::house_code;
use kob_protocol::{ErrorCode, Format, House, TOURNAMENT_NAME_LENGTH, Tournament};
use kob_store::NewTournament;
use time::{Duration, OffsetDateTime, format_description::well_known::Rfc3339};

use super::Tournaments;
use crate::{
    access::{Actor, policy},
    common::{ServerError, ServerResult, checked_name, random_hex, random_seed, require},
};

const FURTHEST_DEADLINE: Duration = Duration::days(366);

/// A tournament as its organiser sent it.
pub struct TournamentForm {
    pub name: String,
    /// As RFC 3339 writes it.
    pub deadline: String,
    pub games_per_pairing: i32,
    pub format: Format,
    /// House bots' names, with commas between them.
    pub house: String,
    pub collects_code: bool,
}

impl Tournaments {
    pub async fn create(&self, actor: &Actor, form: TournamentForm) -> ServerResult<Tournament> {
        let organiser = policy::fully_signed_in(actor)?.id;
        let name =
            checked_name(&form.name, TOURNAMENT_NAME_LENGTH, ErrorCode::TournamentNameLength)?;
        let deadline = read_deadline(&form.deadline)?;
        check_games_per_pairing(form.games_per_pairing, form.format)?;
        let house_bots = read_house_bots(&form.house)?;
        let has_opponents = form.format == Format::RoundRobin || !house_bots.is_empty();
        require(has_opponents, ErrorCode::NoYardstick)?;
        self.quota.require_room(organiser).await?;

        let mut house = Vec::new();
        for bot in house_bots {
            let game_seconds = self.bots.estimate_game_seconds(organiser, house_code(bot)).await?;
            house.push((bot, game_seconds));
        }
        let tournament = NewTournament {
            organiser,
            name: name.to_owned(),
            key: random_hex::<8>()?,
            deadline,
            format: form.format,
            games_per_pairing: form.games_per_pairing,
            collects_code: form.collects_code,
            seed: random_seed()?,
            house,
        };
        Ok(self.store.create_tournament(tournament).await?)
    }
}

fn read_deadline(text: &str) -> ServerResult<OffsetDateTime> {
    let deadline = OffsetDateTime::parse(text.trim(), &Rfc3339)
        .map_err(|cause| ServerError::from(ErrorCode::BadDeadline).because(cause))?;
    let ahead = deadline - OffsetDateTime::now_utc();
    require(ahead.is_positive() && ahead <= FURTHEST_DEADLINE, ErrorCode::BadDeadline)?;
    Ok(deadline)
}

/// The number is even, since each map is played from both seats.
fn check_games_per_pairing(games: i32, format: Format) -> ServerResult<()> {
    let is_in_range = (2..=format.most_games_per_pairing()).contains(&games);
    require(is_in_range && games % 2 == 0, ErrorCode::BadGamesPerPairing)
}

/// Weakest first, and each once.
fn read_house_bots(names: &str) -> ServerResult<Vec<House>> {
    let names = names.split(',').map(str::trim).filter(|name| !name.is_empty());
    let named: Result<Vec<House>, _> =
        names.map(|name| name.trim_start_matches("house:").parse()).collect();
    let named = named.map_err(|cause| {
        ServerError::from(ErrorCode::BadRequest).because(cause).in_field("house")
    })?;
    Ok(House::ALL.into_iter().filter(|house| named.contains(house)).collect())
}
