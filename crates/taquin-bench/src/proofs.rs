//! Proofs of the 24-puzzle. The peer is Korf's program, whose time is its published nodes over its pace.

use anyhow::{Result, ensure};

use crate::harness::{
    Bench,
    Tables::{self, Empty, Kept},
    Timing, column, faster,
};

pub fn run(bench: &Bench) -> Result<()> {
    // Times the chosen boards of a public set, and checks that each is proven at its published length.
    let prove = |name: &str, options: &str, tables: Tables, is_chosen: &dyn Fn(usize, f64) -> bool| -> Result<Timing> {
        let all = bench
            .public(&format!("{name}.txt"))?
            .into_iter()
            .zip(column(&bench.public(&format!("{name}.lengths"))?, 0)?);
        let (boards, lengths): (Vec<_>, Vec<_>) =
            all.enumerate().filter(|(place, (_, length))| is_chosen(*place, *length)).map(|(_, case)| case).unzip();
        bench.write("chosen.txt", &boards.join("\n"))?;
        if tables == Kept {
            bench.run("tables build --size 5", Kept)?;
        }
        let timing = bench.run(&format!("solve chosen.txt --optimal --memory 8GB --format json {options}"), tables)?;
        ensure!(
            bench.numbers("length")? == lengths && bench.numbers("lower_bound")? == lengths,
            "wrong lengths for {name}"
        );
        Ok(timing)
    };
    let standard = |count: usize, options: &str, tables| {
        prove("korf-felner50", &format!("--goal blank-first {options}"), tables, &|place, _| place < count)
    };

    let mut alone = None;
    bench.row("The first 20 of `korf-felner50.txt`, one thread, against Korf", || {
        let Timing { seconds, megabytes } = *alone.insert(standard(20, "--threads 1", Kept)?);
        let theirs = column(&bench.public("korf-felner50.tsv")?[1..=20], 2)?.iter().sum::<f64>() / bench.korf_pace()?;
        let detail = format!("{seconds:.0} s against {theirs:.0} s, {:.1} GB", megabytes / 1000.0);
        let (figure, target, is_met) = faster(detail, theirs / seconds, 10.0);
        Ok((figure, format!("{target}, 8 GB"), is_met && megabytes <= 8000.0))
    })?;
    bench.row("The first 20, two threads against one", || {
        let one = alone.map_or_else(|| standard(20, "--threads 1", Kept), Ok)?.seconds;
        let two = standard(20, "--threads 2", Kept)?.seconds;
        Ok(faster(format!("{two:.1} s against {one:.1} s"), one / two, 1.8))
    })?;
    bench.row("The first board, empty cache", || bench.within(standard(1, "--threads 2", Empty)?.seconds, 5.0))?;
    bench.row("`deepcubea24.txt`: those of the first 50 with up to 90 moves", || {
        let timing = prove("deepcubea24", "--threads 2", Kept, &|place, length| place < 50 && length <= 90.0)?;
        Ok((
            format!("all {} proven in {:.0} s", bench.numbers("length")?.len(), timing.seconds),
            "all proven".into(),
            true,
        ))
    })
}
