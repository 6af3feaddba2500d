//! The anytime solver, against oracles of its own. Node limits stand in for time, so every run is the same.

use std::{
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use taquin::{Board, Cache, Goal, Limit, Limits, Monitor, Options, Progress, Puzzle, Report, Size, Solver, Status};

/// A puzzle as plain numbers.
#[derive(Clone)]
struct Case {
    width: usize,
    tiles: Vec<u32>,
    goal: Vec<u32>,
}

impl Case {
    /// A solved board whose goal is any order of the tiles.
    fn solved(width: usize, height: usize, random: &mut ChaCha8Rng) -> Self {
        let mut goal = Vec::from_iter(0..(width * height) as u32);
        goal.shuffle(random);
        Self { width, tiles: goal.clone(), goal }
    }

    fn uniform(width: usize, height: usize, random: &mut ChaCha8Rng) -> Self {
        let mut case = Self::solved(width, height, random);
        case.tiles.shuffle(random);
        while !case.puzzle().is_solvable() {
            case.tiles.shuffle(random);
        }
        case
    }

    /// The end of a random walk that never steps straight back.
    fn walked(width: usize, height: usize, steps: usize, random: &mut ChaCha8Rng) -> Self {
        let mut case = Self::solved(width, height, random);
        let (mut blank, mut previous) = (case.blank(), usize::MAX);
        for _ in 0..steps {
            let ways =
                Vec::from_iter("UDLR".chars().filter_map(|way| case.next(blank, way)).filter(|&c| c != previous));
            let next = ways[random.random_range(0..ways.len())];
            case.tiles.swap(blank, next);
            (previous, blank) = (blank, next);
        }
        case
    }

    fn puzzle(&self) -> Puzzle {
        let size = Size::new(self.width, self.tiles.len() / self.width).unwrap();
        Puzzle::new(Board::new(size, &self.tiles).unwrap(), &Goal::Board(Board::new(size, &self.goal).unwrap()))
            .unwrap()
    }

    fn blank(&self) -> usize {
        self.tiles.iter().position(|&tile| tile == 0).unwrap()
    }

    fn next(&self, cell: usize, way: char) -> Option<usize> {
        match way {
            'U' => cell.checked_sub(self.width),
            'D' => (cell + self.width < self.tiles.len()).then_some(cell + self.width),
            'L' => (!cell.is_multiple_of(self.width)).then(|| cell - 1),
            _ => (!(cell + 1).is_multiple_of(self.width)).then_some(cell + 1),
        }
    }

    fn manhattan(&self) -> usize {
        let mut homes = vec![0; self.goal.len()];
        self.goal.iter().enumerate().for_each(|(cell, &tile)| homes[tile as usize] = cell);
        let apart =
            |a: usize, b: usize| (a / self.width).abs_diff(b / self.width) + (a % self.width).abs_diff(b % self.width);
        let tiles = self.tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0);
        tiles.map(|(cell, &tile)| apart(cell, homes[tile as usize])).sum()
    }

    /// Whether `moves` are enough, by a plain depth-first search.
    fn can_be_solved_in(&mut self, moves: usize, previous: usize) -> bool {
        let (distance, blank) = (self.manhattan(), self.blank());
        if distance == 0 || distance > moves {
            return distance == 0;
        }
        let cells = Vec::from_iter("UDLR".chars().filter_map(|way| self.next(blank, way)));
        cells.into_iter().filter(|&next| next != previous).any(|next| {
            self.tiles.swap(blank, next);
            let is_solved = self.can_be_solved_in(moves - 1, blank);
            self.tiles.swap(blank, next);
            is_solved
        })
    }

    fn shortest(&self) -> usize {
        (0..).find(|&moves| self.clone().can_be_solved_in(moves, usize::MAX)).unwrap()
    }

    /// Replays the solution, checks the bound, and returns the length.
    fn check(&self, report: &Report) -> usize {
        let moves = report.moves().unwrap_or_else(|| panic!("{:?} for {}", report.status, report.puzzle.start()));
        let (mut tiles, mut blank) = (self.tiles.clone(), self.blank());
        for way in moves {
            let next = self.next(blank, way.letter()).expect("a legal move");
            tiles.swap(std::mem::replace(&mut blank, next), next);
        }
        assert_eq!(tiles, self.goal);
        assert!((self.manhattan()..=moves.len()).contains(&(report.lower_bound as usize)));
        moves.len()
    }

    fn solve(&self, limits: Limits) -> Report {
        self.solve_with(&solver(2), Options { limits, ..Options::default() })
    }

    fn solve_with(&self, solver: &Solver, options: Options) -> Report {
        solver.solve(&self.puzzle(), &Options { seed: options.seed.or(Some(1)), ..options }).unwrap()
    }
}

fn solver(threads: usize) -> Solver {
    Solver::new(Cache::none(), NonZeroUsize::new(threads))
}

fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn nodes(count: u64) -> Limits {
    Limits { nodes: Some(count), ..Limits::default() }
}

fn no_time() -> Limits {
    Limits { time: Some(Duration::ZERO), ..Limits::default() }
}

#[test]
fn the_first_solution_never_fails() {
    let mut random = seeded(1);
    let small = (2..=12).flat_map(|width| (2..=12).map(move |height| (width, height))).filter(|(w, h)| w * h > 16);
    let long = [(2, 40), (40, 2), (3, 100), (256, 2), (2, 256), (256, 5), (33, 70), (64, 64)];
    for (width, height) in small.cycle().take(2000).chain(long) {
        let case = Case::uniform(width, height, &mut random);
        case.check(&case.solve(no_time()));
    }
}

#[test]
fn any_node_limit_gives_a_solution_within_it() {
    let mut random = seeded(2);
    for round in 0..150 {
        let (width, limit) = (random.random_range(2..=30), 1 << (round % 19));
        let case = Case::uniform(width, random.random_range(17_usize.div_ceil(width).max(2)..=30), &mut random);
        let report = case.solve(nodes(limit));
        case.check(&report);
        assert!(report.counts.expanded <= limit);
    }
}

#[test]
fn boards_that_are_finished_in_blocks_reach_any_goal() {
    let mut random = seeded(3);
    for (width, height) in [(26, 27), (31, 23), (23, 45), (70, 11), (4, 170), (256, 3)] {
        let case = Case::uniform(width, height, &mut random);
        assert!(case.check(&case.solve(nodes(2_500_000))) <= case.check(&case.solve(no_time())));
    }
}

#[test]
fn solutions_are_short() {
    let mut random = seeded(4);
    for (side, boards, limit, ratio) in [(5, 8, 400_000, 1.45), (7, 3, 1_000_000, 1.48), (20, 1, 4_000_000, 1.8)] {
        let cases = Vec::from_iter((0..boards).map(|_| Case::uniform(side, side, &mut random)));
        let moves: usize = cases.iter().map(|case| case.check(&case.solve(nodes(limit)))).sum();
        let distance: usize = cases.iter().map(Case::manhattan).sum();
        assert!(moves as f64 <= ratio * distance as f64, "{side}x{side}: {moves} moves for a distance of {distance}");
    }
}

#[test]
fn proofs_agree_with_a_plain_search() {
    let mut random = seeded(5);
    for round in 0..120 {
        let (width, height) = [(5, 5), (2, 9), (6, 3), (7, 6)][round % 4];
        let case = Case::walked(width, height, round / 4, &mut random);
        let shortest = case.shortest();
        let proven = case.solve_with(&solver(2), Options { optimal: true, ..Options::default() });
        assert_eq!((case.check(&proven), proven.is_optimal()), (shortest, true));
        let hurried = case.solve(nodes(1 << (round % 11)));
        assert!((hurried.lower_bound as usize..=case.check(&hurried)).contains(&shortest));
    }
}

#[test]
fn shallow_boards_of_any_size_are_proven() {
    let mut random = seeded(6);
    for side in [10, 20, 100, 256].repeat(5) {
        let case = Case::walked(side, side, 30, &mut random);
        let report = case.solve(nodes(10_000_000));
        assert!(case.check(&report) <= 30 && report.is_optimal());
    }
}

#[test]
fn a_seed_and_a_node_limit_repeat_on_any_number_of_threads() {
    let mut random = seeded(7);
    for side in [6, 12, 28] {
        let case = Case::uniform(side, side, &mut random);
        let options = Options { limits: nodes(600_000), seed: Some(side as u64), ..Options::default() };
        let [one, two, many] = [1, 2, 7].map(|threads| case.solve_with(&solver(threads), options));
        for other in [two, many] {
            assert_eq!((&one.status, one.lower_bound, one.counts), (&other.status, other.lower_bound, other.counts));
        }
    }
}

#[test]
fn no_solution_exceeds_the_depth_limit() {
    let mut random = seeded(8);
    for _ in 0..20 {
        let case = Case::walked(5, 5, 24, &mut random);
        let shortest = case.shortest() as u32;
        let within = |depth| case.solve(Limits { depth: Some(depth), ..nodes(10_000_000) });
        assert_eq!(case.check(&within(shortest)), shortest as usize);
        assert!(matches!(within(shortest - 1).status, Status::Stopped { limit: Limit::Depth, .. }));
    }
    let deep = Case::uniform(8, 8, &mut random);
    let report = deep.solve(Limits { depth: Some(deep.manhattan() as u32 + 60), ..nodes(100_000) });
    assert!(matches!(report.status, Status::Stopped { limit: Limit::Nodes, .. }));
}

#[test]
fn little_memory_narrows_the_beam() {
    let case = Case::uniform(6, 6, &mut seeded(9));
    let widest = |memory| {
        let report = case.solve(Limits { memory: Some(memory), ..nodes(2_000_000) });
        case.check(&report);
        report.counts.max_frontier
    };
    assert_eq!(widest(1000), 0);
    assert!((1..widest(1 << 30)).contains(&widest(2 << 20)));
}

/// Interrupts once the search has done some work.
#[derive(Default)]
struct Impatient(AtomicBool);

impl Monitor for Impatient {
    fn interrupted(&self) -> bool {
        self.0.load(Relaxed)
    }

    fn progress(&self, progress: Progress<'_>) {
        self.0.fetch_or(matches!(progress, Progress::Proof(standing) if standing.expanded > 100_000), Relaxed);
    }
}

#[test]
fn an_interrupt_gives_the_best_so_far() {
    let case = Case::uniform(8, 8, &mut seeded(10));
    let solver = solver(2).with_monitor(Arc::new(Impatient::default()));
    let report = case.solve_with(&solver, Options { optimal: true, ..Options::default() });
    assert!(case.check(&report) < case.check(&case.solve(no_time())) && !report.is_optimal());
}
