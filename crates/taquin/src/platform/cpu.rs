//! Instructions that are chosen at run time, since `cargo install` compiles for the oldest processor of its kind.

use std::sync::LazyLock;

use pulp::Arch;

/// `TAQUIN_PORTABLE` forces the baseline instructions, so that they can be tested and timed on any machine.
pub(crate) static BEST: LazyLock<Arch> =
    LazyLock::new(|| if std::env::var_os("TAQUIN_PORTABLE").is_some() { Arch::Scalar } else { Arch::new() });

/// Runs `work` as compiled for the best instructions that this processor has: AVX2 and BMI2 on most x86-64.
/// Only inlined code gains, so `work` and its hot callees are `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    BEST.dispatch(work)
}

/// Starts to fetch `items[index]` into the cache. Any index is harmless.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(index).cast());
    }
}
