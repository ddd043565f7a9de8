//! Caps a bot's memory in the allocator. Rhai's size limits walk the data on every change, and
//! still miss what closures hold.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use crate::meter::Alarm;

/// Past this, the bot is stopped when it next reads a variable.
pub const CAP: isize = 64 << 20;
/// One operation can ask for any amount. Past this, it is not given.
const HARD_CAP: isize = 96 << 20;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    /// What the thread held when [`capped`] began. `None` outside it, where there is no cap.
    static HELD_BEFORE_CAP: Cell<Option<isize>> = const { Cell::new(None) };
}

/// The system's allocator, with a count of what each thread holds.
pub struct CappedHeap {
    /// Ends the process or the worker. It must not allocate.
    pub overflow: fn() -> !,
}

/// The bytes that this thread has allocated and not freed.
pub fn held() -> isize {
    HELD.get()
}

/// Runs `work` with [`CAP`] bytes on top of what the thread holds already.
pub fn capped<T>(work: impl FnOnce() -> T) -> T {
    Alarm::clear();
    HELD_BEFORE_CAP.set(Some(held()));
    let result = work();
    HELD_BEFORE_CAP.set(None);
    result
}

impl CappedHeap {
    #[inline]
    fn count(&self, bytes: isize) {
        let held = HELD.get().saturating_add(bytes);
        HELD.set(held);
        match HELD_BEFORE_CAP.get().map(|base| held.saturating_sub(base)) {
            Some(taken) if taken > HARD_CAP => (self.overflow)(),
            Some(taken) if taken > CAP => Alarm::Memory.raise(),
            _ => {}
        }
    }
}

/// What a block really takes. Without its header and padding, millions of tiny blocks would take
/// several times the cap.
#[inline]
fn footprint(size: usize) -> isize {
    (size as isize).saturating_add(16)
}

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for CappedHeap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.count(footprint(layout.size()));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.count(footprint(layout.size()));
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.set(HELD.get().saturating_sub(footprint(layout.size())));
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.count(size as isize - layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, size) }
    }
}
