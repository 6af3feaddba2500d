//! Eight 32-bit numbers at once: in one AVX2 register, or in portable code that the compiler vectorises as it can.

use std::{
    array::from_fn,
    ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub},
};

/// The numbers in a vector.
pub(crate) const LANES: usize = 8;

type Array = [u32; LANES];

/// For each byte, the places of its one bits.
static ONES: [Array; 256] = {
    let (mut table, mut byte) = ([[0; LANES]; 256], 0usize);
    while byte < 256 {
        let (mut rest, mut found) = (byte, 0);
        while rest != 0 {
            table[byte][found] = rest.trailing_zeros();
            (rest, found) = (rest & (rest - 1), found + 1);
        }
        byte += 1;
    }
    table
};

/// Declares each lane-wise operation once: what it does to one lane, and the AVX2 instruction that does it to eight.
macro_rules! lanewise {
    (portable) => { lanewise!(@list portable); };
    (avx2) => { lanewise!(@list avx2); };
    (@list $kind:ident) => {
        lanewise!(@$kind add, _mm256_add_epi32, u32::wrapping_add);
        lanewise!(@$kind sub, _mm256_sub_epi32, u32::wrapping_sub);
        lanewise!(@$kind mul, _mm256_mullo_epi32, u32::wrapping_mul);
        lanewise!(@$kind shl, _mm256_sllv_epi32, u32::unbounded_shl);
        lanewise!(@$kind shr, _mm256_srlv_epi32, u32::unbounded_shr);
        lanewise!(@$kind bitand, _mm256_and_si256, u32::bitand);
        lanewise!(@$kind bitor, _mm256_or_si256, u32::bitor);
        lanewise!(@$kind bitxor, _mm256_xor_si256, u32::bitxor);
        lanewise!(@$kind equal, _mm256_cmpeq_epi32, |a, b| if a == b { u32::MAX } else { 0 });
    };
    (@portable $name:ident, $instruction:ident, $lane:expr) => {
        #[inline(always)]
        fn $name(self, a: Array, b: Array) -> Array {
            from_fn(|lane| $lane(a[lane], b[lane]))
        }
    };
    (@avx2 $name:ident, $instruction:ident, $lane:expr) => {
        #[inline(always)]
        fn $name(self, a: Array, b: Array) -> Array {
            cast(self.avx2.$instruction(cast(a), cast(b)))
        }
    };
}

/// A set of instructions. A value of the type is the proof that the processor has them.
pub(crate) trait Instructions: Copy {
    lanewise!(portable);

    #[inline(always)]
    fn pick(self, from: Array, places: Array) -> Array {
        from_fn(|lane| from[places[lane] as usize % LANES])
    }

    #[inline(always)]
    fn signs(self, a: Array) -> u8 {
        (0..LANES).fold(0, |signs, lane| signs | ((a[lane] >> 31) as u8) << lane)
    }

    #[inline(always)]
    fn gather<T: Copy + Into<u32>>(self, items: &[T], places: Array) -> Array {
        from_fn(|lane| items[places[lane] as usize].into())
    }

    /// Runs `work` in a function of its own, compiled for these instructions.
    #[inline(always)]
    fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(self, number: u32) -> Vector<Self> {
        Vector([number; LANES], self)
    }

    /// The first eight of `numbers`.
    #[inline(always)]
    fn load(self, numbers: &[u32]) -> Vector<Self> {
        Vector(*numbers.first_chunk().expect("a whole vector"), self)
    }

    /// The places that make [`Vector::pick`] move the lanes named by the bits of `kept` to the front.
    #[inline(always)]
    fn packing(self, kept: u8) -> Vector<Self> {
        Vector(ONES[usize::from(kept)], self)
    }
}

/// The instructions that every processor has.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Instructions for Portable {}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::_mm256_i32gather_epi32;

    use pulp::{cast, x86::V3};

    use super::{Array, Instructions, LANES};

    impl Instructions for V3 {
        lanewise!(avx2);

        #[inline(always)]
        fn pick(self, from: Array, places: Array) -> Array {
            cast(self.avx2._mm256_permutevar8x32_epi32(cast(from), cast(places)))
        }

        #[inline(always)]
        fn signs(self, a: Array) -> u8 {
            self.avx._mm256_movemask_ps(cast(a)) as u8
        }

        #[inline(always)]
        #[allow(unsafe_code)]
        fn gather<T: Copy + Into<u32>>(self, items: &[T], places: Array) -> Array {
            const { assert!(matches!(size_of::<T>(), 2 | 4)) };
            let last = items.len().checked_sub(4 / size_of::<T>()).expect("four bytes") as u32 & i32::MAX as u32;
            let (first, places) =
                (items.as_ptr().cast(), self.avx2._mm256_min_epu32(cast(places), cast([last; LANES])));
            // SAFETY: `self` proves AVX2, and the four bytes at each clamped place lie inside `items`.
            let words = unsafe {
                match size_of::<T>() {
                    2 => _mm256_i32gather_epi32::<2>(first, places),
                    _ => _mm256_i32gather_epi32::<4>(first, places),
                }
            };
            self.bitand(cast(words), [u32::MAX >> (32 - 8 * size_of::<T>()); LANES])
        }

        #[inline(always)]
        fn enable<T>(self, work: impl FnOnce() -> T) -> T {
            self.vectorize(work)
        }
    }
}

/// Eight numbers. Arithmetic wraps, and a plain number as the right operand stands for eight of itself.
#[derive(Clone, Copy)]
pub(crate) struct Vector<I>(Array, I);

impl<I: Instructions> Vector<I> {
    /// Writes the first eight of `numbers`.
    #[inline(always)]
    pub fn store(self, numbers: &mut [u32]) {
        *numbers.first_chunk_mut().expect("a whole vector") = self.0;
    }

    /// All ones in the lanes that hold `number`, and zero in the others.
    #[inline(always)]
    pub fn is(self, number: u32) -> Self {
        Self(self.1.equal(self.0, [number; LANES]), self.1)
    }

    /// The lanes of `self` that `places` name.
    #[inline(always)]
    pub fn pick(self, places: Self) -> Self {
        Self(self.1.pick(self.0, places.0), self.1)
    }

    #[inline(always)]
    pub fn sum(self) -> u32 {
        self.0.iter().fold(0, |sum, &lane| sum.wrapping_add(lane))
    }

    /// The top bit of each lane.
    #[inline(always)]
    pub fn signs(self) -> u8 {
        self.1.signs(self.0)
    }

    /// The items at the places that `self` names. A list of 16-bit items needs a spare one at its end.
    #[inline(always)]
    pub fn look_up<T: Copy + Into<u32>>(self, items: &[T]) -> Self {
        Self(self.1.gather(items, self.0), self.1)
    }
}

macro_rules! operators {
    ($($operator:ident $name:ident),*) => {$(
        impl<I: Instructions> $operator for Vector<I> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                Self(self.1.$name(self.0, other.0), self.1)
            }
        }

        impl<I: Instructions> $operator<u32> for Vector<I> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, number: u32) -> Self {
                Self(self.1.$name(self.0, [number; LANES]), self.1)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Shl shl, Shr shr, BitAnd bitand, BitOr bitor, BitXor bitxor);
