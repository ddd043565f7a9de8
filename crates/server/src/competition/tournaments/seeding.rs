//! Seeding a knockout or a Swiss.

use std::collections::HashSet;

use kob_protocol::{
    AssignmentId, EntrantId, ErrorCode, Phase, Placing, Player, SeedSource, Tournament,
    TournamentId,
};
use kob_ranking::tournament::standings;
use kob_store::{SeededCode, SeededEntry};

use super::Tournaments;
use crate::{
    access::{Actor, policy},
    classes,
    common::{ServerError, ServerResult, require},
};

pub struct Seeding {
    pub by: SeedSource,
    /// The id of the assignment or the tournament.
    pub source: Option<i64>,
    /// By hand: the ids of entrants, with commas between them.
    pub order: String,
    /// How many of the top seeds play.
    pub top: Option<i32>,
}

impl Tournaments {
    pub async fn seed(
        &self,
        actor: &Actor,
        id: TournamentId,
        seeding: Seeding,
    ) -> ServerResult<()> {
        let tournament = self.organised(actor, id).await?;
        require(tournament.format.has_rounds(), ErrorCode::NotSeeded)?;
        let most = tournament.format.most_entrants();
        require(seeding.top.is_none_or(|top| (2..=most as i32).contains(&top)), ErrorCode::BadTop)?;
        let source = || seeding.source.ok_or_else(|| bad_argument("source", "it is missing"));
        let mut ranking = match seeding.by {
            SeedSource::Hand => {
                let order = read_order(&seeding.order, 2 * most)?;
                return Ok(self.store.seed_by_hand(id, &order, seeding.top).await?);
            }
            SeedSource::Ladder => self.store.ladder_seeds(tournament.class).await?,
            SeedSource::Assignment => self.assignment_seeds(actor, AssignmentId(source()?)).await?,
            SeedSource::Tournament => self.tournament_seeds(actor, TournamentId(source()?)).await?,
        };
        self.quota.require_room(tournament.organiser).await?;
        self.keep_to_its_class(&tournament, &mut ranking).await?;
        Ok(self.store.seed_from_ranking(id, ranking, seeding.top).await?)
    }

    /// By mark, and then by who submitted first.
    async fn assignment_seeds(
        &self,
        actor: &Actor,
        id: AssignmentId,
    ) -> ServerResult<Vec<SeededEntry>> {
        let stored = self.store.assignment(id).await?;
        let class = self.store.class(stored.assignment.class, policy::signed_in(actor)?.id).await?;
        policy::staff_class(actor, &class.ok_or(ErrorCode::NotFound)?)?;
        let mut scored = Vec::new();
        for mark in self.store.marks_of_assignment(id).await? {
            let score = classes::student_mark(&stored, Some(&mark)).score;
            if let (Some(score), Some(user), Some(submission)) = (score, mark.user, mark.counted) {
                scored.push((score, user, submission));
            }
        }
        scored.sort_by(|one, other| other.0.total_cmp(&one.0).then(one.2.id.cmp(&other.2.id)));
        let seeds = scored.into_iter().map(|(_, user, submission)| SeededEntry {
            player: Player { user: Some(user), bot: Some(submission.bot), ..Player::default() },
            code: SeededCode::Submission(submission.id),
        });
        Ok(seeds.collect())
    }

    /// It must be the actor's own, since its entrants trusted their bots to its organisers.
    async fn tournament_seeds(
        &self,
        actor: &Actor,
        id: TournamentId,
    ) -> ServerResult<Vec<SeededEntry>> {
        let source = self.organised(actor, id).await?;
        require(
            source.phase == Phase::Finished && !source.holds_results,
            ErrorCode::SourceNotFinal,
        )?;
        let placings = standings(
            source.format,
            &self.store.entrants(id).await?,
            &self.store.matches(id).await?,
        );
        let unasked = self.store.entered_by_seeding(id).await?;
        let seed = |placing: Placing| {
            // Someone who never entered has trusted no later version to it.
            let code = if unasked.contains(&placing.id) {
                SeededCode::ThatVersion
            } else {
                SeededCode::Latest
            };
            SeededEntry { player: placing.player, code }
        };
        Ok(placings.into_iter().filter(|placing| !placing.is_removed).map(seed).collect())
    }

    async fn keep_to_its_class(
        &self,
        tournament: &Tournament,
        ranking: &mut Vec<SeededEntry>,
    ) -> ServerResult<()> {
        if let Some(class) = tournament.class {
            let members = self.store.members(class).await?.into_iter();
            let joined: HashSet<_> =
                members.filter(|member| member.role.has_joined()).map(|member| member.id).collect();
            ranking.retain(|seed| seed.player.user.is_none_or(|user| joined.contains(&user)));
        }
        Ok(())
    }
}

fn read_order(ids: &str, most: usize) -> ServerResult<Vec<EntrantId>> {
    let ids = ids.split(',').map(str::trim).filter(|id| !id.is_empty());
    let order: Vec<EntrantId> = ids
        .map(str::parse)
        .collect::<Result<_, _>>()
        .map_err(|cause| bad_argument("order", cause))?;
    if order.len() > most {
        return Err(bad_argument("order", "it has more ids than a tournament has entrants"));
    }
    Ok(order)
}

fn bad_argument(field: &str, cause: impl std::fmt::Display) -> ServerError {
    ServerError::from(ErrorCode::BadRequest).because(cause).in_field(field)
}
