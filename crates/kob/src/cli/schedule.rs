//! The flags that `kob serve` and `kob matchmaker` share.

use std::num::NonZeroU16;

use anyhow::ensure;
use kob_rules::Budget;
use kob_server::competition::scheduler::SchedulerSettings;

#[derive(clap::Args)]
pub struct ScheduleFlags {
    /// Operations that a bot may use in a turn. It can be raised, but not lowered
    #[arg(long, env = "KOB_BUDGET", value_name = "OPS", default_value_t)]
    budget: Budget,
    /// How many ladder or tournament games one user may have running. The site runs up to twice as
    /// many [default: one for each core that runs bots]
    #[arg(long, env = "KOB_LADDER_GAMES", value_name = "N")]
    ladder_games: Option<NonZeroU16>,
}

impl ScheduleFlags {
    pub fn schedule(&self) -> anyhow::Result<SchedulerSettings> {
        let least = Budget::STANDARD;
        ensure!(self.budget >= least, "--budget cannot be below {least}, which bots rely on");
        Ok(SchedulerSettings {
            budget: self.budget,
            per_user: self.ladder_games.map(|n| n.get().into()),
        })
    }
}
