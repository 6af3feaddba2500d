//! The anytime solver above 16 cells. Each board has a process and two threads of its own.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use taquin::picture::{Plot, Series};

use crate::harness::{Bench, Tables::Empty, column};

/// The K for which the times below are meant.
const NOMINAL_K: f64 = 2.05;
const IMAGES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/images");

/// The side, the number of boards, the seconds for each, and the most moves for each unit of Manhattan distance.
const UNIFORM: [(usize, usize, f64, f64); 5] =
    [(6, 20, 1.0, 1.40), (7, 20, 1.5, 1.44), (10, 10, 5.0, 1.52), (20, 5, 5.0, 1.80), (100, 3, 5.0, 1.80)];

/// Sums over the boards of a set.
#[derive(Default)]
struct Totals {
    boards: f64,
    moves: f64,
    manhattan: f64,
    seconds: f64,
    slowest: f64,
    megabytes: f64,
}

pub fn run(bench: &Bench) -> Result<()> {
    // A slower machine gets no more time than the targets name.
    let k = bench.k()?.min(NOMINAL_K);
    let scaled = |seconds: f64| seconds * k / NOMINAL_K;
    let against_mean = |boards: &[String], goal, seconds: f64, theirs: &[f64], excess: f64| {
        let totals = solve(bench, boards, goal, scaled(seconds))?;
        let (ours, theirs) = (totals.moves / totals.boards, theirs.iter().sum::<f64>() / totals.boards);
        let figure = format!("{ours:.2} moves ({:+.2}%); {}", 100.0 * (ours / theirs - 1.0), totals.cost());
        let is_met = ours <= theirs * (1.0 + excess / 100.0) && totals.slowest <= 1.1 * scaled(seconds);
        Ok((figure, format!("{theirs:.2} + {excess}%"), is_met))
    };
    let against_manhattan = |boards: &[String], seconds: f64, allowed: f64, most: f64| {
        let totals = solve(bench, boards, "blank-last", scaled(seconds))?;
        let is_met = totals.ratio() <= most && totals.slowest <= scaled(allowed);
        Ok((format!("{:.3} times Manhattan; {}", totals.ratio(), totals.cost()), format!("{most} times"), is_met))
    };

    bench.row("`korf-felner50.txt`, 1 s", || {
        let shortest = column(&bench.public("korf-felner50.lengths")?, 0)?;
        against_mean(&bench.public("korf-felner50.txt")?, "blank-first", 1.0, &shortest, 1.5)
    })?;
    for (side, count, seconds, most) in UNIFORM {
        bench.row(&format!("`uniform{side}x{side}.txt`, first {count}, {seconds} s"), || {
            against_manhattan(&uniform(bench, side, count)?, seconds, 1.1 * seconds, most)
        })?;
        let count = count.div_ceil(2);
        bench.row(&format!("{count} fresh {side}x{side} boards, {seconds} s"), || {
            against_manhattan(&fresh(bench, side, count)?, seconds, 1.1 * seconds, most)
        })?;
    }
    bench.row("`uniform100x100.txt`, first solution in 0.1 s", || {
        against_manhattan(&uniform(bench, 100, 3)?, 0.0, 0.1, 3.9)
    })?;
    bench.row("One fresh 256x256 board, 2 s", || against_manhattan(&fresh(bench, 256, 1)?, 2.0, 2.2, 3.9))?;
    for name in ["deepcubea35", "deepcubea48"] {
        bench.row(&format!("`{name}.txt`, first 20, 10 s"), || {
            let theirs = column(&bench.public(&format!("{name}.tsv"))?[1..=20], 1)?;
            against_mean(&bench.public(&format!("{name}.txt"))?[..20], "blank-last", 10.0, &theirs, 4.0)
        })?;
    }
    bench.row("Plots of length against time", || {
        plot(bench)?;
        Ok(("written to `docs/images`".into(), String::new(), true))
    })
}

/// Draws this machine's curves, and the peers' figures from `docs/large-boards.md`.
fn plot(bench: &Bench) -> Result<()> {
    let curve = |name: &str, boards: &[String], times: &[f64]| -> Result<Series> {
        let point = |&seconds| solve(bench, boards, "blank-last", seconds).map(|t| (t.seconds / t.boards, t.ratio()));
        Ok(Series { name: format!("Taquin, {name}"), points: times.iter().map(point).collect::<Result<_>>()? })
    };
    let peer = |name: &str, seconds, ratio| Series { name: name.into(), points: vec![(seconds, ratio)] };
    let draw = |file: &str, title: &str, series: &[Series]| {
        let (x_label, y_label) = ("Seconds for a board".into(), "Moves / Manhattan distance".into());
        let svg = Plot { title: title.into(), x_label, y_label }.lines(series, [true, false]);
        fs::create_dir_all(IMAGES).and_then(|()| fs::write(format!("{IMAGES}/{file}"), svg))
    };
    let (times, theirs) = ([0.02, 0.06, 0.2, 0.6], &bench.public("deepcubea48.tsv")?[1..=10]);
    let [moves, seconds, manhattan] = [1, 3, 4].map(|place| column(theirs, place).map(|all| all.iter().sum::<f64>()));
    let middle = [
        curve("7x7", &uniform(bench, 7, 10)?, &times)?,
        curve("10x10", &uniform(bench, 10, 5)?, &[0.06, 0.2, 0.6, 2.0])?,
        curve("deepcubea48", &bench.public("deepcubea48.txt")?[..10], &times)?,
        peer("Psyho, 7x7", 2.7, 1.49),
        peer("Psyho, 10x10", 9.0, 1.56),
        peer("DeepCubeA (GPU)", seconds? / 10.0, moves? / manhattan?),
    ];
    draw("large-boards.svg", "Length against time, 7x7 and 10x10", &middle)?;
    let times = [0.0, 0.2, 0.6, 2.0, 5.0];
    let huge = [
        curve("20x20", &uniform(bench, 20, 1)?, &times)?,
        curve("100x100", &uniform(bench, 100, 1)?, &times)?,
        peer("Row by row, 100x100", 18.0, 3.93),
    ];
    Ok(draw("huge-boards.svg", "Length against time, 20x20 and 100x100", &huge)?)
}

fn uniform(bench: &Bench, side: usize, count: usize) -> Result<Vec<String>> {
    Ok(bench.public(&format!("uniform{side}x{side}.txt"))?[..count].into())
}

fn fresh(bench: &Bench, side: usize, count: usize) -> Result<Vec<String>> {
    bench.run(&format!("generate --size {side} --count {count} --seed {}", taquin::fresh_seed()), Empty)?;
    Ok(bench.output()?.lines().map(Into::into).collect())
}

fn solve(bench: &Bench, boards: &[String], goal: &str, seconds: f64) -> Result<Totals> {
    let mut totals = Totals::default();
    for board in boards {
        bench.write("one.txt", board)?;
        let run =
            bench.run(&format!("solve one.txt --goal {goal} --time {seconds} --threads 2 --format json"), Empty)?;
        let (moves, manhattan) = replay(&serde_json::from_str(&bench.output()?)?)?;
        totals = Totals {
            boards: totals.boards + 1.0,
            moves: totals.moves + moves as f64,
            manhattan: totals.manhattan + manhattan as f64,
            seconds: totals.seconds + run.seconds,
            slowest: totals.slowest.max(run.seconds),
            megabytes: totals.megabytes.max(run.megabytes),
        };
    }
    Ok(totals)
}

/// Checks an answer without the library. Returns its length and the board's Manhattan distance.
fn replay(answer: &Value) -> Result<(usize, usize)> {
    let [board, goal] = ["board", "goal"].map(|key| serde_json::from_value::<Vec<usize>>(answer[key].clone()));
    let (mut board, goal, width) = (board?, goal?, answer["width"].as_u64().context("no width")? as usize);
    let mut cells = vec![(0, 0); board.len()];
    board.iter().enumerate().for_each(|(cell, &tile)| cells[tile] = (cell % width, cell / width));
    let distance =
        |(home, &tile): (usize, &usize)| cells[tile].0.abs_diff(home % width) + cells[tile].1.abs_diff(home / width);
    let manhattan = goal.iter().enumerate().filter(|&(_, &tile)| tile != 0).map(distance).sum();
    let ((mut x, mut y), moves) = (cells[0], answer["moves"].as_str().context("no solution")?);
    for way in moves.chars() {
        let from = y * width + x;
        x = (x + usize::from(way == 'R')).wrapping_sub((way == 'L').into());
        y = (y + usize::from(way == 'D')).wrapping_sub((way == 'U').into());
        ensure!(x < width && y < board.len() / width, "a move leaves the board");
        board.swap(from, y * width + x);
    }
    ensure!(board == goal, "a solution misses the goal");
    Ok((moves.len(), manhattan))
}

impl Totals {
    fn ratio(&self) -> f64 {
        self.moves / self.manhattan
    }

    fn cost(&self) -> String {
        format!("at most {:.3} s and {:.0} MB", self.slowest, self.megabytes)
    }
}
