//! Drives a few people through random actions, reloads, lost connections, clock steps, restarts and
//! takeovers, and checks the lobby after each command. The runs are seeded, and `PROPTEST_CASES` asks
//! for more of them.

mod actions;
mod invariants;
mod world;

use kob_store::test_database::TestDatabase;
use proptest::{
    collection::vec,
    strategy::{Strategy, ValueTree},
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
};

use self::{
    actions::{Action, PEOPLE},
    world::World,
};
use super::{Effect, Origin};
use crate::live::lobby_store::{LobbyStore, Selection};

fn runner() -> TestRunner {
    let config = Config { failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

fn long_run(runner: &mut TestRunner) -> World {
    World::after(&vec(Action::any(), 400).new_tree(runner).unwrap().current())
}

#[test]
fn the_lobby_stays_sound_whatever_people_and_servers_do() {
    let outcome = runner().run(&vec(Action::any(), 1..200), |actions| {
        World::after(&actions);
        Ok(())
    });
    outcome.unwrap();
}

/// Otherwise the test above could pass by never getting anywhere.
#[test]
fn the_runs_reach_every_kind_of_game() {
    let mut runner = runner();
    let steps: Vec<_> = (0..20).flat_map(|_| long_run(&mut runner).history).collect();
    let games = || steps.iter().flat_map(|step| step.lobby.games.values());
    let started = || games().filter(|game| game.id().is_some());
    assert!(started().any(|game| matches!(game.origin, Origin::Queue(_))));
    assert!(started().any(|game| matches!(game.origin, Origin::Link { .. })));
    assert!(started().any(|game| game.origin == Origin::AgainstBot));
    assert!(
        started().any(|game| game.origin == Origin::Rematch && game.setup.people().count() == 2)
    );
    assert!(started().any(|game| game.epoch > 1));
}

/// Two stores take turns, as the nodes of a cluster do, and each loads only a part of the lobby.
#[tokio::test]
async fn the_database_gives_the_same_lobby_as_memory() {
    let mut runner = runner();
    for _ in 0..runner.config().cases.div_ceil(100) {
        let database = TestDatabase::new().await;
        let nodes = [LobbyStore(database.open().await), LobbyStore(database.open().await)];
        let world = long_run(&mut runner);
        for (index, step) in world.history.iter().enumerate() {
            let (writer, reader) = (&nodes[index % 2], &nodes[1 - index % 2]);
            let outcome = writer.apply(step.command.clone(), step.now).await.unwrap();
            let effects = outcome.map(|(effects, _)| in_any_order(&effects));
            assert_eq!(
                effects,
                step.outcome.as_deref().map(in_any_order).map_err(|&code| code),
                "{:?}",
                step.command
            );

            let everyone = Selection::people(PEOPLE).and_all_games();
            let everything =
                world.started.iter().fold(everyone, |all, &game| all.and_recent_game(game));
            assert_eq!(reader.read(everything).await.unwrap(), step.lobby, "{:?}", step.command);
        }
    }
}

fn in_any_order(effects: &[Effect]) -> Vec<String> {
    let mut effects: Vec<_> = effects.iter().map(|effect| format!("{effect:?}")).collect();
    effects.sort();
    effects
}
