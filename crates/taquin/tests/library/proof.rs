//! Proofs on boards of more than 16 cells, whole and in units.

use std::{
    num::NonZeroUsize,
    sync::{Arc, Mutex},
};

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use taquin::{
    Algorithm, Cache, Finding, Heuristic, Limits, Monitor, Options, Progress, Puzzle, Solver, Standing, Unit,
};

use crate::{SOLVER, goal_with_blank, named, oracle, pair, puzzle};

/// Numbers 40 and 44 of Korf and Felner (2002), with their published lengths.
pub const PUBLISHED: [(&str, usize); 2] = [
    ("2 17 4 13 7 12 10 3 0 16 21 24 8 5 18 20 15 19 14 9 22 11 6 1 23", 82),
    ("8 12 18 3 2 11 10 22 24 17 1 13 23 4 20 16 6 15 9 21 19 5 14 0 7", 93),
];

pub fn optimal(nodes: Option<u64>) -> Options {
    Options { optimal: true, seed: Some(1), limits: Limits { nodes, ..Limits::default() }, ..Options::default() }
}

/// The way back from a random walk that never undoes its last move.
pub fn walked(size: &str, blank: usize, moves: usize) -> Puzzle {
    let (goal, mut random) = (goal_with_blank(size, blank), ChaCha8Rng::seed_from_u64(moves as u64));
    let (mut before, mut tiles) = (Vec::new(), goal.tiles().to_vec());
    for _ in 0..moves {
        let mut ahead = oracle::neighbours(&tiles, goal.size().width());
        ahead.retain(|(_, next)| *next != before);
        before = std::mem::replace(&mut tiles, ahead.swap_remove(random.random_range(0..ahead.len())).1);
    }
    pair(&tiles, &goal)
}

#[derive(Default)]
struct Log(Mutex<Vec<Standing>>);

impl Monitor for Log {
    fn progress(&self, progress: Progress<'_>) {
        if let Progress::Proof(standing) = progress {
            self.0.lock().unwrap().push(standing);
        }
    }
}

/// The length that the textbook IDA* finds, if it does so in a moment.
fn textbook_length(puzzle: &Puzzle) -> Option<usize> {
    let limits = Limits { nodes: Some(6_000_000), ..Limits::default() };
    let options = Options { heuristic: Some(Heuristic::LinearConflict), limits, ..named(Algorithm::Idastar) };
    SOLVER.solve(puzzle, &options).unwrap().length()
}

#[test]
fn every_rectangle_agrees_with_the_textbook_search_while_its_bounds_close_in() {
    for (size, blank) in [("2x9", 7), ("6x3", 8), ("4x5", 0), ("3x7", 10), ("11x2", 21), ("8x3", 3), ("4x6", 9)] {
        let log = Arc::new(Log::default());
        let solver = Solver::new(Cache::none(), None).with_monitor(log.clone());
        // A deep board has the solver build tables, which the shallow ones then use.
        solver.solve(&walked(size, blank, 20_000), &optimal(Some(8_000_000))).unwrap();
        let mut with_tables = 0;
        for moves in (40..400).step_by(3) {
            let puzzle = walked(size, blank, moves);
            let Some(length) = textbook_length(&puzzle) else { continue };
            log.0.lock().unwrap().clear();
            let report = solver.solve(&puzzle, &optimal(None)).unwrap();
            assert_eq!((report.length(), report.is_optimal()), (Some(length), true), "{}", puzzle.start());
            let log = log.0.lock().unwrap();
            assert!(log.iter().all(|now| (now.lower_bound..=now.upper_bound).contains(&(length as u32))));
            with_tables += usize::from(log.iter().any(|now| now.time_left.is_some()));
            if with_tables == 2 {
                break;
            }
        }
        assert_eq!(with_tables, 2, "too few {size} boards used tables");
    }
}

/// Any change to the search, to its tables or to their choice shows in this total. Update it with the change.
#[test]
fn published_boards_take_their_lengths_and_a_fixed_number_of_nodes() {
    let (solver, mut total) = (Solver::new(Cache::none(), NonZeroUsize::new(1)), 0);
    for (board, length) in PUBLISHED {
        let report = solver.solve(&puzzle(board, "blank-first"), &optimal(None)).unwrap();
        assert_eq!((report.length(), report.is_optimal()), (Some(length), true));
        total += report.counts.expanded;
    }
    assert_eq!(total, 27_217_234);
}

#[test]
fn a_limit_leaves_a_solution_and_a_true_bound() {
    let (board, length) = PUBLISHED[1];
    for limits in [Limits { memory: Some(5_000_000), ..optimal(Some(500_000)).limits }, optimal(Some(1)).limits] {
        let solver = Solver::new(Cache::none(), None);
        let report = solver.solve(&puzzle(board, "blank-first"), &Options { limits, ..optimal(None) }).unwrap();
        assert!((report.lower_bound as usize) < length && length <= report.length().unwrap());
        assert!(report.counts.expanded <= limits.nodes.unwrap());
    }
}

#[test]
fn units_may_come_back_late_twice_and_in_any_order() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    // The first board has no tables. The second gets them from the nodes that `advance` is allowed.
    for (size, moves, head_start, budget) in [("6x6", 56, 1, 500), ("5x4", 3000, 600_000, 20_000)] {
        let puzzle = walked(size, 7, moves);
        let (owner, worker) = (Solver::new(Cache::none(), None), Solver::new(Cache::none(), NonZeroUsize::new(3)));
        let mut proof = owner.begin(&puzzle, &optimal(Some(head_start))).unwrap();
        assert!(!owner.advance(&mut proof));
        let (mut findings, mut stale): (Vec<Vec<u8>>, Vec<Vec<u8>>) = Default::default();
        loop {
            let search = |unit: Unit| worker.search_unit(&Unit::from_bytes(&unit.to_bytes()).unwrap(), budget).unwrap();
            findings.extend(proof.split(4 - findings.len()).into_iter().map(|unit| search(unit).to_bytes()));
            findings.shuffle(&mut random);
            let (Some(next), bound) = (findings.pop(), proof.standing().lower_bound) else { break };
            proof.merge(Finding::from_bytes(&next).unwrap());
            assert!(findings.is_empty() || proof.standing().lower_bound == bound, "a unit is still out");
            stale.push(next);
            let before = proof.standing().expanded;
            proof.merge(Finding::from_bytes(stale.partial_shuffle(&mut random, 1).0[0].as_slice()).unwrap());
            assert_eq!(proof.standing().expanded, before);
        }
        let report = owner.conclude(proof).unwrap();
        assert!(report.is_optimal() && stale.len() > 10, "{size}: {} units", stale.len());
        assert_eq!(report.length(), worker.solve(&puzzle, &optimal(None)).unwrap().length());
    }
}

#[test]
fn a_unit_from_another_version_or_with_a_flipped_bit_is_refused() {
    let mut proof = SOLVER.begin(&puzzle(PUBLISHED[0].0, "blank-first"), &Options::default()).unwrap();
    let text = String::from_utf8(proof.split(1)[0].to_bytes()).unwrap();
    let refusal = |text: String| Unit::from_bytes(text.as_bytes()).unwrap_err().to_string();
    assert!(refusal(text.replace(env!("CARGO_PKG_VERSION"), "0.0.9")).contains("version \"0.0.9\""));
    assert!(refusal(text.replace("\"bound\":", "\"bound\":1")).contains("damaged"));
    assert!(Finding::from_bytes(text.as_bytes()).is_err());
    assert!(SOLVER.begin(&puzzle("813402765", "blank-last"), &named(Algorithm::Bfs)).is_err());
}

#[test]
fn units_that_end_after_the_solution_leave_the_bound_alone() {
    for moves in 40..48 {
        let puzzle = walked("6x6", 7, moves);
        let mut proof = SOLVER.begin(&puzzle, &optimal(Some(1))).unwrap();
        SOLVER.advance(&mut proof);
        for budget in [3, 30, u64::MAX].into_iter().cycle().take(90) {
            proof.split(64).iter().for_each(|unit| proof.merge(SOLVER.search_unit(unit, budget).unwrap()));
        }
        let report = SOLVER.conclude(proof).unwrap();
        assert!(report.is_optimal() && report.length() == SOLVER.solve(&puzzle, &optimal(None)).unwrap().length());
    }
}
