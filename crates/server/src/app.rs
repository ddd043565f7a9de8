//! Opens the database, and builds each service from what it needs.

use std::time::Duration;

use kob_protocol::{Activity, Backlog, Registration};
use kob_sandbox::Launcher;
use kob_store::{Claim, Database, NodeId, Store};

use crate::{
    access::{Authenticator, SessionTokens, Visibility},
    accounts::{Accounts, Admin, Avatars, Exports, Passwords, PersonalTokens, RegistrationRules},
    bots::Bots,
    cluster::{
        Nats,
        bus::{Bus, Subject},
    },
    common::{ServerResult, SiteSecret},
    competition::{
        Ladder, Rankings, Tournaments,
        scheduler::{self, Schedule},
    },
    games::Games,
    live::{Arena, Live},
    runner::{Lane, Runner},
};

pub struct Settings {
    pub database: Database,
    /// `None` for a server that does all the work itself.
    pub nats: Option<Nats>,
    pub visibility: Visibility,
    /// If it is set here, the admin page cannot change it.
    pub registration: Option<Registration>,
    pub schedule: Schedule,
    /// The most processes that run bots for live games. The default follows from the cores.
    pub workers: Option<usize>,
    /// The most live games with a bot at once. The default follows from the cores.
    pub bot_games: Option<usize>,
}

/// The whole running site. The HTTP layer finds the actor, and calls one of these services.
pub struct App {
    pub visibility: Visibility,
    pub authenticator: Authenticator,
    pub accounts: Accounts,
    pub admin: Admin,
    pub avatars: Avatars,
    pub exports: Exports,
    pub personal_tokens: PersonalTokens,
    pub registration: RegistrationRules,
    pub bots: Bots,
    pub games: Games,
    pub ladder: Ladder,
    pub rankings: Rankings,
    pub tournaments: Tournaments,
    pub live: Live,
    store: Store,
    runner: Runner,
    arena: Arena,
    bus: Option<Bus>,
    _claim: Claim,
}

/// What a host can watch, of this process alone.
pub struct Status {
    pub activity: Activity,
    pub runner_cores: usize,
    /// `None` while the database is down.
    pub backlog: Option<Backlog>,
}

impl App {
    pub async fn open(settings: Settings) -> anyhow::Result<Self> {
        let node = NodeId::random()?;
        let database = &settings.database;
        // First, or another server's live games would be taken for dead.
        let (claim, bus) = match &settings.nats {
            Some(nats) => (database.join(node).await?, Some(nats.connect("serve").await?)),
            None => (database.claim().await?, None),
        };
        let store = Store::open(database).await?;
        store.seat_house_bots().await?;
        let runner = match &bus {
            Some(bus) => {
                tokio::spawn(announce_schedule_changes(store.clone(), bus.clone()));
                Runner::in_a_cluster(bus).await?
            }
            None => run_bots_here(&settings, &store)?,
        };
        let arena =
            Arena::open(node, bus.clone(), store.clone(), runner.clone(), &settings).await?;

        let visibility = settings.visibility;
        let secret = SiteSecret::load(&store).await?;
        let sessions = SessionTokens::new(secret.as_bytes())?;
        let passwords = Passwords::default();
        let authenticator = Authenticator { store: store.clone(), sessions: sessions.clone() };
        let registration = RegistrationRules { store: store.clone(), fixed: settings.registration };
        let bots = Bots::new(store.clone(), runner.clone(), secret, settings.schedule.budget);

        Ok(Self {
            accounts: Accounts::new(
                store.clone(),
                passwords.clone(),
                sessions,
                registration.clone(),
                arena.clone(),
            ),
            admin: Admin {
                store: store.clone(),
                passwords,
                registration: registration.clone(),
                arena: arena.clone(),
                runner_cores: runner.cores.clone(),
            },
            avatars: Avatars { store: store.clone(), visibility },
            exports: Exports::new(store.clone()),
            personal_tokens: PersonalTokens { store: store.clone(), arena: arena.clone() },
            games: Games { store: store.clone(), visibility },
            ladder: Ladder { store: store.clone(), bots: bots.clone() },
            rankings: Rankings { store: store.clone(), visibility },
            tournaments: Tournaments::new(
                store.clone(),
                bots.clone(),
                visibility,
                runner.cores.clone(),
                settings.schedule.per_user,
            ),
            live: Live::new(arena.clone(), authenticator.clone(), bots.clone(), visibility),
            visibility,
            authenticator,
            registration,
            bots,
            store,
            runner,
            arena,
            bus,
            _claim: claim,
        })
    }

    /// An error if a load balancer should send people elsewhere.
    pub async fn check_health(&self) -> ServerResult<()> {
        self.arena.require_open()?;
        if let Some(bus) = &self.bus {
            bus.require_connected()?;
        }
        Ok(self.store.ping().await?)
    }

    pub async fn status(&self) -> Status {
        let runner_cores = *self.runner.cores.borrow();
        let activity = self.arena.activity();
        Status { activity, runner_cores, backlog: self.store.backlog().await.ok() }
    }

    /// Starts no more live games. Those that outlast `grace` are aborted.
    pub async fn wind_down(&self, grace: Duration) {
        self.arena.wind_down(grace).await;
    }

    /// The last step before the process ends. If it fails, that is logged and nothing is lost.
    pub async fn flush(&self) {
        _ = self.store.checkpoint().await;
        if let Some(bus) = &self.bus {
            bus.flush().await;
        }
    }
}

/// Starts the runner and the scheduler of a server on its own.
fn run_bots_here(settings: &Settings, store: &Store) -> anyhow::Result<Runner> {
    let cores = std::thread::available_parallelism()?.get();
    let games_per_user = settings.schedule.per_user.unwrap_or(cores);
    let runner = Runner::here(&Launcher::this_program()?, cores, |lane| match lane {
        Lane::Live => settings.workers.unwrap_or((2 * cores).max(4)),
        Lane::Sparring => games_per_user,
        Lane::Scheduled => scheduler::games_at_once(games_per_user),
    });
    tokio::spawn(scheduler::run(store.clone(), runner.clone(), settings.schedule));
    Ok(runner)
}

/// In a cluster the scheduler is in the matchmaker's process.
async fn announce_schedule_changes(store: Store, bus: Bus) {
    loop {
        store.schedule_changed().await;
        _ = bus.send(Subject::ScheduleChanged, &()).await;
    }
}
