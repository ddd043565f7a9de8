//! Classes: a teacher's students, their accounts, their work and their marks.

mod assignments;
mod gradebook;
mod grid;
mod marks;
mod own_data;
mod people;
mod roster;
mod similarity;
mod submissions;
mod table;
mod work;
mod workbook;

use std::sync::Arc;

use kob_protocol::{
    CLASS_NAME_LENGTH, Class, ClassId, ClassRanking, ClassRole, ErrorCode, Tournament, User,
};
use kob_rules::Budget;
use kob_store::{Store, StoredClass};
use tokio::sync::Semaphore;

pub use self::{
    assignments::{AssignmentForm, HiddenBot},
    work::CommentForm,
};
pub(crate) use self::{marks::student_mark, own_data::add_to_export};

use crate::{
    access::{Actor, policy},
    accounts::Passwords,
    bots::Bots,
    common::{ServerResult, checked_name, internal, random_hex, require},
    live::Live,
};

pub struct Classes {
    store: Store,
    passwords: Passwords,
    live: Live,
    bots: Bots,
    budget: Budget,
    /// Reading a workbook, writing a gradebook and comparing submissions each take a core and some tens
    /// of megabytes at worst, so they take turns.
    heavy_work: Arc<Semaphore>,
}

impl Classes {
    pub(crate) fn new(
        store: Store,
        passwords: Passwords,
        live: Live,
        bots: Bots,
        budget: Budget,
    ) -> Self {
        Self { store, passwords, live, bots, budget, heavy_work: Arc::new(Semaphore::new(1)) }
    }

    pub async fn create(&self, actor: &Actor, name: &str) -> ServerResult<Class> {
        let teacher = policy::create_class(actor)?.id;
        let name = checked_name(name, CLASS_NAME_LENGTH, ErrorCode::ClassNameLength)?;
        let id = self.store.create_class(teacher, name, random_hex::<12>()?).await?;
        self.get(actor, id, None).await
    }

    /// Those that the actor is in or invited to and, for an admin, those that have lost their teacher.
    pub async fn list(&self, actor: &Actor) -> ServerResult<Vec<Class>> {
        let user = policy::fully_signed_in(actor)?;
        let mut classes = self.store.classes_of(user.id).await?;
        if user.admin {
            let others = self.store.classes_with_no_teacher(user.id).await?;
            classes.extend(others.into_iter().filter(|class| class.role.is_none()));
        }
        Ok(classes.into_iter().map(|class| as_seen_by(user, class)).collect())
    }

    pub async fn get(&self, actor: &Actor, id: ClassId, key: Option<&str>) -> ServerResult<Class> {
        let class = self.find(actor, id).await?;
        policy::approach_class(actor, &class, key)?;
        Ok(as_seen_by(policy::fully_signed_in(actor)?, class))
    }

    pub async fn rename(&self, actor: &Actor, id: ClassId, name: &str) -> ServerResult<Class> {
        policy::lead_class(actor, &self.changeable_by_staff(actor, id).await?)?;
        let name = checked_name(name, CLASS_NAME_LENGTH, ErrorCode::ClassNameLength)?;
        self.store.rename_class(id, name).await?;
        self.get(actor, id, None).await
    }

    /// The old link stops working.
    pub async fn renew_link(&self, actor: &Actor, id: ClassId) -> ServerResult<Class> {
        self.changeable_by_staff(actor, id).await?;
        self.store.set_join_key(id, random_hex::<12>()?).await?;
        self.get(actor, id, None).await
    }

    pub async fn ranking(&self, actor: &Actor, id: ClassId) -> ServerResult<ClassRanking> {
        let class = self.find(actor, id).await?;
        policy::attend_class(actor, &class)?;
        let mut ranking = self.store.class_ranking(id).await?;
        if policy::staff_class(actor, &class).is_err() {
            for row in ranking.bots.iter_mut().chain(&mut ranking.players) {
                row.real_name = None;
            }
        }
        Ok(ranking)
    }

    pub async fn tournaments(&self, actor: &Actor, id: ClassId) -> ServerResult<Vec<Tournament>> {
        policy::attend_class(actor, &self.find(actor, id).await?)?;
        let tournaments = self.store.tournaments_of_class(id).await?.into_iter();
        Ok(tournaments.map(|tournament| policy::listed_tournament(actor, tournament)).collect())
    }

    pub async fn set_archived(
        &self,
        actor: &Actor,
        id: ClassId,
        archived: bool,
    ) -> ServerResult<Class> {
        policy::lead_class(actor, &self.find(actor, id).await?)?;
        self.store.set_archived(id, archived).await?;
        self.get(actor, id, None).await
    }

    pub async fn delete(&self, actor: &Actor, id: ClassId) -> ServerResult<()> {
        let class = self.find(actor, id).await?;
        policy::lead_class(actor, &class)?;
        require(class.is_archived, ErrorCode::ClassNotArchived)?;
        let deleted = self.store.delete_class(id).await?;
        tracing::info!(
            class = id.0,
            by = actor.user_id().map(|user| user.0),
            accounts = deleted.len(),
            "deleted a class"
        );
        for user in deleted {
            self.live.disconnect(user).await;
        }
        Ok(())
    }

    async fn turn_at_heavy_work(&self) -> ServerResult<HeavyWork> {
        Ok(HeavyWork(self.heavy_work.clone().acquire_owned().await.map_err(internal)?))
    }

    async fn find(&self, actor: &Actor, id: ClassId) -> ServerResult<StoredClass> {
        let user = policy::fully_signed_in(actor)?.id;
        Ok(self.store.class(id, user).await?.ok_or(ErrorCode::NotFound)?)
    }

    async fn changeable_by_staff(&self, actor: &Actor, id: ClassId) -> ServerResult<StoredClass> {
        let class = self.find(actor, id).await?;
        policy::staff_class(actor, &class)?;
        require(!class.is_archived, ErrorCode::ClassArchived)?;
        Ok(class)
    }
}

struct HeavyWork(tokio::sync::OwnedSemaphorePermit);

impl HeavyWork {
    /// Off the async threads. The turn lasts until `work` ends, even if its caller hangs up.
    async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> ServerResult<T> + Send + 'static,
    ) -> ServerResult<T> {
        let task = tokio::task::spawn_blocking(move || {
            let _permit = self.0;
            work()
        });
        task.await.map_err(internal)?
    }
}

fn as_seen_by(user: &User, class: StoredClass) -> Class {
    let role = policy::role_in(user, &class);
    let key = role.is_some_and(ClassRole::is_staff).then_some(class.join_key);
    Class {
        id: class.id,
        name: class.name,
        archived: class.is_archived,
        role,
        key,
        made_my_account: class.made_their_account,
    }
}
