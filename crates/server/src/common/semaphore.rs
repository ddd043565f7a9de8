//! A fair semaphore whose size can change, as runners join and leave a cluster.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{Semaphore, watch};

/// Clones share their permits.
#[derive(Clone)]
pub struct ResizableSemaphore(Arc<Shared>);

struct Shared {
    free: Semaphore,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    size: usize,
    /// Permits that were in use when the size fell. They are removed as they are released.
    surplus: usize,
    load: Load,
}

/// How many callers hold a permit, and how many wait for one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Load {
    pub holding: u64,
    pub waiting: u64,
}

/// It is released when it is dropped.
pub struct Permit {
    semaphore: ResizableSemaphore,
    /// A permit exists from the start of the wait, so that a caller who gives up is counted out.
    is_granted: bool,
}

impl ResizableSemaphore {
    pub fn new(size: usize) -> Self {
        let counts = Mutex::new(Counts { size, ..Counts::default() });
        Self(Arc::new(Shared { free: Semaphore::new(size), counts }))
    }

    /// A semaphore that is resized to `size(cores)` whenever the number of cores changes.
    pub fn following(
        mut cores: watch::Receiver<usize>,
        size: impl Fn(usize) -> usize + Send + 'static,
    ) -> Self {
        let semaphore = Self::new(size(*cores.borrow_and_update()));
        let follower = semaphore.clone();
        tokio::spawn(async move {
            while cores.changed().await.is_ok() {
                follower.resize(size(*cores.borrow_and_update()));
            }
        });
        semaphore
    }

    /// First come, first served.
    pub async fn acquire(&self) -> Permit {
        self.counts().load.waiting += 1;
        let mut permit = Permit { semaphore: self.clone(), is_granted: false };
        // The semaphore is never closed.
        if let Ok(granted) = self.0.free.acquire().await {
            granted.forget();
            let mut counts = self.counts();
            counts.load.waiting -= 1;
            counts.load.holding += 1;
            permit.is_granted = true;
        }
        permit
    }

    pub fn load(&self) -> Load {
        self.counts().load
    }

    fn resize(&self, size: usize) {
        let mut counts = self.counts();
        let existing = counts.size + counts.surplus;
        self.0.free.add_permits(size.saturating_sub(existing));
        let too_many = existing.saturating_sub(size);
        let removed = self.0.free.forget_permits(too_many);
        counts.size = size;
        counts.surplus = too_many - removed;
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.semaphore.counts();
        if !self.is_granted {
            counts.load.waiting -= 1;
            return;
        }
        counts.load.holding -= 1;
        if counts.surplus > 0 {
            counts.surplus -= 1;
        } else {
            self.semaphore.0.free.add_permits(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn permits_in_use_are_removed_when_they_are_released() {
        let semaphore = ResizableSemaphore::new(3);
        let take = || semaphore.acquire().now_or_never();
        let (first, second) = (take().unwrap(), take().unwrap());
        semaphore.resize(1);
        drop(first);
        assert!(take().is_none());
        assert_eq!(semaphore.load(), Load { holding: 1, waiting: 0 });
        drop(second);
        let only = take().unwrap();
        assert!(take().is_none());

        semaphore.resize(0);
        semaphore.resize(2);
        let another = take().unwrap();
        assert!(take().is_none());
        drop((only, another));
        assert_eq!([take(), take(), take()].iter().flatten().count(), 2);
    }
}
