//! Keeps small blocks of memory for reuse while a bot runs.
//!
//! Rhai puts every cell, set and game in two boxes, and most of them live for a few operations. Taking
//! a block from a list is several times quicker than asking the system's allocator.

use std::{alloc::Layout, cell::Cell, ptr};

/// Sizes are rounded up to a multiple of this.
const STEP: usize = 16;
/// Of every small block. The system's allocator gives this much anyway, and is slower if asked for more.
const ALIGNMENT: usize = 2 * size_of::<usize>();
/// Enough for a position, and for a node of a map.
const LARGEST: usize = 512;
/// For each size, so that a bot that frees a great deal does not keep it all.
const MOST_KEPT: usize = 64;

/// Each spare block begins with the address of the next.
struct List {
    first: Cell<*mut u8>,
    /// How many more it takes. Zero outside [`keeping`].
    room: Cell<usize>,
}

thread_local! {
    static LISTS: [List; LARGEST / STEP] = const {
        [const { List { first: Cell::new(ptr::null_mut()), room: Cell::new(0) } }; LARGEST / STEP]
    };
}

/// One of the sizes that are kept.
#[derive(Clone, Copy)]
pub struct SmallSize(usize);

impl SmallSize {
    #[inline]
    pub fn of(layout: Layout) -> Option<Self> {
        let index = layout.size().wrapping_sub(1) / STEP;
        (index < LARGEST / STEP && layout.align() <= ALIGNMENT).then_some(Self(index))
    }

    /// What every block of this size is allocated and freed with.
    #[inline]
    pub fn layout(self) -> Layout {
        // SAFETY: `ALIGNMENT` is a power of two, and the size is small.
        unsafe { Layout::from_size_align_unchecked((self.0 + 1) * STEP, ALIGNMENT) }
    }

    #[inline]
    pub fn take(self) -> Option<*mut u8> {
        LISTS.with(|lists| {
            let list = &lists[self.0];
            let block = Some(list.first.get()).filter(|block| !block.is_null())?;
            // SAFETY: `keep` wrote an address there, and nothing else has the block.
            list.first.set(unsafe { block.cast::<*mut u8>().read() });
            list.room.set(list.room.get() + 1);
            Some(block)
        })
    }

    /// False if there is no room for it.
    ///
    /// # Safety
    ///
    /// `block` must have [`Self::layout`], and must not be in use.
    #[inline]
    pub unsafe fn keep(self, block: *mut u8) -> bool {
        LISTS.with(|lists| {
            let list = &lists[self.0];
            let Some(room) = list.room.get().checked_sub(1) else { return false };
            list.room.set(room);
            // SAFETY: the block is large enough for an address, and aligned for one.
            unsafe { block.cast::<*mut u8>().write(list.first.replace(block)) };
            true
        })
    }
}

/// Runs `work`, and then hands what was kept to `free`, so that a thread can end without a leak.
pub fn keeping<T>(work: impl FnOnce() -> T, free: impl Fn(*mut u8, Layout)) -> T {
    let set_room = |room| LISTS.with(|lists| lists.iter().for_each(|list| list.room.set(room)));
    set_room(MOST_KEPT);
    let result = work();
    for size in (0..LARGEST / STEP).map(SmallSize) {
        while let Some(block) = size.take() {
            free(block, size.layout());
        }
    }
    set_room(0);
    result
}
