//! Rearranges large sets of bits a word at a time.

use rayon::prelude::*;

use crate::platform::cpu;

/// How many sets a [`Shuffle`] takes at once: one in each lane of a vector.
pub(super) const SETS: usize = 4;

/// A permutation of a bit set, compiled so that bits that travel together move at once.
pub(super) struct Shuffle(Vec<Step>);

/// `target[to] |= source[from].rotate_left(turn) & mask`
#[derive(Clone, Copy)]
struct Step {
    mask: u64,
    from: u16,
    to: u16,
    turn: u32,
}

impl Shuffle {
    /// The shuffle that sends bit `n` to bit `permutation[n]`.
    pub fn new(permutation: &[u16]) -> Self {
        let mut steps: Vec<Step> = Vec::new();
        for (from, targets) in (0..).zip(permutation.chunks(64)) {
            let first = steps.len();
            for (bit, &target) in (0..).zip(targets) {
                let (to, turn, mask) = (target / 64, u32::from(target).wrapping_sub(bit) % 64, 1 << (target % 64));
                match steps[first..].iter_mut().rfind(|step| (step.to, step.turn) == (to, turn)) {
                    Some(step) => step.mask |= mask,
                    None => steps.push(Step { mask, from, to, turn }),
                }
            }
        }
        // Neighbours in the list should write different words, or each waits for the store before it.
        steps.sort_by_key(|step| (step.turn, step.from));
        Self(steps)
    }

    /// Shuffles each of `sets`, and returns the results word by word. `scratch` is twice as long as a set.
    #[inline(always)]
    pub fn apply<'a>(&self, sets: [&[u64]; SETS], scratch: &'a mut [[u64; SETS]]) -> &'a [[u64; SETS]] {
        let (source, target) = scratch.split_at_mut(sets[0].len());
        for (word, lanes) in source.iter_mut().enumerate() {
            *lanes = sets.map(|set| set[word]);
        }
        target.fill([0; SETS]);
        for &Step { mask, from, to, turn } in &self.0 {
            let (moved, lanes) = (source[usize::from(from)], &mut target[usize::from(to)]);
            *lanes = std::array::from_fn(|lane| lanes[lane] | moved[lane].rotate_left(turn) & mask);
        }
        target
    }
}

/// Turns a bit matrix whose rows have `source_words` into one whose rows, of `target_words`, are its columns.
pub(super) fn transpose(source: &[u64], source_words: usize, target: &mut [u64], target_words: usize) {
    /// The words of a source row that are read together: one cache line.
    const BAND: usize = 8;
    target.par_chunks_mut(64 * BAND * target_words).enumerate().for_each(|(band, target)| {
        cpu::vectorised(
            #[inline(always)]
            || {
                for (word, rows) in source.chunks(64 * source_words).enumerate() {
                    let mut block = [[0; BAND]; 64];
                    for (line, row) in block.iter_mut().zip(rows.chunks(source_words)) {
                        line.iter_mut().zip(&row[band * BAND..]).for_each(|(to, from)| *to = *from);
                    }
                    // Swap the off-diagonal quarters of ever smaller squares.
                    for half in [32, 16, 8, 4, 2, 1] {
                        let mask = u64::MAX / ((1 << half) + 1);
                        for top in (0..64).filter(|row| row & half == 0) {
                            let (a, b) = (block[top], block[top + half]);
                            let change: [u64; BAND] = std::array::from_fn(|lane| (a[lane] >> half ^ b[lane]) & mask);
                            block[top] = std::array::from_fn(|lane| a[lane] ^ change[lane] << half);
                            block[top + half] = std::array::from_fn(|lane| b[lane] ^ change[lane]);
                        }
                    }
                    target
                        .chunks_mut(target_words)
                        .enumerate()
                        .for_each(|(row, to)| to[word] = block[row % 64][row / 64]);
                }
            },
        );
    });
}
