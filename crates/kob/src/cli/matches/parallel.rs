//! Playing several games of a series at once.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use anyhow::anyhow;

use super::game::{BotPair, FinishedGame};

/// Plays on `jobs` threads, but calls `on_game` in the order of the games' numbers, so that neither
/// the records nor an early stop depend on how many threads there are.
pub fn play_in_order(
    games: u64,
    jobs: usize,
    start_bots: impl Fn() -> anyhow::Result<BotPair>,
    mut on_game: impl FnMut(FinishedGame) -> anyhow::Result<ControlFlow<()>>,
) -> anyhow::Result<()> {
    let next_number = &AtomicU64::new(0);
    thread::scope(|threads| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..games.min(jobs as u64) {
            let mut bots = start_bots()?;
            let sender = sender.clone();
            threads.spawn(move || {
                loop {
                    let number = next_number.fetch_add(1, Relaxed);
                    if number >= games {
                        break;
                    }
                    // After an early stop or an error, nobody is receiving.
                    if sender.send((number, bots.play(number))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);

        let mut finished = BTreeMap::new();
        for number in 0..games {
            let played = loop {
                if let Some(played) = finished.remove(&number) {
                    break played;
                }
                let (its_number, played) = receiver.recv().map_err(|_| anyhow!("a job failed"))?;
                finished.insert(its_number, played);
            };
            if on_game(played?)?.is_break() {
                break;
            }
        }
        Ok(())
    })
}
