//! Counts what one thread allocates.
#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// What a piece of code asked of the heap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allocations {
    /// Allocations and frees.
    pub calls: usize,
    /// Bytes allocated, less bytes freed.
    pub held_bytes: isize,
}

thread_local! {
    static SO_FAR: Cell<Allocations> = const { Cell::new(Allocations { calls: 0, held_bytes: 0 }) };
}

impl Allocations {
    /// Runs `work`. It counts only in a program whose allocator is the [`CountingAllocator`].
    pub fn of<T>(work: impl FnOnce() -> T) -> (T, Self) {
        let (before, result) = (SO_FAR.get(), work());
        let after = SO_FAR.get();
        (
            result,
            Self {
                calls: after.calls - before.calls,
                held_bytes: after.held_bytes - before.held_bytes,
            },
        )
    }
}

/// The system's allocator, counted.
pub struct CountingAllocator;

fn count(bytes: isize) {
    let so_far = SO_FAR.get();
    SO_FAR.set(Allocations { calls: so_far.calls + 1, held_bytes: so_far.held_bytes + bytes });
}

// SAFETY: both calls pass straight to the system's allocator, and counting does not allocate.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}
