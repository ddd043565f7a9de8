//! A fair semaphore whose size can change, as runners join and leave.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{Semaphore, watch};

#[derive(Clone)]
pub struct Places(Arc<Shared>);

struct Shared {
    free: Semaphore,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    size: usize,
    /// Places that were in use when the size fell, and go when they are left.
    surplus: usize,
    asked_for: u64,
    taken: u64,
}

pub struct Place {
    places: Places,
    is_taken: bool,
}

impl Places {
    pub fn new(size: usize) -> Self {
        let counts = Mutex::new(Counts { size, ..Counts::default() });
        Self(Arc::new(Shared { free: Semaphore::new(size), counts }))
    }

    pub fn following(
        mut cores: watch::Receiver<usize>,
        size: impl Fn(usize) -> usize + Send + 'static,
    ) -> Self {
        let places = Self::new(size(*cores.borrow_and_update()));
        let follower = places.clone();
        tokio::spawn(async move {
            while cores.changed().await.is_ok() {
                follower.resize(size(*cores.borrow_and_update()));
            }
        });
        places
    }

    /// First come, first served.
    pub async fn take(&self) -> Place {
        self.counts().asked_for += 1;
        let mut place = Place { places: self.clone(), is_taken: false };
        // The semaphore is never closed.
        if let Ok(permit) = self.0.free.acquire().await {
            permit.forget();
            self.counts().taken += 1;
            place.is_taken = true;
        }
        place
    }

    /// How many places are taken, and how many are waited for.
    pub fn load(&self) -> (u64, u64) {
        let counts = self.counts();
        (counts.taken, counts.asked_for - counts.taken)
    }

    fn resize(&self, size: usize) {
        let mut counts = self.counts();
        let in_being = counts.size + counts.surplus;
        self.0.free.add_permits(size.saturating_sub(in_being));
        let too_many = in_being.saturating_sub(size);
        (counts.size, counts.surplus) = (size, too_many - self.0.free.forget_permits(too_many));
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = self.places.counts();
        counts.asked_for -= 1;
        if self.is_taken {
            counts.taken -= 1;
            match counts.surplus {
                0 => self.places.0.free.add_permits(1),
                _ => counts.surplus -= 1,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn places_in_use_go_when_they_are_left() {
        let places = Places::new(3);
        let take = || places.take().now_or_never();
        let (first, second) = (take().unwrap(), take().unwrap());
        places.resize(1);
        drop(first);
        assert!(take().is_none());
        assert_eq!(places.load(), (1, 0));
        drop(second);
        let only = take().unwrap();
        assert!(take().is_none());

        places.resize(0);
        places.resize(2);
        let another = take().unwrap();
        assert!(take().is_none());
        drop((only, another));
        assert_eq!([take(), take(), take()].iter().flatten().count(), 2);
    }
}
