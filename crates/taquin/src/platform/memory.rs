//! How much memory there is, and large arrays on huge pages.

use std::{
    ops::{Deref, DerefMut},
    sync::LazyLock,
};

use bytemuck::Pod;
use memmap2::MmapMut;

/// The bytes that this process may plan on: three quarters of what was free, in its container if it has one.
pub(crate) fn usable() -> u64 {
    const IF_UNKNOWN: u64 = 2 << 30;
    static USABLE: LazyLock<u64> = LazyLock::new(|| {
        let Ok(mut system) = sysinfo::System::new() else { return IF_UNKNOWN };
        system.refresh_memory();
        let in_container =
            system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
        match system.available_memory().min(in_container) {
            0 => IF_UNKNOWN,
            free => free / 4 * 3,
        }
    });
    *USABLE
}

/// The system has no more memory to give.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfMemory;

/// An array that starts as zeros. A large one asks for huge pages, which spare random reads most address translation.
pub(crate) enum Pages<T> {
    Small(Vec<T>),
    Large(MmapMut, usize),
}

impl<T: Pod> Pages<T> {
    pub fn zeroed(len: usize) -> Result<Self, OutOfMemory> {
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = len * size_of::<T>();
        if bytes <= HUGE_PAGE {
            return Ok(Self::Small(vec![T::zeroed(); len]));
        }
        let map = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE)).map_err(|_| OutOfMemory)?;
        // A whole number of huge pages is aligned to them. The last, which is partly unused, stays in small pages.
        #[cfg(target_os = "linux")]
        let _ = map.advise_range(memmap2::Advice::HugePage, 0, bytes - bytes % HUGE_PAGE);
        Ok(Self::Large(map, bytes))
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Small(items) => items,
            Self::Large(map, bytes) => bytemuck::cast_slice(&map[..*bytes]),
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Small(items) => items,
            Self::Large(map, bytes) => bytemuck::cast_slice_mut(&mut map[..*bytes]),
        }
    }
}
