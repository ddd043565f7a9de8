//! Keeps the server's memory small after a rush.

/// Left to itself, glibc keeps freed blocks of up to 32 MiB for reuse, in up to eight pools for each
/// core. What one rush left in them would then add to the peak of the next.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn return_freed_memory() {
    /// glibc's own first value. Setting it stops glibc from raising it.
    const LARGE_BLOCK_BYTES: libc::c_int = 128 << 10;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    // SAFETY: no other thread has started. If a call fails, the setting stays as it was.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
        libc::mallopt(libc::M_ARENA_MAX, cores.try_into().unwrap_or(libc::c_int::MAX));
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn return_freed_memory() {}
