//! A search for the best values of the draft's constants. The browser's tab keeps it through a reload.

use std::hash::{DefaultHasher, Hash, Hasher};

use futures::TryStreamExt;
use kob_protocol::{BotId, ConstantSpan, ErrorCode, Failure, House, WorkerBot, with_constants};
use kob_rules::{
    GameResult, Seed,
    tuning::{TunedConstant, Tuning, TuningGame},
};
use serde::{Deserialize, Serialize};

use crate::{
    api::Reply,
    ui::{
        browser::{Task, random_bits},
        prelude::*,
        workshop::{
            debug::Debugger,
            opponent::LoadedBot,
            series::{MAX_WORKERS, SeriesGame, play_games},
            tools::Tool,
            write::{Browser, ThisBrowser},
        },
    },
};

#[derive(Clone, Copy)]
pub struct Tuner {
    pub(super) debugger: Debugger,
    pub(super) search: RwSignal<Option<Search>>,
    pub(super) is_running: RwSignal<bool>,
    pub(super) error: RwSignal<Option<ErrorCode>>,
    /// The first with which the draft forfeited.
    pub(super) failure: RwSignal<Option<Failure>>,
    /// A tuned constant that the code no longer has, so that its value could not be put in.
    pub(super) missing_constant: RwSignal<Option<String>>,
    task: Task,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Search {
    pub tuning: Tuning,
    pub opponent: Option<House>,
    /// The code itself is stored only as an encrypted draft.
    code_hash: u64,
}

fn hash_of(code: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    code.hash(&mut hasher);
    hasher.finish()
}

fn with_values(code: &str, spans: &[ConstantSpan], tuning: &Tuning, values: &[String]) -> String {
    let names = tuning.constants.iter().map(|constant| constant.name.as_str());
    with_constants(code, spans, names.zip(values.iter().map(String::as_str)))
}

impl Tuner {
    pub fn new(debugger: Debugger) -> Self {
        let search = RwSignal::new(None);
        let user = Viewer::get().id.get_untracked();
        let name = move |bot: Option<BotId>| format!("tuning/{user:?}/{bot:?}");
        Effect::new(move |last_bot: Option<Option<BotId>>| {
            let bot = debugger.document.id.get();
            match last_bot {
                _ if !debugger.tools.has(Tool::Analysis) => return bot,
                None => search.set(
                    ThisBrowser
                        .read_in_tab(&name(bot))
                        .and_then(|json| serde_json::from_str(&json).ok()),
                ),
                // A first save takes the search along, and leaves none for the next new bot.
                Some(last_bot) if last_bot != bot => ThisBrowser.write_in_tab(&name(last_bot), ""),
                Some(_) => {}
            }
            ThisBrowser.write_in_tab(
                &name(bot),
                &serde_json::to_string(&*search.read()).unwrap_or_default(),
            );
            bot
        });
        Self {
            debugger,
            search,
            is_running: RwSignal::new(false),
            error: RwSignal::new(None),
            failure: RwSignal::new(None),
            missing_constant: RwSignal::new(None),
            task: Task::new(),
        }
    }

    pub(super) fn start(
        self,
        constants: Vec<TunedConstant>,
        opponent: Option<House>,
        games: usize,
    ) {
        // A new seed each time, or a second search would be judged on maps that chose the first's values.
        let seed = Seed::from_bits(random_bits());
        let tuning = Tuning {
            constants,
            seed,
            games,
            has_opponent: opponent.is_some(),
            results: Vec::new(),
        };
        let code_hash = hash_of(&self.debugger.document.code.get_untracked());
        self.search.set(Some(Search { tuning, opponent, code_hash }));
        self.resume();
    }

    pub(super) fn is_of_the_draft(self) -> bool {
        let code_hash = hash_of(&self.debugger.document.code.get());
        self.search.read().as_ref().is_some_and(|search| search.code_hash == code_hash)
    }

    pub(super) fn resume(self) {
        self.error.set(None);
        self.is_running.set(true);
        self.task.start(async move {
            let result = self.play().await;
            self.error.set(result.err().map(|error| error.code));
            self.is_running.set(false);
        });
    }

    pub(super) fn stop(self) {
        self.task.stop();
        self.is_running.set(false);
    }

    pub(super) fn discard(self) {
        self.stop();
        self.search.set(None);
        self.error.set(None);
        self.failure.set(None);
        self.missing_constant.set(None);
    }

    /// It changes only those constants, so it suits code that has been edited since.
    pub(super) fn put_values_in_the_code(self) {
        let Some(Search { tuning, .. }) = self.search.get_untracked() else { return };
        let Debugger { document, workers, .. } = self.debugger;
        self.task.start(async move {
            loop {
                let code = document.code.get_untracked();
                match workers.constants(code.clone()).await {
                    Ok(_) if code != document.code.get_untracked() => continue,
                    Ok(spans) => {
                        let mut names = tuning.constants.iter().map(|constant| &constant.name);
                        let missing =
                            names.find(|name| spans.iter().all(|span| span.name != **name));
                        self.missing_constant.set(missing.cloned());
                        document.replace_code(&with_values(&code, &spans, &tuning, &tuning.best()));
                    }
                    Err(error) => self.error.set(Some(error.code)),
                }
                break;
            }
        });
    }

    async fn play(self) -> Reply<()> {
        let Some(mut search) = self.search.get_untracked() else { return Ok(()) };
        let Debugger { document, workers, budget, .. } = self.debugger;
        let code = document.code.get_untracked();
        if workers.check(code.clone()).await?.is_some() {
            self.search.set(None);
            return Err(ErrorCode::BotDoesNotCompile.into());
        }
        let spans = workers.constants(code.clone()).await?;
        let opponent = LoadedBot::InWorker(
            search.opponent.map_or(WorkerBot::Code(code.clone()), WorkerBot::House),
        );
        loop {
            let tuning = &search.tuning;
            let draft_with = |values: Vec<String>| {
                LoadedBot::InWorker(WorkerBot::Code(
                    with_values(&code, &spans, tuning, &values).into(),
                ))
            };
            let with_bots = |TuningGame { number, first, second }| {
                ([draft_with(first), second.map_or(opponent.clone(), draft_with)], number)
            };
            let step: Vec<_> = tuning.next_games().into_iter().map(with_bots).collect();
            if step.is_empty() {
                return Ok(());
            }
            let mut games = play_games(
                workers,
                step.into_iter(),
                tuning.seed,
                budget.get_untracked(),
                MAX_WORKERS,
            );
            while let Some(SeriesGame { game, seat, failure }) = games.try_next().await? {
                search.tuning.results.push(
                    game.record().loser.map_or(GameResult::Draw, |loser| loser.result_for(seat)),
                );
                if failure.is_some() && self.failure.read_untracked().is_none() {
                    self.failure.set(failure);
                }
            }
            self.search.set(Some(search.clone()));
        }
    }
}
