//! Fills a table by breadth-first search from the goal, a whole cohort at a time.
//!
//! Each cohort has a bit set of the orders reached so far. A move turns the colour of one tile's cell, so cohorts are
//! even or odd, and a round reads the sets of one kind and writes those of the other: it needs no frontier and no lock.

use rayon::prelude::*;

use super::{
    Atlas, Pattern,
    atlas::Layout,
    bits::{self, Shuffle},
};
use crate::platform::{Limit, Progress, Watch, cpu, memory::Pages};

/// The cohorts that one thread takes at a time: enough to find several edges for most carries.
const TASK: usize = 128;

/// A move into a cohort.
#[derive(Clone, Copy)]
struct Edge {
    /// The place of the source among the cohorts of its kind.
    source: u32,
    carry: u32,
}

/// A cohort under construction.
struct Cohort<'a> {
    edges: &'a [Edge],
    reached: &'a mut [u64],
    /// Bit 1 of each value: the table itself.
    bits: &'a mut [u64],
    count: u32,
    /// Whether its last round reached new orders.
    grew: bool,
}

/// Returns the bits of the table of `pattern`.
pub(super) fn build(pattern: Pattern, atlas: &Atlas, watch: &Watch) -> Result<Pages<u64>, Limit> {
    let layout = &atlas.layouts[atlas.layout_for(pattern)];
    let (words, orders) = (layout.orders.count.div_ceil(64), layout.orders.count);
    let kind_of = |covered: u32| ((covered ^ pattern.homes) & atlas.grid.dark).count_ones() as usize % 2;
    let (edges, edge_ends) = edges(atlas, layout, kind_of);
    let shuffles: Vec<_> = layout.orders.permutations().par_iter().map(|ranks| Shuffle::new(ranks)).collect();

    // Whole blocks of 64 by 64 bits, for the transposition.
    let length = 64 * layout.words() * words;
    let (mut reached, mut values) = (Pages::zeroed(length)?, Pages::zeroed(length)?);
    let mut kinds: [Vec<Cohort>; 2] = Default::default();
    let sets = reached.chunks_mut(words).zip(values.chunks_mut(words));
    for ((&cells, (reached, bits)), ends) in layout.cohorts.list.iter().zip(sets).zip(edge_ends.windows(2)) {
        let is_goal = cells == (pattern.homes, pattern.region);
        if is_goal {
            reached[0] = 1;
        }
        let edges = &edges[ends[0]..ends[1]];
        kinds[kind_of(cells.0)].push(Cohort { edges, reached, bits, count: is_goal.into(), grew: is_goal });
    }

    let (name, total) = (pattern.name(), (layout.cohorts.list.len() * orders) as u64);
    let [mut sources, mut targets] = kinds;
    let mut done = 1;
    for distance in 1u32.. {
        let tasks = targets.par_chunks_mut(TASK).with_min_len(32usize.div_ceil(words)).map(|task| {
            watch.check()?;
            Ok::<_, Limit>(cpu::vectorised(
                #[inline(always)]
                || advance(task, &sources, &shuffles, orders, distance),
            ))
        });
        match tasks.sum::<Result<u64, Limit>>()? {
            0 => break,
            found => done += found,
        }
        watch.monitor.progress(Progress::Table { name: &name, done, total });
        std::mem::swap(&mut sources, &mut targets);
    }
    watch.monitor.progress(Progress::Table { name: &name, done: total, total });
    bits::transpose(&values, words, &mut reached, layout.words());
    Ok(reached)
}

/// Adds the orders at `distance` to `targets`, and returns their number.
#[inline(always)]
fn advance(targets: &mut [Cohort], sources: &[Cohort], shuffles: &[Shuffle], orders: usize, distance: u32) -> u64 {
    let words = orders.div_ceil(64);
    let is_live = |edge: &&Edge| sources[edge.source as usize].grew;
    let mut due = Vec::with_capacity(TASK);
    for target in targets {
        target.grew = false;
        if (target.count as usize) < orders && target.edges.iter().any(|edge| is_live(&edge)) {
            due.push(target);
        }
    }

    let mut arrivals = vec![0u64; due.len() * words];
    let mut carried = Vec::new();
    for (place, (target, arriving)) in due.iter().zip(arrivals.chunks_mut(words)).enumerate() {
        for edge in target.edges.iter().filter(is_live) {
            let source = &*sources[edge.source as usize].reached;
            match edge.carry {
                0 => arriving.iter_mut().zip(source).for_each(|(word, source)| *word |= source),
                carry => carried.push((carry, source, place * words)),
            }
        }
    }
    carried.sort_unstable_by_key(|&(carry, ..)| carry);
    let mut scratch = vec![[0; bits::SETS]; 2 * words];
    for edges in carried.chunk_by(|a, b| a.0 == b.0).flat_map(|edges| edges.chunks(bits::SETS)) {
        let sets = std::array::from_fn(|lane| edges[lane.min(edges.len() - 1)].1);
        let shuffled = shuffles[edges[0].0 as usize].apply(sets, &mut scratch);
        for (lane, &(.., start)) in edges.iter().enumerate().take(bits::SETS) {
            arrivals[start..].iter_mut().zip(shuffled).for_each(|(word, lanes)| *word |= lanes[lane]);
        }
    }

    let mut found = 0;
    for (target, arriving) in due.into_iter().zip(arrivals.chunks_mut(words)) {
        let mut new_orders = 0;
        for (word, reached) in arriving.iter_mut().zip(target.reached.iter_mut()) {
            *word &= !*reached;
            *reached |= *word;
            new_orders += u64::from(word.count_ones());
        }
        if distance & 2 != 0 {
            target.bits.iter_mut().zip(arriving).for_each(|(bits, new)| *bits |= *new);
        }
        target.count += new_orders as u32;
        target.grew = new_orders > 0;
        found += new_orders;
    }
    found
}

/// The edges into each cohort, and the bounds of each cohort's share of them.
fn edges(atlas: &Atlas, layout: &Layout, kind_of: impl Fn(u32) -> usize) -> (Vec<Edge>, Vec<usize>) {
    let list = &layout.cohorts.list;
    let mut counts = [0, 0];
    let mut place_in_kind = |covered| {
        counts[kind_of(covered)] += 1;
        counts[kind_of(covered)] - 1
    };
    let places: Vec<u32> = list.iter().map(|&(covered, _)| place_in_kind(covered)).collect();
    let (mut edges, mut ends) = (Vec::new(), vec![0]);
    for cohort in 0..list.len() {
        edges.extend(super::members(layout.open_gates(cohort)).map(|gate| {
            let (source, _) = atlas.passage(layout, cohort, gate);
            let (_, carry) = atlas.passage(layout, source, gate);
            Edge { source: places[source], carry: carry as u32 }
        }));
        ends.push(edges.len());
    }
    (edges, ends)
}
