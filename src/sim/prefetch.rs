//! A crowd touches a big map at random places. Asking for them a few actors ahead hides the wait
//! for memory.

/// How many actors ahead to ask.
pub(crate) const LOOK_AHEAD: usize = 12;

/// A hint without any effect on results. `index` may lie outside the list.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn prefetch<T>(list: &[T], index: usize) {
    // SAFETY: a prefetch reads nothing and cannot fault, whatever the address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(list.as_ptr().wrapping_add(index).cast());
    }
}
