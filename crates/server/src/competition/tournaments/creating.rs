//! Checking an organiser's form, and making a tournament of it.

use kob_engine::house_code;
use kob_protocol::{ClassId, ErrorCode, Format, TOURNAMENT_NAME_LENGTH, Tournament};
use kob_store::NewTournament;

use super::Tournaments;
use crate::{
    access::{Actor, policy},
    common::{
        ServerResult, checked_name, random_hex, random_seed, read_deadline, read_house_bots,
        require,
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
            class: form.class,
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

/// The number is even, since each map is played from both seats.
fn check_games_per_pairing(games: i32, format: Format) -> ServerResult<()> {
    let is_in_range = (2..=format.most_games_per_pairing()).contains(&games);
    require(is_in_range && games % 2 == 0, ErrorCode::BadGamesPerPairing)
}
