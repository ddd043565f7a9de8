//! Caps a bot's memory in the allocator. Rhai's size limits walk the data on every change, and
//! still miss what closures hold.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use crate::{meter::Alarm, spare_blocks, spare_blocks::SmallSize};

/// Past this, the bot is stopped when it next reads a variable.
pub const CAP: isize = 64 << 20;
/// One operation can ask for any amount. Past this, it is not given.
const HARD_CAP: isize = 96 << 20;

thread_local! {
    static HELD: Cell<isize> = const { Cell::new(0) };
    /// What the thread held when [`capped`] began, plus the cap.
    static MOST_HELD: Cell<isize> = const { Cell::new(isize::MAX) };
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
    capped_at(CAP, work)
}

pub fn capped_at<T>(bytes: isize, work: impl FnOnce() -> T) -> T {
    Alarm::clear();
    MOST_HELD.set(held().saturating_add(bytes));
    // SAFETY: spare blocks come from the system's allocator, with these layouts.
    let free = |block, layout| unsafe { System.dealloc(block, layout) };
    let result = spare_blocks::keeping(work, free);
    MOST_HELD.set(isize::MAX);
    result
}

impl CappedHeap {
    /// # Safety
    ///
    /// As for [`GlobalAlloc::alloc`].
    #[inline(never)]
    unsafe fn alloc_from_system(&self, layout: Layout) -> *mut u8 {
        self.count(footprint(layout.size()));
        // SAFETY: rounding makes a layout no smaller.
        unsafe { System.alloc(rounded(layout)) }
    }

    #[inline]
    fn count(&self, bytes: isize) {
        let held = HELD.get().saturating_add(bytes);
        HELD.set(held);
        if held > MOST_HELD.get() {
            self.went_over(held - MOST_HELD.get());
        }
    }

    #[cold]
    fn went_over(&self, excess: isize) {
        if excess > HARD_CAP - CAP {
            (self.overflow)();
        }
        Alarm::Memory.raise();
    }
}

/// What a block really takes. Without its header and padding, millions of tiny blocks would take
/// several times the cap.
#[inline]
fn footprint(size: usize) -> isize {
    (size as isize).saturating_add(16)
}

/// The layout with which the system's allocator knows a block.
#[inline]
fn rounded(layout: Layout) -> Layout {
    SmallSize::of(layout).map_or(layout, SmallSize::layout)
}

// SAFETY: every block comes from the system's allocator and goes back to it, with one layout that is
// at least as large and as aligned as the caller's.
unsafe impl GlobalAlloc for CappedHeap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // This much is short enough to be inlined, where the size is usually a constant.
        if let Some(size) = SmallSize::of(layout)
            && let held = HELD.get().wrapping_add(footprint(layout.size()))
            && held <= MOST_HELD.get()
            && let Some(spare) = size.take()
        {
            HELD.set(held);
            return spare;
        }
        // SAFETY: the caller's promises are passed on.
        unsafe { self.alloc_from_system(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.count(footprint(layout.size()));
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(rounded(layout)) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.set(HELD.get().wrapping_sub(footprint(layout.size())));
        // SAFETY: the caller is done with the block, which has the rounded layout.
        unsafe {
            if !SmallSize::of(layout).is_some_and(|size| size.keep(block)) {
                System.dealloc(block, rounded(layout));
            }
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that `size` makes a layout, and that `block` has the old one.
        unsafe {
            let wanted = Layout::from_size_align_unchecked(size, layout.align());
            if SmallSize::of(layout).is_none() && SmallSize::of(wanted).is_none() {
                self.count(size as isize - layout.size() as isize);
                return System.realloc(block, layout, size);
            }
            let moved = self.alloc(wanted);
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
