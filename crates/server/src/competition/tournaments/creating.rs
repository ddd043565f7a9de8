//! Checking an organiser's form, and making a tournament of it.

use kob_engine::house_code;
use kob_protocol::{
    AllowedBots, ClassId, ErrorCode, Format, SWISS_ROUNDS, TOURNAMENT_DESCRIPTION_LENGTH,
    TOURNAMENT_NAME_LENGTH, Tournament,
};
use kob_rules::WallCount;
use kob_store::NewTournament;

use super::Tournaments;
use crate::{
    access::{Actor, policy},
    common::{
        ServerResult, checked_name, checked_text, random_hex, random_seed, read_deadline,
        read_house_bots, require,
    },
};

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
    pub allows: AllowedBots,
    pub description: String,
    pub walls: WallCount,
    pub swiss_rounds: Option<i32>,
    pub is_private: bool,
    pub holds_results: bool,
    pub class: Option<ClassId>,
}

impl Tournaments {
    pub async fn create(&self, actor: &Actor, form: TournamentForm) -> ServerResult<Tournament> {
        let organiser = policy::fully_signed_in(actor)?.id;
        if let Some(class) = form.class {
            let class = self.store.class(class, organiser).await?.ok_or(ErrorCode::NotFound)?;
            policy::staff_class(actor, &class)?;
            require(!class.is_archived, ErrorCode::ClassArchived)?;
        }
        let name = checked_tournament_name(&form.name)?;
        let description = checked_description(&form.description)?;
        let swiss_rounds = form.swiss_rounds.filter(|_| form.format == Format::Swiss);
        require(
            swiss_rounds.is_none_or(|rounds| SWISS_ROUNDS.contains(&rounds)),
            ErrorCode::BadRounds,
        )?;
        let deadline = read_deadline(&form.deadline)?;
        check_games_per_pairing(form.games_per_pairing, form.format)?;
        let house_bots = read_house_bots(&form.house)?;
        let has_opponents = form.format != Format::Gauntlet || !house_bots.is_empty();
        require(has_opponents, ErrorCode::NoYardstick)?;
        self.quota.require_room(organiser).await?;

        let mut house = Vec::new();
        for bot in house_bots {
            let game_seconds = self.bots.estimate_game_seconds(organiser, house_code(bot)).await?;
            house.push((bot, game_seconds));
        }
        let tournament = NewTournament {
            organiser,
            class: form.class,
            name,
            description,
            walls: form.walls,
            swiss_rounds,
            is_private: form.is_private,
            holds_results: form.holds_results,
            key: random_hex::<8>()?,
            deadline,
            format: form.format,
            games_per_pairing: form.games_per_pairing,
            collects_code: form.collects_code,
            allows: form.allows,
            seed: random_seed()?,
            house,
        };
        Ok(self.store.create_tournament(tournament).await?)
    }
}

pub(super) fn checked_tournament_name(typed: &str) -> ServerResult<String> {
    Ok(checked_name(typed, TOURNAMENT_NAME_LENGTH, ErrorCode::TournamentNameLength)?.to_owned())
}

pub(super) fn checked_description(typed: &str) -> ServerResult<String> {
    checked_text(typed, TOURNAMENT_DESCRIPTION_LENGTH, ErrorCode::TournamentDescriptionLength)
}

/// The number is even, since each map is played from both seats.
fn check_games_per_pairing(games: i32, format: Format) -> ServerResult<()> {
    let is_in_range = (2..=format.most_games_per_pairing()).contains(&games);
    require(is_in_range && games % 2 == 0, ErrorCode::BadGamesPerPairing)
}
