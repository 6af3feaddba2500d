//! Learns the files in `weights/` from the search's own solutions of random boards, in about a quarter of an hour:
//!
//! ```text
//! cargo test --release -p taquin --lib learn_weights -- --ignored --nocapture
//! ```
//!
//! Of all the boards in a layer, one turns out to lead to the solution. The weights are fitted so that a softmax of
//! the scores picks that board from among its rivals. Better weights give shorter solutions, which teach better weights.

use std::{ops::RangeInclusive, sync::LazyLock};

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{
    evaluation::{self, Piece},
    features::{self, FIRST_BEND, FIRST_OF_CELL, FIRST_OF_HOME, Feature, NEAR, PAIRS, STAGES},
    search::Beam,
    weights::{Shape, Weights},
};
use crate::{
    anytime::{
        budget::Budget,
        grid::{Grid, Rect, Spot},
        sweep::sweep,
    },
    platform::{Limits, Watch},
};

/// The points of score that make a board e times less likely to lead to the solution.
const SCALE: f32 = 256.0;
/// The boards that a lesson sets against the one that led to the solution.
const RIVALS: usize = 7;
const LAYERS_PER_LESSON: usize = 4;
/// The last layers of a search that is stuck teach only how to get stuck.
const DEAD_END: usize = 20;

/// How many features there are.
static COUNT: LazyLock<usize> =
    LazyLock::new(|| 1 + PAIRS.iter().flatten().flatten().fold(0, |a, &b| b.max(a)) as usize);

/// A series of random boards to learn from.
struct Course {
    shape: Shape,
    widths: RangeInclusive<usize>,
    heights: RangeInclusive<usize>,
    boards: usize,
    beam_width: usize,
    /// The first learning rate. It falls to nothing over the course.
    rate: f32,
}

const PRIMER: Course =
    Course { shape: Shape::Small, widths: 5..=7, heights: 5..=7, boards: 2400, beam_width: 300, rate: 0.01 };
const NARROW: Course =
    Course { shape: Shape::Narrow, widths: 2..=3, heights: 6..=16, boards: 3000, beam_width: 200, rate: 0.005 };
const SMALL: Course = Course { boards: 18_000, beam_width: 600, rate: 0.003, ..PRIMER };
const MEDIUM: Course =
    Course { shape: Shape::Medium, widths: 8..=12, heights: 8..=11, boards: 3000, beam_width: 400, rate: 0.003 };
const LARGE: Course =
    Course { shape: Shape::Large, widths: 13..=24, heights: 13..=24, boards: 1000, beam_width: 200, rate: 0.003 };

#[test]
#[ignore = "rewrites the weights"]
fn learn_weights() {
    let mut primed = Learner::new();
    primed.take(&PRIMER);
    std::thread::scope(|scope| {
        for courses in [&[NARROW][..], &[SMALL], &[MEDIUM, LARGE]] {
            let mut learner = primed.clone();
            scope.spawn(move || courses.iter().for_each(|course| learner.take(course)));
        }
    });
}

impl Course {
    /// A uniformly random board, whose blank belongs in a corner half the time. A large one is swept, as in a search.
    fn board(&self, random: &mut ChaCha8Rng) -> Grid {
        let area = Rect::sized(random.random_range(self.widths.clone()), random.random_range(self.heights.clone()));
        let mut homes = Vec::from_iter(area.spots());
        let blank_home = if random.random() { area.max } else { homes[random.random_range(0..area.cells())] };
        let mut grid = loop {
            homes.shuffle(random);
            let blank = area.spots().zip(&homes).find(|&(_, &home)| home == blank_home).expect("a blank").0;
            let grid = Grid::with_homes(area, blank, homes.clone());
            if grid.is_solvable() {
                break grid;
            }
        };
        if let Shape::Large = self.shape {
            let (watch, enough) = (Watch::start(Limits::default(), &(), 1), random.random_range(1.5..11.0));
            sweep(&mut grid, &mut Vec::new(), enough, &mut Budget::new(&watch, 1 << 30, 0), random);
        }
        grid
    }
}

/// Weights under RMSProp. A stage's weight is the sum of its own part and of a part that all stages share.
#[derive(Clone)]
struct Learner {
    /// A row for each stage, and then the shared row.
    parts: Vec<Vec<f32>>,
    mean_squares: Vec<Vec<f32>>,
}

impl Learner {
    /// Starts from a cost that is convex in each tile's distance.
    fn new() -> Self {
        let mut parts = vec![vec![0.0; *COUNT]; STAGES + 1];
        parts[STAGES][FIRST_BEND..][..16].fill(0.25);
        parts[STAGES][FIRST_BEND..][..2].fill(1.0);
        Self { parts, mean_squares: vec![vec![30.0; *COUNT]; STAGES + 1] }
    }

    fn weights(&self) -> Weights {
        let sums = self.parts[..STAGES].iter().flat_map(|own| own.iter().zip(&self.parts[STAGES]));
        Weights(sums.map(|(own, shared)| ((own + shared) * SCALE).round() as i16).collect())
    }

    fn take(&mut self, course: &Course) {
        let mut random = ChaCha8Rng::seed_from_u64(course.boards as u64);
        let (mut moves, mut distance, mut stuck) = (0, 0, 0);
        for done in 1..=course.boards {
            let (grid, weights) = (course.board(&mut random), self.weights());
            let (slopes, length) = slopes(&grid, &weights, course.beam_width, &mut random);
            self.climb(slopes, course.rate * (1.0 - done as f32 / course.boards as f32));
            match length {
                Some(length) => (moves, distance) = (moves + length, distance + grid.distance()),
                None => stuck += 1,
            }
            if done % (course.boards / 10) == 0 {
                let ratio = moves as f32 / distance as f32;
                println!("{:?}, {done} boards: {ratio:.3} times Manhattan, {stuck} stuck", course.shape);
                (moves, distance, stuck) = (0, 0, 0);
                save(course.shape, &weights);
            }
        }
    }

    fn climb(&mut self, mut slopes: Vec<Vec<f32>>, rate: f32) {
        slopes.push((0..*COUNT).map(|feature| slopes.iter().map(|stage| stage[feature]).sum()).collect());
        let states = self.parts.iter_mut().flatten().zip(self.mean_squares.iter_mut().flatten());
        for ((part, mean_square), slope) in states.zip(slopes.into_iter().flatten()) {
            *mean_square += (slope * slope - *mean_square) / 100.0;
            *part += rate * slope / (mean_square.sqrt() + 0.3);
        }
    }
}

/// Searches `grid`. Returns the gradient of the log-likelihood for each stage, and the length of any solution.
fn slopes(grid: &Grid, weights: &Weights, width: usize, random: &mut ChaCha8Rng) -> (Vec<Vec<f32>>, Option<usize>) {
    let (mut beam, mut lessons) = (Beam::new(grid, weights, usize::MAX, 0), Vec::new());
    while !beam.is_over() {
        beam.advance(width, || true);
        if beam.len() > width / 2 && beam.leader.depth % LAYERS_PER_LESSON == 0 {
            let rivals = (0..RIVALS).map(|_| beam.board(random.random_range(0..beam.len())).to_vec());
            lessons.push((beam.leader.depth, beam.stage, Vec::from_iter(rivals)));
        }
    }
    let (path, is_solved) = (beam.path(beam.record), beam.record.distance == 0);
    lessons.retain(|&(depth, ..)| depth + if is_solved { 0 } else { DEAD_END } <= path.len());

    let (mut slopes, mut winner, mut played) = (vec![vec![0.0; *COUNT]; STAGES], grid.clone(), 0);
    for (depth, stage, mut boards) in lessons {
        winner.play(&path[std::mem::replace(&mut played, depth)..depth]);
        boards.push(beam.evaluation.board(&winner));
        let lists: Vec<_> = boards.iter().map(|board| features_of(board, grid, &beam.evaluation.near)).collect();
        let weights = weights.of(stage);
        let term = |&(feature, amount): &Feature| f32::from(weights[feature]) * amount;
        let scores: Vec<f32> = lists.iter().map(|list| list.iter().map(term).sum::<f32>() / SCALE).collect();
        for (place, list) in lists.iter().enumerate() {
            let chance = 1.0 / scores.iter().map(|other| (scores[place] - other).exp()).sum::<f32>();
            let error = chance - f32::from(place == RIVALS);
            list.iter().for_each(|&(feature, amount)| slopes[stage][feature] += error * amount);
        }
    }
    (slopes, is_solved.then_some(path.len()))
}

/// Each feature of `board`, which has the area and the goal of `grid`, with its amount.
fn features_of(board: &[Piece], grid: &Grid, near: &[[u16; NEAR.len()]]) -> Vec<Feature> {
    let (spots, pairs): (Vec<Spot>, _) = (grid.area.spots().collect(), &*PAIRS);
    let mut list = Vec::with_capacity(40 * spots.len());
    for (cell, &spot) in spots.iter().enumerate() {
        let (home, own) = (spots[evaluation::home(board[cell])], evaluation::symbol(board[cell]));
        let (distance, blank_home) = (spot.distance(home), grid.blank_home());
        if home == blank_home {
            list.extend(features::of_blank(distance));
        } else if distance > 0 {
            features::of_way(home - spot).for_each(|feature| list.push(feature));
            list.extend(features::of_end(FIRST_OF_CELL, spot, distance, grid.area, blank_home));
            list.extend(features::of_end(FIRST_OF_HOME, home, distance, grid.area, blank_home));
        }
        let later = pairs.iter().zip(near[cell].map(usize::from)).filter(|&(_, other)| other > cell);
        list.extend(later.map(|(pairs, other)| (pairs[own][evaluation::symbol(board[other])].into(), 1.0)));
    }
    list
}

fn save(shape: Shape, weights: &Weights) {
    let line = |stage| Vec::from_iter(weights.of(stage).iter().map(i16::to_string)).join(" ") + "\n";
    let name = format!("{shape:?}").to_lowercase();
    let path = format!("{}/src/anytime/beam/weights/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    std::fs::write(path, String::from_iter((0..STAGES).map(line))).expect("the weights can be written");
}
