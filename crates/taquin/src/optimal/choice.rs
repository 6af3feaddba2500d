//! Picks the direction and the two partitions for a round, by sampling its size under each.
//!
//! Which tiles hinder each other differs from board to board, so the best partition does too. The candidates are those
//! with the highest estimate for the board itself. They race twice: alone, and then as the winner's partner.

use std::{cmp::Reverse, sync::Arc};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    guide::Plan,
    sample::{PASS_NANOS, sample},
    shelf::{Item, Shelf},
};
use crate::{
    platform::{Limit, Watch},
    puzzle::Puzzle,
    tables::Store,
};

/// Both races take about this many passes for each candidate.
const PASSES_PER_CANDIDATE: u64 = 6;
const MOST_PASSES: u64 = 12_000;
/// How many partitions are looked at for each that becomes a candidate.
const POOL: usize = 128;
/// The most passes for an estimate that is reported.
const FINAL_PASSES: u64 = 64;

/// A round that needs a plan.
pub(crate) struct Question<'a> {
    pub puzzle: &'a Puzzle,
    /// The directions that it may take: `true` is from the goal to the start.
    pub directions: &'a [bool],
    /// The direction and the plan of the round before, which race again.
    pub incumbent: Option<(bool, &'a Plan)>,
    pub bound: u32,
    /// The bound of the last round, if the best solution so far is a shortest one.
    pub last_bound: u32,
    /// The time that tables may take even if the shelf has not saved it up, and the time for sampling.
    pub table_nanos: u64,
    pub sample_nanos: u64,
}

/// A plan, and estimates of its nodes in this round and in the last.
pub(crate) struct Choice {
    pub backward: bool,
    pub plan: Plan,
    pub nodes: u64,
    pub last_nodes: u64,
}

/// A partition, and the direction in which it would serve.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    backward: bool,
    item: &'a Item,
}

struct Race<'a> {
    /// Forward and backward.
    puzzles: [&'a Puzzle; 2],
    automaton_effort: u32,
    store: &'a Store,
    watch: &'a Watch<'a>,
}

impl Shelf {
    /// Returns `None` if no tables are within reach.
    pub fn choose(&self, question: &Question, store: &Store, watch: &Watch) -> Result<Option<Choice>, Limit> {
        let puzzles = [question.puzzle, &question.puzzle.reversed()];
        let goal_blank = |backward: bool| puzzles[usize::from(backward)].goal().blank();
        let mut blanks: Vec<_> = question.directions.iter().map(|&backward| goal_blank(backward)).collect();
        blanks.dedup();
        let stock = self.stock(question.puzzle.size(), &blanks, question.table_nanos, store, watch)?;
        let race = Race { puzzles, automaton_effort: stock.automaton_effort, store, watch };
        let passes = (question.sample_nanos / PASS_NANOS).clamp(4 * PASSES_PER_CANDIDATE, MOST_PASSES);
        let entrants = (passes / PASSES_PER_CANDIDATE) as usize;

        let uses = |item| {
            let directions =
                question.directions.iter().filter(move |&&way| goal_blank(way) == Arc::<Item>::as_ref(item).goal_blank);
            directions.map(move |&backward| Candidate { backward, item })
        };
        let mut pool: Vec<Candidate> = stock.items.iter().flat_map(uses).collect();
        let is_new = |one: &Candidate| {
            question.incumbent.is_none_or(|(backward, plan)| {
                backward != one.backward || !plan.partitions.contains(&one.item.partition)
            })
        };
        pool.sort_by_key(|one| (is_new(one), one.item.partition.0.len()));
        pool.truncate(POOL * entrants);
        let mut pool = race.by_estimate(pool)?;
        pool.sort_by_key(is_new);
        if pool.is_empty() {
            return Ok(None);
        }
        let run = |field| race.winner(field, question.bound, entrants);
        let [first, _] = run(pool.iter().take(entrants).map(|&one| [one, one]).collect())?;
        let is_partner = |other: &&Candidate| {
            other.backward == first.backward && other.item.partition.0.len() == first.item.partition.0.len()
        };
        let pair = run(pool.iter().filter(is_partner).take(entrants).map(|&second| [first, second]).collect())?;

        let estimate =
            |bound| race.estimate(pair, bound, (entrants as u64).min(FINAL_PASSES), 0).map(|nodes| nodes as u64);
        let nodes = estimate(question.bound)?;
        let last_nodes = if question.last_bound > question.bound { estimate(question.last_bound)? } else { nodes };
        Ok(Some(Choice { backward: first.backward, plan: race.plan(pair), nodes, last_nodes }))
    }
}

impl Race<'_> {
    /// Sorts the candidates by their estimate for the board, highest first.
    fn by_estimate<'a>(&self, pool: Vec<Candidate<'a>>) -> Result<Vec<Candidate<'a>>, Limit> {
        let (homes, mut values) = (self.puzzles.map(Puzzle::homes), FxHashMap::default());
        let mut rate = |candidate @ Candidate { backward, item }: Candidate<'a>| {
            let (puzzle, sets) = (self.puzzles[usize::from(backward)], &item.partition.0);
            if sets.iter().any(|&set| !values.contains_key(&(backward, set))) {
                for lookup in self.store.lookups(puzzle.size(), item.goal_blank, sets, self.watch)? {
                    let entry = lookup.entry(&homes[usize::from(backward)], puzzle.start().blank());
                    values.entry((backward, lookup.homes)).or_insert_with(|| lookup.descend(entry, |_| ()));
                }
            }
            Ok((sets.iter().map(|&set| values[&(backward, set)]).sum::<u32>(), candidate))
        };
        let mut rated = pool.into_iter().map(&mut rate).collect::<Result<Vec<_>, Limit>>()?;
        rated.sort_by_key(|&(estimate, _)| Reverse(estimate));
        Ok(rated.into_iter().map(|(_, candidate)| candidate).collect())
    }

    /// Successive halving: the best third go on to a heat with twice the passes.
    fn winner<'a>(
        &self,
        field: Vec<[Candidate<'a>; 2]>,
        bound: u32,
        entrants: usize,
    ) -> Result<[Candidate<'a>; 2], Limit> {
        // Where there are fewer entrants than the time allows, each gets more passes.
        let mut passes = (entrants / field.len()).clamp(1, 8) as u64;
        let mut field: Vec<_> = field.into_iter().map(|pair| (0.0, pair)).collect();
        while field.len() > 1 {
            let heat = |(total, pair): &mut (f64, _)| {
                self.watch.check()?;
                *total += self.estimate(*pair, bound, passes, passes)? * passes as f64;
                Ok::<_, Limit>(())
            };
            self.store.threads.install(|| field.par_iter_mut().try_for_each(heat))?;
            field.sort_by(|a, b| a.0.total_cmp(&b.0));
            field.truncate(field.len().div_ceil(3));
            passes *= 2;
        }
        Ok(field[0].1)
    }

    /// The mean of some passes. The same seed gives the same estimate, so the choice repeats.
    fn estimate(&self, pair: [Candidate; 2], bound: u32, passes: u64, seed: u64) -> Result<f64, Limit> {
        let puzzle = self.puzzles[usize::from(pair[0].backward)];
        let guide = self.plan(pair).prepare(puzzle.size(), puzzle.goal().blank(), self.store, self.watch)?;
        let (root, mut random) = (guide.root(&puzzle.homes(), puzzle.start().blank()), ChaCha8Rng::seed_from_u64(seed));
        Ok((0..passes).map(|_| sample(&guide, &root, bound, &mut random)).sum::<f64>() / passes as f64)
    }

    fn plan(&self, pair: [Candidate; 2]) -> Plan {
        Plan { partitions: pair.map(|one| one.item.partition.clone()), automaton_effort: self.automaton_effort }
    }
}
