//! Boards as the searches store them: in one machine word where they fit.

use std::{hash::BuildHasher, marker::PhantomData, rc::Rc};

use crate::puzzle::{BLANK, PerCell, Tile};

pub(super) trait Packing {
    type State: Clone + Default + Eq;

    /// Whether a state is a plain number, with nothing on the heap.
    const IS_WORD: bool;

    fn pack(&self, tiles: &[Tile]) -> Self::State;
    fn with_tiles<T>(&self, state: &Self::State, read: impl FnOnce(&[Tile]) -> T) -> T;
    fn tile(&self, state: &Self::State, cell: usize) -> Tile;
    fn blank(&self, state: &Self::State) -> usize;
    /// The state after the tile on `from` slides into the blank on `to`.
    fn slide(&self, state: &Self::State, from: usize, to: usize) -> Self::State;
    fn hash(&self, state: &Self::State) -> u64;

    fn unpack(&self, state: &Self::State) -> PerCell {
        self.with_tiles(state, PerCell::from_slice)
    }
}

/// Four bits a cell in a `u64`, or five in a `u128`.
pub(super) struct Packed<W> {
    cells: usize,
    word: PhantomData<W>,
}

impl<W> Packed<W> {
    pub fn new(cells: usize) -> Self {
        Self { cells, word: PhantomData }
    }
}

/// A word with the alignment of a `u32`, so that a node needs no padding after it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C, packed(4))]
pub(super) struct Word<W: Copy>(pub W);

macro_rules! pack_into {
    ($word:ty, $bits:literal) => {
        impl Packing for Packed<$word> {
            type State = Word<$word>;

            const IS_WORD: bool = true;

            fn pack(&self, tiles: &[Tile]) -> Self::State {
                Word(tiles.iter().rfold(0, |word, &tile| word << $bits | <$word>::from(tile)))
            }

            #[inline(always)]
            fn with_tiles<T>(&self, state: &Self::State, read: impl FnOnce(&[Tile]) -> T) -> T {
                let tiles: [Tile; <$word>::BITS as usize / $bits] = std::array::from_fn(|cell| self.tile(state, cell));
                read(&tiles[..self.cells])
            }

            #[inline(always)]
            fn tile(&self, state: &Self::State, cell: usize) -> Tile {
                (state.0 >> ($bits * cell)) as Tile % (1 << $bits)
            }

            #[inline(always)]
            fn blank(&self, state: &Self::State) -> usize {
                // Taking one from every cell first borrows in the lowest cell that holds zero.
                const ONES: $word = (<$word>::MAX >> (<$word>::BITS % $bits)) / ((1 << $bits) - 1);
                (state.0.wrapping_sub(ONES) & !state.0 & ONES << ($bits - 1)).trailing_zeros() as usize / $bits
            }

            #[inline(always)]
            fn slide(&self, state: &Self::State, from: usize, to: usize) -> Self::State {
                let tile = <$word>::from(self.tile(state, from));
                Word(state.0 ^ tile << ($bits * from) ^ tile << ($bits * to))
            }

            #[inline(always)]
            fn hash(&self, state: &Self::State) -> u64 {
                let word = u128::from(state.0);
                let product = u128::from(word as u64 ^ 0x243f_6a88_85a3_08d3)
                    * u128::from((word >> 64) as u64 ^ 0x9e37_79b9_7f4a_7c15);
                (product >> 64) as u64 ^ product as u64
            }
        }
    };
}

pack_into!(u64, 4);
pack_into!(u128, 5);

/// A list of tiles, for boards of any size.
pub(super) struct Unpacked;

impl Packing for Unpacked {
    type State = Rc<[Tile]>;

    const IS_WORD: bool = false;

    fn pack(&self, tiles: &[Tile]) -> Self::State {
        tiles.into()
    }

    fn with_tiles<T>(&self, state: &Self::State, read: impl FnOnce(&[Tile]) -> T) -> T {
        read(state)
    }

    fn tile(&self, state: &Self::State, cell: usize) -> Tile {
        state[cell]
    }

    fn blank(&self, state: &Self::State) -> usize {
        state.iter().take_while(|&&tile| tile != BLANK).count()
    }

    fn slide(&self, state: &Self::State, from: usize, to: usize) -> Self::State {
        let mut tiles: Rc<[Tile]> = state[..].into();
        Rc::get_mut(&mut tiles).expect("it is new").swap(from, to);
        tiles
    }

    fn hash(&self, state: &Self::State) -> u64 {
        rustc_hash::FxBuildHasher.hash_one(state)
    }
}
