//! What organisers and entrants can do. `scheduler` starts tournaments and plays their games.

mod estimates;
mod files;
mod scoresheets;
mod standings;
mod view;

use time::{Duration, OffsetDateTime, format_description::well_known::Rfc3339};

pub use self::{
    scoresheets::Scoresheets,
    standings::{Scoresheet, pairings},
};
use super::{
    Call, Reply,
    bots::may_play,
    random_bits, random_hex, require,
    store::{Entrant, NewTournament, PageNumber},
};
use crate::{
    bots::house_code,
    protocol::{
        ApiError, BotId, EntrantId, ErrorCode, Format, House, Listing, TOURNAMENT_NAME_LENGTH,
        Tournament, TournamentId, User,
    },
    rules::Seed,
};

const FURTHEST_DEADLINE: Duration = Duration::days(366);

impl Call {
    /// `house` is names with commas between them.
    pub async fn create_tournament(
        &self,
        name: &str,
        deadline: &str,
        games_per_pairing: i32,
        format: Format,
        house: &str,
        collects_code: bool,
    ) -> Reply<Tournament> {
        let (organiser, name) = (self.signed_in()?.id, name.trim().to_owned());
        require(
            TOURNAMENT_NAME_LENGTH.contains(&name.chars().count()),
            ErrorCode::TournamentNameLength,
        )?;
        require(!name.contains(char::is_control), ErrorCode::ControlCharacters)?;
        let deadline = OffsetDateTime::parse(deadline.trim(), &Rfc3339)
            .map_err(|cause| ApiError::from(ErrorCode::BadDeadline).because(cause))?;
        let ahead = deadline - OffsetDateTime::now_utc();
        require(ahead.is_positive() && ahead <= FURTHEST_DEADLINE, ErrorCode::BadDeadline)?;
        let fits = (2..=format.most_games_per_pairing()).contains(&games_per_pairing);
        require(fits && games_per_pairing % 2 == 0, ErrorCode::BadGamesPerPairing)?;
        let yardsticks = read_house_bots(house)?;
        require(format == Format::RoundRobin || !yardsticks.is_empty(), ErrorCode::NoYardstick)?;

        let mut house = Vec::new();
        for bot in yardsticks {
            house.push((bot, self.guess_game_seconds(house_code(bot)).await?));
        }
        let (key, seed) = (random_hex::<8>()?, Seed::from_bits(random_bits()?));
        let new = NewTournament {
            organiser,
            name,
            key,
            deadline,
            format,
            games_per_pairing,
            collects_code,
            seed,
            house,
        };
        let tournament = self.site.store.create_tournament(new).await?;
        self.site.schedule_changed.ring();
        Ok(tournament)
    }

    pub async fn tournaments(&self, page: Option<u64>) -> Reply<Listing<Tournament>> {
        let listing =
            self.site.store.tournaments_of(self.signed_in()?.id, PageNumber::new(page)?).await?;
        Ok(listing.map(|tournament| self.as_seen(tournament)))
    }

    pub async fn enter_tournament(
        &self,
        id: TournamentId,
        key: Option<&str>,
        bot: BotId,
    ) -> Reply<()> {
        let (bot, store) = (self.own_bot(bot).await?, &self.site.store);
        let tournament = store.tournament(id).await?.tournament;
        require(
            self.is_invited(&tournament, key, &store.entrants(id).await?),
            ErrorCode::NotInvited,
        )?;
        may_play(&bot)?;
        store.enter_tournament(id, &bot, self.guess_game_seconds(&bot.code).await?).await
    }

    pub async fn leave_tournament(&self, id: TournamentId) -> Reply<()> {
        self.site.store.leave_tournament(id, self.signed_in()?.id).await
    }

    pub async fn start_tournament(&self, id: TournamentId) -> Reply<()> {
        let format = self.own_tournament(id).await?.format;
        let field = self.site.store.entrants(id).await?;
        let has_games = !pairings(format, &field, Entrant::is_house).is_empty();
        require(has_games, ErrorCode::NobodyToPlay)?;
        self.site.store.start_tournament(id).await?;
        self.site.schedule_changed.ring();
        Ok(())
    }

    pub async fn remove_entrant(&self, id: TournamentId, entrant: EntrantId) -> Reply<()> {
        self.own_tournament(id).await?;
        self.site.store.remove_entrant(id, entrant).await
    }

    pub async fn delete_tournament(&self, id: TournamentId) -> Reply<()> {
        self.own_tournament(id).await?;
        self.site.store.delete_tournament(id).await
    }

    async fn own_tournament(&self, id: TournamentId) -> Reply<Tournament> {
        self.signed_in()?;
        let tournament = self.site.store.tournament(id).await?.tournament;
        require(self.organises(&tournament), ErrorCode::NotYourTournament)?;
        Ok(tournament)
    }

    fn organises(&self, tournament: &Tournament) -> bool {
        self.user.as_ref().is_some_and(|user| user.id == tournament.organiser)
    }

    /// Whoever has entered needs the link no more.
    fn is_invited(&self, tournament: &Tournament, key: Option<&str>, field: &[Entrant]) -> bool {
        let has_entered =
            |user: &User| field.iter().any(|entrant| entrant.player.user == Some(user.id));
        self.organises(tournament)
            || key == tournament.key.as_deref()
            || self.user.as_ref().is_some_and(has_entered)
    }

    fn as_seen(&self, tournament: Tournament) -> Tournament {
        let key = tournament.key.clone().filter(|_| self.organises(&tournament));
        Tournament { key, ..tournament }
    }
}

fn read_house_bots(names: &str) -> Reply<Vec<House>> {
    let names = names.split(',').map(str::trim).filter(|name| !name.is_empty());
    let named: Result<Vec<House>, _> =
        names.map(|name| name.trim_start_matches("house:").parse()).collect();
    let named = named
        .map_err(|cause| ApiError::from(ErrorCode::BadRequest).because(cause).in_field("house"))?;
    Ok(House::ALL.into_iter().filter(|house| named.contains(house)).collect())
}
