//! The auto engine up to 16 cells. Each time is that of the whole process.

use anyhow::{Result, ensure};

use crate::harness::{
    Bench,
    Tables::{self, Empty, Kept},
    Timing, column, faster,
};

pub fn run(bench: &Bench) -> Result<()> {
    // Times a public set, and checks every length.
    let public = |name: &str, threads: usize, tables: Tables| -> Result<Timing> {
        bench.public(&format!("{name}.txt"))?;
        if tables == Kept {
            bench.run("tables build --size 4 --goal blank-first", Kept)?;
        }
        let timing = bench.median(
            3,
            &format!("solve {name}.txt --goal blank-first --format json --threads {threads}"),
            tables,
        )?;
        let lengths = column(&bench.public(&format!("{name}.lengths"))?, 0)?;
        ensure!(bench.numbers("length")? == lengths, "wrong lengths for {name}");
        Ok(timing)
    };
    let speed_up = |one: Timing, two: Timing| {
        faster(format!("{:.3} s against {:.3} s", two.seconds, one.seconds), one.seconds / two.seconds, 1.7)
    };
    // Times fresh boards with their tables ready.
    let fresh = |shape: &str, count: usize| {
        bench.run(&format!("tables build {shape}"), Kept)?;
        bench.run(&format!("generate {shape} --count {count} --seed 1"), Kept)?;
        bench.keep_output("fresh.txt")?;
        bench.median(3, &format!("solve fresh.txt {shape} --format json --threads 2"), Kept)
    };

    bench.row("`random15.txt`, one thread", || bench.within_both(public("random15", 1, Kept)?, 0.2, 300.0))?;
    bench.row("`hardest15.txt`, one thread", || bench.within(public("hardest15", 1, Kept)?.seconds, 1.0))?;
    for name in ["random15", "hardest15"] {
        bench.row(&format!("`{name}.txt`, two threads against one"), || {
            Ok(speed_up(public(name, 1, Kept)?, public(name, 2, Kept)?))
        })?;
    }
    bench.row("The hardest single board, two threads against one", || {
        public("hardest15", 2, Kept)?;
        let work = bench.numbers("expanded")?;
        let hardest = (0..work.len()).max_by_key(|&board| work[board] as u64).unwrap_or(0);
        bench.write("one.txt", &bench.public("hardest15.txt")?[hardest])?;
        // The two take turns, so that a drift in the machine's pace hits both.
        let on = |threads| bench.run(&format!("solve one.txt --goal blank-first --threads {threads}"), Kept);
        let mut pairs = (0..21).map(|_| Ok((on(1)?, on(2)?))).collect::<Result<Vec<_>>>()?;
        pairs.sort_by(|a, b| (a.0.seconds / a.1.seconds).total_cmp(&(b.0.seconds / b.1.seconds)));
        Ok(speed_up(pairs[10].0, pairs[10].1))
    })?;
    bench.row("`korf100.txt`, empty cache", || bench.within(public("korf100", 2, Empty)?.seconds, 0.37))?;
    for (work, size, share) in [("One random 15-puzzle, empty cache", 4, 0.1), ("One 8-puzzle, empty cache", 3, 0.005)]
    {
        bench.row(&format!("{work}: the mean of 40"), || {
            let solve = |seed| {
                bench.run(&format!("generate --size {size} --seed {seed}"), Kept)?;
                bench.keep_output("one.txt")?;
                Ok(bench.run("solve one.txt --threads 2", Empty)?.seconds)
            };
            let times = (0..40).map(solve).collect::<Result<Vec<f64>>>()?;
            let (figure, target, is_met) = bench.within(times.iter().sum::<f64>() / 40.0, share)?;
            Ok((format!("{figure}; slowest {:.3} s", times.iter().copied().fold(0.0, f64::max)), target, is_met))
        })?;
    }
    bench.row("Building the strongest 4x4 tables", || {
        bench.within(bench.run("tables build --size 4 --goal blank-first --threads 2", Empty)?.seconds, 2.0)
    })?;
    bench.row("All 181,440 8-puzzles, from a file to JSON", || {
        bench.write("all.txt", &all_eight_puzzles())?;
        let timing = bench.median(5, "solve all.txt --format json --threads 2", Empty)?;
        ensure!(bench.output()?.lines().count() == 181_440, "boards are missing");
        bench.within(timing.seconds, 0.1)
    })?;
    let edge = "1,0,2,3,4,5,6,7,8,9,10,11,12,13,14,15";
    for (name, goal) in
        [("`blank-last`", "blank-last"), ("`snail`", "snail"), ("a goal with the blank on an edge", edge)]
    {
        bench.row(&format!("1,000 fresh 15-puzzles to {name}"), || {
            bench.within(fresh(&format!("--size 4 --goal {goal}"), 1000)?.seconds, 1.0)
        })?;
    }
    for size in ["3x4", "3x5", "2x7", "2x8"] {
        bench.row(&format!("100 fresh {size} boards"), || {
            bench.within(fresh(&format!("--size {size}"), 100)?.seconds, 5.0)
        })?;
    }
    Ok(())
}

fn all_eight_puzzles() -> String {
    let goal = crate::peer::GOAL;
    let boards = pathfinding::prelude::bfs_reach(goal, |&board| crate::peer::successors(board));
    boards.map(|board| crate::peer::tiles(board).map(|tile| tile.to_string()).join(" ") + "\n").collect()
}
