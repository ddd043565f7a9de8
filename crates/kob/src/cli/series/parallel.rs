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

/// Plays on `jobs` threads, but calls `on_game` in the order of the games' numbers, so that neither
/// the records nor an early stop depend on how many threads there are. `start_job` gives a thread its
/// own way to play a game by its number.
pub fn play_in_order<Played: Send, Job: FnMut(u64) -> anyhow::Result<Played> + Send>(
    games: u64,
    jobs: usize,
    start_job: impl Fn() -> anyhow::Result<Job>,
    mut on_game: impl FnMut(Played) -> anyhow::Result<ControlFlow<()>>,
) -> anyhow::Result<()> {
    let next_number = &AtomicU64::new(0);
    thread::scope(|threads| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..games.min(jobs as u64) {
            let mut play = start_job()?;
            let sender = sender.clone();
            threads.spawn(move || {
                loop {
                    let number = next_number.fetch_add(1, Relaxed);
                    if number >= games {
                        break;
                    }
                    // After an early stop or an error, nobody is receiving.
                    if sender.send((number, play(number))).is_err() {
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
