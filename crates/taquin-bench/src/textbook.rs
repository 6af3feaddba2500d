//! The named algorithms on one thread, and the laboratory.

use std::{hint::black_box, time::Instant};

use anyhow::{Result, ensure};
use pathfinding::prelude::{astar, bfs, dfs};
use taquin::{Algorithm, Cache, Goal, NamedGoal, Options, Puzzle, Size, Solver, lab::Scrambler, picture::Tree};

use crate::{
    harness::{Bench, Tables::Kept, faster},
    peer,
};

/// The nodes that the A* and the IDA* of Burns et al. (2012) expand in K seconds.
const BURNS_NODES_PER_K: [f64; 2] = [3.0e6 * 2.05, 40e6 * 2.05];

pub fn run(bench: &Bench) -> Result<()> {
    beside_pathfinding(bench)?;
    let korf = bench.public("korf100.txt")?;
    // Each board has a process of its own, so that its peak memory is its own.
    let solve_each = |algorithm: &str, numbers: &[usize]| {
        let (mut expanded, mut seconds, mut bytes, mut stored) = (0.0, 0.0, 0.0, 0.0);
        for &number in numbers {
            bench.write("one.txt", &korf[number - 1])?;
            let timing = bench.run(
                &format!("solve one.txt --goal blank-first --algorithm {algorithm} --format json --threads 1"),
                Kept,
            )?;
            (expanded, seconds) = (expanded + bench.numbers("expanded")?[0], seconds + timing.seconds);
            (bytes, stored) = (bytes + 1e6 * timing.megabytes, stored + bench.numbers("stored")?[0]);
        }
        Ok::<_, anyhow::Error>((expanded / seconds, bytes / stored))
    };
    let against_burns = |rate: f64, peer: f64| {
        bench.k().map(|k| faster(format!("{:.1} M expanded a second", rate / 1e6), rate / (peer / k), 2.0))
    };
    bench.row("A* on Korf's 2, 5, 6, 8 and 9, against Burns et al.", || {
        let (rate, bytes) = solve_each("astar", &[2, 5, 6, 8, 9])?;
        let (figure, target, is_met) = against_burns(rate, BURNS_NODES_PER_K[0])?;
        Ok((format!("{figure}, {bytes:.1} bytes a node"), format!("{target}, 24 bytes"), is_met && bytes <= 24.0))
    })?;
    bench.row("IDA* on Korf's 1, 2 and 4 to 10, against Burns et al.", || {
        against_burns(solve_each("idastar", &[1, 2, 4, 5, 6, 7, 8, 9, 10])?.0, BURNS_NODES_PER_K[1])
    })?;
    bench.row("`census --size 4x3`, two threads", || {
        bench.within_both(bench.run("census --size 4x3 --threads 2", Kept)?, 5.0, 150.0)
    })?;
    bench.row("A tree of 10,000 nodes to SVG", || {
        let puzzle = Puzzle::new("8 6 7/2 5 4/3 0 1".parse()?, &Goal::default())?;
        let trace = Solver::new(Cache::none(), None).trace(&puzzle, &named(Algorithm::Bfs))?;
        let [small, large] = [10_000, 100_000].map(|nodes| fastest(3, || Tree::new(&trace, nodes).svg().len()));
        Ok((
            format!("{small:.3} s; {large:.3} s for 100,000"),
            "linear, well under 1 s".into(),
            small < 0.25 && large < 20.0 * small,
        ))
    })
}

/// Both libraries run in this process, on the same boards.
fn beside_pathfinding(bench: &Bench) -> Result<()> {
    let solver = Solver::new(Cache::none(), None);
    let ours = |puzzle: &Puzzle, algorithm| solver.solve(puzzle, &named(algorithm)).expect("valid options");
    bench.row("A* on 1,000 random 8-puzzles, against `pathfinding`", || {
        let mut scrambler = Scrambler::new(NamedGoal::BlankLast.board(Size::new(3, 3)?), 1);
        let puzzles =
            (0..1000).map(|_| Puzzle::new(scrambler.uniform(), &Goal::default())).collect::<Result<Vec<_>, _>>()?;
        let steps = |&board: &u64| peer::successors(board).map(|next| (next, 1));
        let theirs = |puzzle: &Puzzle| {
            astar(
                &peer::pack(puzzle.start().tiles()),
                steps,
                |&board| peer::manhattan(board),
                |&board| board == peer::GOAL,
            )
        };
        let our_sum = || puzzles.iter().filter_map(|puzzle| ours(puzzle, Algorithm::Astar).length()).sum::<usize>();
        let their_sum = || puzzles.iter().filter_map(theirs).map(|(_, length)| length as usize).sum::<usize>();
        ensure!(our_sum() == their_sum(), "the lengths differ");
        let (ours, theirs) = (fastest(7, our_sum), fastest(7, their_sum));
        Ok(faster(format!("{:.1} µs a board against {:.1}", ours * 1e3, theirs * 1e3), theirs / ours, 4.0))
    })?;
    // On these boards our search expands all boards but a few. The peer is given no goal, so it expands them all.
    let searches = [
        (Algorithm::Bfs, "8 6 7/2 5 4/3 0 1", NamedGoal::BlankLast),
        (Algorithm::Dfs, "1 2 5/3 4 0/6 7 8", NamedGoal::BlankFirst),
    ];
    for (algorithm, start, goal) in searches {
        bench.row(&format!("`{algorithm}` over the whole 8-puzzle, against `pathfinding`"), || {
            let puzzle = Puzzle::new(start.parse()?, &goal.into())?;
            ensure!(ours(&puzzle, algorithm).counts.expanded > 181_400, "the search is not whole");
            let (start, steps) = (peer::pack(puzzle.start().tiles()), |&board: &u64| peer::successors(board));
            let theirs = fastest(15, || {
                if algorithm == Algorithm::Bfs { bfs(&start, steps, |_| false) } else { dfs(start, steps, |_| false) }
            });
            let ours = fastest(15, || ours(&puzzle, algorithm));
            Ok(faster(format!("{:.2} ms against {:.2}", ours * 1e3, theirs * 1e3), theirs / ours, 4.0))
        })?;
    }
    Ok(())
}

fn named(algorithm: Algorithm) -> Options {
    Options { algorithm: Some(algorithm), ..Options::default() }
}

/// The seconds of the fastest among `runs` of `work`.
fn fastest<T>(runs: usize, work: impl Fn() -> T) -> f64 {
    let time = |_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed().as_secs_f64()
    };
    (0..runs).map(time).fold(f64::INFINITY, f64::min)
}
