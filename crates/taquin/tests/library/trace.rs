use taquin::{
    Algorithm::*,
    GoalTest, Options, TieBreak, Weight,
    lab::{Side, Trace},
    picture::Tree,
};

use crate::{SOLVER, named, puzzle, solve};

fn trace(board: &str, options: Options) -> Trace {
    SOLVER.trace(&puzzle(board, "blank-last"), &options).unwrap()
}

#[test]
fn a_trace_is_the_same_search_and_its_open_list_foretells_each_step() {
    let limits = taquin::Limits { depth: Some(16), ..Default::default() };
    let variants = [
        Options { tie_break: TieBreak::Oldest, ..named(Astar) },
        Options { weight: Weight::new(1.5).ok(), tie_break: TieBreak::Newest, ..named(Astar) },
        Options { goal_test: GoalTest::OnGenerate, ..named(Bfs) },
        Options { goal_test: GoalTest::OnGenerate, ..named(Greedy) },
        Options { limits, ..named(Dfs) },
    ];
    for board in ["3 1 2/7 5 6/8 4 0", "8 1 3/4 0 2/7 6 5", "1 2 3/4 5 6/7 0 8", "1 2 3/4 5 6/7 8 0"] {
        for options in
            [Astar, Bfs, Iddfs, Idastar, Greedy, HillClimb, Bidirectional].map(named).into_iter().chain(variants)
        {
            let (trace, plain) = (trace(board, options), solve(&puzzle(board, "blank-last"), options));
            let (counts, rules) = (trace.report.counts, plain.rules);
            let exact = |c: taquin::Counts| (c.expanded, c.generated, c.max_frontier, c.max_depth, c.stored);
            assert_eq!((&trace.report.status, exact(counts)), (&plain.status, exact(plain.counts)));
            assert_eq!(trace.nodes.iter().filter(|node| node.parent.is_some()).count() as u64, counts.generated);
            assert_eq!(trace.nodes.iter().filter(|node| node.expansion.is_some()).count() as u64, counts.expanded);
            let edges = trace.nodes.iter().filter(|node| node.on_path && node.parent.is_some()).count();
            assert_eq!(edges, plain.length().unwrap_or(0), "{board} {rules}");

            let (mut lists, mut most) = (trace.lists(), 0);
            for next in trace.steps.iter().skip(1).map(|step| &trace.nodes[step.node]) {
                lists.advance().unwrap();
                most = most.max(lists.open().len() as u64);
                let first = lists.open().find(|node| node.side == next.side).map(|node| node.id);
                assert!(
                    first == Some(next.id) || next.parent.is_none() && next.side == Side::Forward,
                    "{board} {rules}"
                );
            }
            assert!(most <= counts.max_frontier, "{board} {rules}");
        }
    }
}

#[test]
fn a_large_tree_is_cut_keeps_its_path_and_says_so() {
    let trace = trace("8 1 3/4 0 2/7 6 5", named(Bfs));
    let (svg, dot) = (Tree::new(&trace, 40).svg(), Tree::new(&trace, 40).dot());
    assert_eq!(
        (svg.matches("class=\"node\"").count(), dot.matches("label=<").count(), dot.matches(" -> ").count()),
        (40, 40, 39)
    );
    assert!([svg, dot].iter().all(|picture| picture.contains("Cut to 40 of 9,908 nodes")));
    assert_eq!(Tree::new(&trace, 1).svg().matches("class=\"node\"").count(), 15);
}

#[test]
fn a_very_deep_tree_can_be_drawn() {
    let trace = trace("8 1 3/4 0 2/7 6 5", named(Dfs));
    assert_eq!(Tree::new(&trace, 100).svg().matches("class=\"node\"").count(), trace.report.length().unwrap() + 1);
}
