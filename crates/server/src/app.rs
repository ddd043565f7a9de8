//! Opens the database, and builds each service from what it needs.

use std::{sync::Arc, time::Duration};

use kob_protocol::{Activity, Backlog, Registration};
use kob_sandbox::Launcher;
use kob_store::{BackupFolder, Database, DatabaseLock, NodeId, ProgressStore, Store};

use crate::{
    access::{Authenticator, SessionTokens, Visibility},
    accounts::{
        Accounts, Admin, Avatars, Passwords, PersonalTokens, RegistrationRules, Sessions, Storage,
    },
    bots::{Bots, delete_unused_modules_every},
    classes::Classes,
    cluster::{
        ClusterCoordinator, Nats, NatsSwitchboard, cluster_runner, publish_schedule_changes,
    },
    common::{Archives, Quota, ServerResult, SiteSecret, Timings},
    competition::{
        Ladder, Rankings, Tournaments,
        scheduler::{self, SchedulerSettings},
    },
    export::Exports,
    games::Games,
    hosting::{DailyBackups, WriteCheck},
    lessons::Lessons,
    live::{
        Live, LiveConfig,
        coordinator::{Coordinator, LocalCoordinator},
    },
    runner::{Lane, LocalPools, LocalSwitchboard, RemoteBots, Runner},
};

pub struct Settings {
    pub database: Database,
    /// `None` for a site that makes no backups by itself.
    pub backups: Option<BackupFolder>,
    /// `None` for a server that does all the work itself.
    pub nats: Option<Nats>,
    pub visibility: Visibility,
    /// If it is set here, the admin page cannot change it.
    pub registration: Option<Registration>,
    pub schedule: SchedulerSettings,
    /// The most processes that run bots for live games. The default follows from the cores.
    pub workers: Option<usize>,
    /// The most live games with a bot at once. By default, only their load limits them.
    pub bot_games: Option<usize>,
    /// The disk space that each user may take.
    pub quota_bytes: u64,
    pub timings: Arc<Timings>,
}

/// The whole running site. The HTTP layer finds the actor, and calls one of these services.
pub struct App {
    pub visibility: Visibility,
    /// A short name that tells this site from another on the same host.
    pub site_tag: String,
    pub authenticator: Authenticator,
    pub accounts: Accounts,
    pub admin: Admin,
    pub avatars: Avatars,
    pub exports: Exports,
    pub personal_tokens: PersonalTokens,
    pub registration: RegistrationRules,
    pub sessions: Sessions,
    pub storage: Storage,
    pub bots: Bots,
    pub lessons: Lessons,
    pub classes: Classes,
    pub games: Games,
    pub ladder: Ladder,
    pub rankings: Rankings,
    pub tournaments: Tournaments,
    pub live: Live,
    store: Store,
    runner: Runner,
    coordinator: Arc<dyn Coordinator>,
    write_check: WriteCheck,
    database_lock: DatabaseLock,
}

/// What a host can watch, of this process alone.
pub struct Status {
    pub activity: Activity,
    pub runner_cores: usize,
    /// `None` while the database is down.
    pub backlog: Option<Backlog>,
}

/// The parts that differ between a single server and a node of a cluster.
struct Deployment {
    database_lock: DatabaseLock,
    store: Store,
    runner: Runner,
    coordinator: Arc<dyn Coordinator>,
}

impl App {
    pub async fn open(settings: Settings) -> anyhow::Result<Self> {
        let node = NodeId::random()?;
        let Deployment { database_lock, store, runner, coordinator } = match &settings.nats {
            None => Deployment::single_server(&settings).await?,
            Some(nats) => Deployment::cluster_node(&settings, nats, node).await?,
        };

        let visibility = settings.visibility;
        let secret = SiteSecret::load(&store).await?;
        let sessions = SessionTokens::new(secret.as_bytes())?;
        let passwords = Passwords::default();
        let authenticator = Authenticator { store: store.clone(), sessions: sessions.clone() };
        let registration = RegistrationRules { store: store.clone(), fixed: settings.registration };
        let site_tag = secret.site_tag();
        let quota = Quota { store: store.clone(), bytes: settings.quota_bytes };
        let archives = Archives::new(settings.timings.body_wait);
        let bots = Bots::new(
            store.clone(),
            runner.clone(),
            secret,
            settings.schedule.budget,
            quota.clone(),
        );
        tokio::spawn(delete_unused_modules_every(settings.timings.module_tick, store.clone()));
        let live = Live::start(LiveConfig {
            node,
            coordinator: coordinator.clone(),
            store: store.clone(),
            progress: ProgressStore::open(&settings.database).await?.under(&database_lock),
            runner: runner.clone(),
            authenticator: authenticator.clone(),
            bots: bots.clone(),
            quota: quota.clone(),
            visibility,
            budget: settings.schedule.budget,
            max_bot_games: settings.bot_games,
            timings: settings.timings.clone(),
        })
        .await?;

        Ok(Self {
            accounts: Accounts::new(
                store.clone(),
                passwords.clone(),
                sessions,
                registration.clone(),
                live.clone(),
            ),
            classes: Classes::new(
                store.clone(),
                passwords.clone(),
                live.clone(),
                bots.clone(),
                settings.schedule.budget,
            ),
            admin: Admin {
                store: store.clone(),
                passwords,
                registration: registration.clone(),
                live: live.clone(),
                runner_cores: runner.cores.clone(),
                backups: DailyBackups::start(
                    settings.backups,
                    store.clone(),
                    settings.timings.backup_tick,
                ),
            },
            avatars: Avatars { store: store.clone(), visibility, quota: quota.clone() },
            exports: Exports::new(store.clone(), archives.clone()),
            sessions: Sessions { store: store.clone(), live: live.clone() },
            storage: Storage { store: store.clone(), quota: quota.bytes },
            personal_tokens: PersonalTokens { store: store.clone(), live: live.clone() },
            lessons: Lessons::start(
                store.clone(),
                bots.clone(),
                runner.clone(),
                settings.timings.lesson_tick,
            ),
            games: Games { store: store.clone(), visibility },
            ladder: Ladder { store: store.clone(), bots: bots.clone(), quota: quota.clone() },
            rankings: Rankings {
                store: store.clone(),
                visibility,
                runner_cores: runner.cores.clone(),
            },
            tournaments: Tournaments::new(
                store.clone(),
                bots.clone(),
                visibility,
                quota,
                archives,
                runner.cores.clone(),
                settings.schedule.per_user,
            ),
            live,
            visibility,
            site_tag,
            authenticator,
            registration,
            bots,
            write_check: WriteCheck::new(store.clone()),
            store,
            runner,
            coordinator,
            database_lock,
        })
    }

    /// An error if a load balancer should send people elsewhere.
    pub async fn check_health(&self) -> ServerResult<()> {
        self.live.require_not_stopping()?;
        self.coordinator.check_health()?;
        Ok(self.write_check.run().await?)
    }

    /// Finishes only if the server must stop, so that two do not run on one database.
    pub async fn displaced(&self) -> anyhow::Error {
        self.database_lock.taken_away().await
    }

    pub async fn status(&self) -> Status {
        let runner_cores = *self.runner.cores.borrow();
        let activity = self.live.activity();
        Status { activity, runner_cores, backlog: self.store.backlog().await.ok() }
    }

    /// Starts no more live games. Those that outlast `grace` are left to the next host.
    pub async fn wind_down(&self, grace: Duration) {
        self.live.wind_down(grace).await;
    }

    /// The last step before the process ends. If it fails, that is logged and nothing is lost.
    pub async fn flush(&self) {
        _ = self.store.checkpoint().await;
        self.coordinator.flush().await;
    }
}

impl Deployment {
    /// It runs bots, the matchmaker and the scheduler itself.
    async fn single_server(settings: &Settings) -> anyhow::Result<Self> {
        // This comes first, or another server's live games would be taken for dead.
        let database_lock = settings.database.lock_exclusively().await?;
        if let Some(backups) = &settings.backups {
            backups.back_up_if_outdated().await?;
        }
        let store = open_store(&settings.database, &database_lock).await?;

        let cores = std::thread::available_parallelism()?.get();
        let games_per_user = settings.schedule.per_user.unwrap_or(cores);
        let workers = |lane| match lane {
            Lane::Live => settings.workers.unwrap_or((2 * cores).max(4)),
            Lane::Sparring => games_per_user,
            Lane::Scheduled => scheduler::games_at_once(games_per_user),
        };
        let pools = LocalPools::new(&Launcher::this_program()?, cores, store.clone(), workers);
        let remote =
            RemoteBots::new(LocalSwitchboard::default(), store.clone(), settings.timings.clone());
        let runner = Runner::new(pools, remote);
        let pause = settings.timings.scheduler_pause;
        tokio::spawn(scheduler::run(store.clone(), runner.clone(), settings.schedule, pause));
        Ok(Self {
            database_lock,
            store,
            runner,
            coordinator: Arc::new(LocalCoordinator::default()),
        })
    }

    /// It leaves bots to `kob runner`, and pairing and scheduling to `kob matchmaker`.
    async fn cluster_node(settings: &Settings, nats: &Nats, node: NodeId) -> anyhow::Result<Self> {
        let timings = &settings.timings;
        let database_lock = settings.database.lock_as_cluster_node(node).await?;
        let bus = nats.connect("serve", timings).await?;
        let store = open_store(&settings.database, &database_lock).await?;

        tokio::spawn(publish_schedule_changes(store.clone(), bus.clone()));
        let switchboard = NatsSwitchboard::for_web_node(bus.clone(), timings).await?;
        let runner = cluster_runner(&bus, &store, timings, switchboard).await?;
        let coordinator =
            Arc::new(ClusterCoordinator::new(node, bus, store.clone(), timings.clone()));
        Ok(Self { database_lock, store, runner, coordinator })
    }
}

async fn open_store(database: &Database, lock: &DatabaseLock) -> anyhow::Result<Store> {
    let store = Store::open(database, lock).await?;
    store.add_house_bots_to_ladder().await?;
    Ok(store)
}
