use std::collections::HashMap;

use taquin::{
    Algorithm::*,
    Board, CustomHeuristic, Error, GoalTest, Heuristic, Limits, Options, Report, TieBreak, Weight,
    lab::{Comparison, Fate},
    picture::Tree,
};

use crate::{SOLVER, goal_with_blank, named, oracle, pair, puzzle, solve};

fn manhattan(tiles: &[u16], goal: &Board) -> f64 {
    oracle::manhattan(tiles, goal) as f64
}

/// A number from 0 to 1 that jumps about from one board to the next.
fn noise(tiles: &[u16]) -> f64 {
    (tiles.iter().fold(7, |hash, &tile| (hash * 31 + usize::from(tile)) % 1009) % 8) as f64 / 7.0
}

/// The length and the expansions of A* that reopens nodes, with ties to the oldest.
fn reopening_astar(start: &[u16], goal: &Board, h: impl Fn(&[u16], &Board) -> f64) -> (usize, u64) {
    let (mut open, mut best) = (vec![(start.to_vec(), 0, Vec::new())], HashMap::from([(start.to_vec(), 0)]));
    for expanded in 0.. {
        let f = |at: usize| open[at].1 as f64 + h(&open[at].0, goal);
        let next = (0..open.len()).min_by(|&a, &b| f(a).total_cmp(&f(b))).unwrap();
        let (tiles, g, parent) = open.remove(next);
        if tiles == goal.tiles() {
            return (g, expanded);
        }
        for (_, child) in oracle::neighbours(&tiles, goal.size().width()) {
            if child != parent && best.get(&child).is_none_or(|&old| g + 1 < old) {
                best.insert(child.clone(), g + 1);
                open.retain(|(other, ..)| *other != child);
                open.push((child, g + 1, tiles.clone()));
            }
        }
    }
    unreachable!()
}

#[test]
fn a_copy_of_a_built_in_heuristic_gives_its_moves_and_counts() {
    let facts = |report: Report| {
        let counts = report.counts;
        (report.status, counts.expanded, counts.generated, counts.max_frontier, counts.max_depth, counts.stored)
    };
    let methods = [
        named(Astar),
        Options { tie_break: TieBreak::Oldest, ..named(Astar) },
        Options { tie_break: TieBreak::Newest, weight: Weight::new(0.7).ok(), ..named(Astar) },
        Options { limits: Limits { depth: Some(9), ..Limits::default() }, ..named(Astar) },
        Options { limits: Limits { nodes: Some(5), ..Limits::default() }, ..named(Idastar) },
        named(Idastar),
        Options { weight: Weight::new(1.5).ok(), ..named(Idastar) },
        named(Greedy),
        Options { goal_test: GoalTest::OnGenerate, ..named(Greedy) },
        named(HillClimb),
    ];
    for (size, moves) in [("3x3", 0), ("3x3", 17), ("3x3", 40), ("4x2", 25), ("4x4", 16), ("6x5", 8)] {
        let goal = goal_with_blank(size, 1);
        let puzzle = pair(&oracle::wander(&goal, moves), &goal);
        for options in methods {
            let custom = SOLVER.solve_with(&puzzle, &options, &manhattan).unwrap();
            assert_eq!(facts(custom), facts(solve(&puzzle, options)), "{size} {moves} {options:?}");
        }
    }
}

#[test]
fn an_inconsistent_heuristic_reopens_nodes_and_still_finds_the_shortest() {
    let goal = goal_with_blank("4x2", 7);
    let distances: HashMap<_, _> = oracle::whole(&goal).into_iter().collect();
    let h = |tiles: &[u16], _: &Board| distances[tiles] as f64 * noise(tiles);
    let mut reopened = 0;
    for (tiles, distance) in oracle::whole(&goal).into_iter().step_by(211) {
        let (puzzle, options) = (pair(&tiles, &goal), Options { tie_break: TieBreak::Oldest, ..named(Astar) });
        let trace = SOLVER.trace_with(&puzzle, &options, &h).unwrap();
        assert_eq!((distance, trace.report.counts.expanded), reopening_astar(&tiles, &goal, h));
        assert_eq!(trace.report.length(), Some(distance));
        assert_eq!(trace.nodes.iter().filter(|node| node.on_path).count(), distance + 1);
        reopened += trace.nodes.iter().filter(|node| node.fate == Fate::Cheaper && node.replaces.is_none()).count();
        if distance < 24 {
            assert_eq!(SOLVER.solve_with(&puzzle, &named(Idastar), &h).unwrap().length(), Some(distance));
        }
    }
    assert!(reopened > 0);
}

#[test]
fn no_proof_rests_on_a_custom_heuristic() {
    let goal = goal_with_blank("3x2", 5);
    let mut too_long = 0;
    for (scale, offset) in [(40.0, 0.0), (-3.5, 0.0), (9.0, -100.0), (1e14, 0.0)] {
        let h = |tiles: &[u16], _: &Board| scale * noise(tiles) + offset;
        for (tiles, distance) in oracle::whole(&goal) {
            let report = SOLVER.solve_with(&pair(&tiles, &goal), &Options::default(), &h).unwrap();
            assert!(report.lower_bound as usize <= distance && !report.rules.proves_shortest());
            assert!(!report.is_optimal() || report.length() == Some(distance));
            too_long += usize::from(report.length().unwrap() > distance);
        }
    }
    assert!(too_long > 0);
}

#[test]
fn bad_values_and_options_are_refused() {
    let puzzle = puzzle("8 1 3/4 0 2/7 6 5", "blank-last");
    for value in [f64::NAN, f64::INFINITY, -1e300] {
        let h = |tiles: &[u16], _: &Board| if tiles[4] == 0 { 0.0 } else { value };
        for algorithm in [Astar, Idastar, Greedy, HillClimb] {
            assert!(matches!(SOLVER.solve_with(&puzzle, &named(algorithm), &h), Err(Error::Estimate(_))));
            assert!(matches!(SOLVER.trace_with(&puzzle, &named(algorithm), &h), Err(Error::Estimate(_))));
        }
        assert!(matches!(
            SOLVER.census_with(puzzle.goal(), &h, Weight::ONE, Limits::default()),
            Err(Error::Estimate(_))
        ));
    }
    let with_built_in = Options { heuristic: Some(Heuristic::Zero), ..named(Astar) };
    for options in [named(Bfs), named(Auto), Options { optimal: true, ..named(Astar) }, with_built_in] {
        assert!(matches!(SOLVER.solve_with(&puzzle, &options, &manhattan), Err(Error::Options(_))));
    }
}

#[test]
fn an_audit_finds_the_smallest_counterexamples() {
    let goal = goal_with_blank("4x2", 2);
    let h = |tiles: &[u16], goal: &Board| manhattan(tiles, goal) * (1.0 + (4.0 * noise(tiles)).floor() / 8.0) - 1.0;
    let mut boards = oracle::whole(&goal);
    boards.sort_by_key(|(tiles, distance)| (*distance, tiles.clone()));
    let over: Vec<_> = boards.iter().filter(|(tiles, distance)| h(tiles, &goal) > *distance as f64).collect();
    let drops =
        |tiles: &[u16]| oracle::neighbours(tiles, 4).iter().any(|(_, next)| h(tiles, &goal) > h(next, &goal) + 1.0);

    let audit = SOLVER.census_with(&goal, &h, Weight::ONE, Limits::default()).unwrap().audit.unwrap();
    assert_eq!((audit.admissible, audit.consistent, audit.overestimated), (false, false, over.len() as u64));
    assert_eq!(audit.overestimate.unwrap().board.tiles(), over[0].0);
    assert_eq!(audit.inconsistency.unwrap().board.tiles(), boards.iter().find(|(tiles, _)| drops(tiles)).unwrap().0);
    assert_eq!(audit.sum, boards.iter().map(|(tiles, _)| h(tiles, &goal)).sum::<f64>());

    let rounded = |tiles: &[u16], goal: &Board| manhattan(tiles, goal) * 0.1 * 10.0;
    let audit = SOLVER.census_with(&goal, &rounded, Weight::ONE, Limits::default()).unwrap().audit.unwrap();
    assert!(audit.admissible && audit.consistent);
}

#[test]
fn a_name_stays_text_and_tells_methods_apart() {
    struct Odd;
    impl CustomHeuristic for Odd {
        fn estimate(&self, tiles: &[u16], goal: &Board) -> f64 {
            manhattan(tiles, goal)
        }
        fn name(&self) -> &str {
            "<a \"b\">"
        }
    }
    let puzzle = puzzle("8 1 3/4 0 2/7 6 5", "blank-last");
    let trace = SOLVER.trace_with(&puzzle, &Options::default(), &Odd).unwrap();
    assert!(Tree::new(&trace, 9).svg().contains("astar &lt;a \"b\"&gt;:"));
    assert!(Tree::new(&trace, 9).dot().contains(r#"astar <a \"b\">:"#));

    let methods = Comparison::methods_with(&[Bfs, Astar], &[], &[&Odd, &Odd], &[], &Options::default());
    let comparison = SOLVER.compare(&[puzzle], &methods).unwrap();
    let rows = Vec::from_iter(comparison.runs.iter().flatten().map(|run| (&*run.method, run.shortest)));
    assert_eq!(rows, [("bfs", Some(true)), ("astar <a \"b\">", Some(true)), ("astar <a \"b\">′", Some(true))]);
    assert!(!comparison.plot().contains("<a "));
}
