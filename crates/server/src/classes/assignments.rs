//! Setting assignments, and reading them.

use kob_protocol::{
    ASSIGNMENT_GAMES, ASSIGNMENT_NAME_LENGTH, AllowedBots, Assignment, AssignmentId,
    AssignmentView, BRIEF_LENGTH, BotId, ClassId, ErrorCode, ListedAssignment,
};
use kob_store::{AssignmentTerms, AssignmentTexts, NewAssignment, StoredAssignment, StoredClass};
use time::OffsetDateTime;

use super::{Classes, as_seen_by, marks};
use crate::{
    access::{Actor, policy},
    bots::require_rhai,
    common::{
        ServerError, ServerResult, checked_name, checked_text, random_seed, read_deadline,
        read_house_bots, read_time, require,
    },
};

/// An assignment as staff sent it.
pub struct AssignmentForm {
    pub name: String,
    pub brief: String,
    pub starter: String,
    /// House bots' names, with commas between them.
    pub house: String,
    pub hidden_bot: HiddenBot,
    pub games: i32,
    pub pass_mark: i32,
    /// `None` for the default or, in a change, for what it was.
    pub allows: Option<AllowedBots>,
}

#[derive(Clone, Copy)]
pub enum HiddenBot {
    None,
    /// The copy that the assignment has.
    Keep,
    /// One of the sender's, as it is now.
    Copy(BotId),
}

impl Classes {
    pub async fn create_assignment(
        &self,
        actor: &Actor,
        class: ClassId,
        form: AssignmentForm,
        deadline: &str,
        admits_late: bool,
    ) -> ServerResult<Assignment> {
        self.changeable_by_staff(actor, class).await?;
        let terms = self.check_terms(actor, form, None).await?;
        let new = self.with_new_maps(terms, read_deadline(deadline)?, admits_late)?;
        let id = self
            .store
            .create_assignments(class, vec![new])
            .await?
            .pop()
            .ok_or(ErrorCode::Internal)?;
        Ok(self.store.assignment(id).await?.assignment)
    }

    pub async fn update_assignment(
        &self,
        actor: &Actor,
        id: AssignmentId,
        form: AssignmentForm,
        base_revision: Option<i32>,
    ) -> ServerResult<Assignment> {
        let (stored, _) = self.assignment_to_change(actor, id).await?;
        let form =
            AssignmentForm { allows: form.allows.or(Some(stored.assignment.allows)), ..form };
        let old = self.store.assignment_texts(id).await?;
        let terms = self.check_terms(actor, form, old.hidden_code).await?;
        self.store.update_assignment(id, terms, base_revision).await?;
        Ok(self.store.assignment(id).await?.assignment)
    }

    /// It may move into the past, which closes the assignment.
    pub async fn move_deadline(
        &self,
        actor: &Actor,
        id: AssignmentId,
        deadline: Option<&str>,
        admits_late: Option<bool>,
    ) -> ServerResult<Assignment> {
        self.assignment_to_change(actor, id).await?;
        self.store.move_deadline(id, deadline.map(read_time).transpose()?, admits_late).await?;
        Ok(self.store.assignment(id).await?.assignment)
    }

    pub async fn delete_assignment(&self, actor: &Actor, id: AssignmentId) -> ServerResult<()> {
        let (_, class) = self.assignment_to_change(actor, id).await?;
        policy::lead_class(actor, &class)?;
        Ok(self.store.delete_assignment(id).await?)
    }

    /// The copies have new maps, and their deadlines keep their distances from the earliest. One whose
    /// name is in the class already is left out.
    pub async fn copy_assignments(
        &self,
        actor: &Actor,
        from: ClassId,
        to: ClassId,
        first_deadline: &str,
    ) -> ServerResult<Vec<AssignmentId>> {
        policy::staff_class(actor, &self.find(actor, from).await?)?;
        self.changeable_by_staff(actor, to).await?;
        let first_deadline = read_deadline(first_deadline)?;
        let present = self.store.assignments_of(to).await?;
        let mut originals = self.store.assignments_of(from).await?;
        originals.retain(|original| {
            present.iter().all(|other| other.assignment.name != original.assignment.name)
        });
        let Some(earliest) = originals.iter().map(|original| original.deadline).min() else {
            return Ok(Vec::new());
        };
        let mut copies = Vec::new();
        for StoredAssignment { assignment, deadline, .. } in originals {
            let Assignment { id, name, house, games, pass_mark, allows, admits_late, .. } =
                assignment;
            let terms = AssignmentTerms {
                name,
                house,
                games,
                pass_mark,
                allows,
                texts: self.store.assignment_texts(id).await?,
            };
            copies.push(self.with_new_maps(
                terms,
                first_deadline.saturating_add(deadline - earliest),
                admits_late,
            )?);
        }
        Ok(self.store.create_assignments(to, copies).await?)
    }

    pub async fn assignments(
        &self,
        actor: &Actor,
        id: ClassId,
    ) -> ServerResult<Vec<ListedAssignment>> {
        let class = self.find(actor, id).await?;
        policy::attend_class(actor, &class)?;
        let is_student = policy::submit_to_class(actor, &class).is_ok();
        let own_marks = self.store.marks_of_user(policy::signed_in(actor)?.id).await?;
        let listed = self.store.assignments_of(id).await?.into_iter().map(|stored| {
            let mark = own_marks.iter().find(|mark| mark.assignment == stored.assignment.id);
            ListedAssignment {
                own: is_student.then(|| marks::own_result(&stored, mark)),
                assignment: stored.assignment,
            }
        });
        Ok(listed.collect())
    }

    /// `brief_html` is the site's to fill in.
    pub async fn assignment(
        &self,
        actor: &Actor,
        id: AssignmentId,
    ) -> ServerResult<AssignmentView> {
        let user = policy::fully_signed_in(actor)?;
        let (stored, class) = self.find_assignment(actor, id).await?;
        policy::attend_class(actor, &class)?;
        let AssignmentTexts { brief, starter, .. } = self.store.assignment_texts(id).await?;
        let mark = self.store.mark(id, user.id).await?;
        let submissions = self.store.submissions(id, user.id).await?;
        let submissions = submissions
            .iter()
            .filter_map(|submission| Some(marks::submission(&stored, mark.as_ref()?, submission)));
        Ok(AssignmentView {
            submissions: submissions.collect(),
            own: policy::submit_to_class(actor, &class)
                .is_ok()
                .then(|| marks::own_result(&stored, mark.as_ref())),
            in_class: as_seen_by(user, class),
            assignment: stored.assignment,
            brief,
            brief_html: String::new(),
            starter,
        })
    }

    pub(super) async fn find_assignment(
        &self,
        actor: &Actor,
        id: AssignmentId,
    ) -> ServerResult<(StoredAssignment, StoredClass)> {
        policy::fully_signed_in(actor)?;
        let stored = self.store.assignment(id).await?;
        let class = self.find(actor, stored.assignment.class).await?;
        Ok((stored, class))
    }

    pub(super) async fn assignment_for_staff(
        &self,
        actor: &Actor,
        id: AssignmentId,
    ) -> ServerResult<(StoredAssignment, StoredClass)> {
        let (stored, class) = self.find_assignment(actor, id).await?;
        policy::staff_class(actor, &class)?;
        Ok((stored, class))
    }

    pub(super) async fn assignment_to_change(
        &self,
        actor: &Actor,
        id: AssignmentId,
    ) -> ServerResult<(StoredAssignment, StoredClass)> {
        let (stored, class) = self.assignment_for_staff(actor, id).await?;
        require(!class.is_archived, ErrorCode::ClassArchived)?;
        Ok((stored, class))
    }

    async fn check_terms(
        &self,
        actor: &Actor,
        form: AssignmentForm,
        kept_code: Option<String>,
    ) -> ServerResult<AssignmentTerms> {
        let name =
            checked_name(&form.name, ASSIGNMENT_NAME_LENGTH, ErrorCode::AssignmentNameLength)?
                .to_owned();
        let brief = checked_text(&form.brief, BRIEF_LENGTH, ErrorCode::BriefLength)?;
        require_rhai(&form.starter).map_err(|error| error.in_field("starter"))?;
        require(ASSIGNMENT_GAMES.contains(&form.games), ErrorCode::BadGames)?;
        if !(0..=100).contains(&form.pass_mark) {
            return Err(ServerError::from(ErrorCode::BadScore).in_field("pass_mark"));
        }
        let house = read_house_bots(&form.house)?;
        let hidden_code = match form.hidden_bot {
            HiddenBot::None => None,
            HiddenBot::Keep => kept_code,
            HiddenBot::Copy(id) => {
                let bot = self.bots.own(actor, id).await?;
                policy::use_kind(bot.kind, AllowedBots::Budgeted)?;
                policy::run_bot(&bot)?;
                Some(bot.code)
            }
        };
        require(!house.is_empty() || hidden_code.is_some(), ErrorCode::NoOpponent)?;
        let starter = if form.starter.trim().is_empty() {
            String::new()
        } else {
            form.starter.replace("\r\n", "\n")
        };
        Ok(AssignmentTerms {
            name,
            house,
            games: form.games,
            pass_mark: form.pass_mark,
            allows: form.allows.unwrap_or_default(),
            texts: AssignmentTexts { brief, starter, hidden_code },
        })
    }

    fn with_new_maps(
        &self,
        terms: AssignmentTerms,
        deadline: OffsetDateTime,
        admits_late: bool,
    ) -> ServerResult<NewAssignment> {
        Ok(NewAssignment {
            terms,
            deadline,
            admits_late,
            budget: self.budget,
            practice_seed: random_seed()?,
            marking_seed: random_seed()?,
        })
    }
}
