use std::{path::PathBuf, time::Duration};

use bytesize::ByteSize;
use serde::Serialize;
use taquin::{
    Algorithm, Options, Puzzle, fresh_seed,
    lab::{Comparison, DepthRow, Run},
    notation::{counted, grouped},
};

use super::{json_line, print, save, svg_path};
use crate::{exit::Exit, flags::Methods, input::Input, terminal, text};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[arg(short, long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    /// Also plot the nodes expanded
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    methods: Methods,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    #[value(alias = "md")]
    Markdown,
    Csv,
    Json,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let (mut puzzles, mut exit) = (Vec::new(), Exit::Success);
    for record in args.input.records()? {
        match record.puzzle {
            Ok(puzzle) => puzzles.push(puzzle),
            Err(error) => {
                terminal::complain(error);
                exit = Exit::BadInput;
            }
        }
    }
    if puzzles.is_empty() {
        return Ok(exit);
    }
    let Methods { algorithm, heuristic, weight, rules } = &args.methods;
    let mut base = rules.options();
    let seed = *base.seed.get_or_insert_with(fresh_seed);
    let methods = Comparison::methods(algorithm, heuristic, weight, &base);
    let comparison = rules.machine.cores.solver().compare(&puzzles, &methods)?;

    let (runs, by_depth) = (comparison.runs.concat(), comparison.by_depth());
    let is_markdown = args.format == Format::Markdown;
    print(match (args.format, &puzzles[..]) {
        (Format::Text, [puzzle]) => text::puzzle(puzzle) + &one_board(&runs, false) + &footnote(&puzzles, &methods),
        (Format::Markdown, [_]) => one_board(&runs, true) + &footnote(&puzzles, &methods),
        (Format::Text | Format::Markdown, _) => many_boards(&by_depth, is_markdown) + &footnote(&puzzles, &methods),
        (format, [_]) => records(&runs, format)?,
        (format, _) => records(&by_depth, format)?,
    })?;
    if matches!(args.format, Format::Csv | Format::Json)
        && rules.options().seed.is_none()
        && is_random(&puzzles, &methods)
    {
        terminal::note(format_args!("seed: {seed}"));
    }
    if let Some(path) = &args.plot {
        save(path, &comparison.plot())?;
    }
    Ok(exit.max(if puzzles.iter().all(Puzzle::is_solvable) { Exit::Success } else { Exit::Rejected }))
}

fn is_random(puzzles: &[Puzzle], methods: &[Options]) -> bool {
    let is_anytime = |options: &Options| puzzles.iter().any(|puzzle| options.call_for_proof(puzzle) == Ok(true));
    methods.iter().any(|options| options.algorithm == Some(Algorithm::HillClimb) || is_anytime(options))
}

fn records(rows: &[impl Serialize], format: Format) -> anyhow::Result<String> {
    if format == Format::Json {
        return Ok(rows.iter().map(json_line).collect());
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.serialize(row))?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

const COSTS: [&str; 6] = ["Expanded", "Generated", "Peak frontier", "Memory", "Time", "Branching"];

/// The cells under [`COSTS`].
fn costs([expanded, generated, frontier, memory, seconds, branching]: [Option<f64>; 6]) -> [String; 6] {
    let count = |mean: f64| {
        if mean < 100.0 && mean.fract() != 0.0 { format!("{mean:.1}") } else { grouped(mean.round() as u64) }
    };
    [
        expanded.map(count),
        generated.map(count),
        frontier.map(count),
        memory.map(|bytes| ByteSize(bytes as u64).display().si().to_string()),
        seconds.map(|seconds| text::duration(Duration::from_secs_f64(seconds))),
        branching.map(|factor| format!("{factor:.2}")),
    ]
    .map(or_dash)
}

fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| "-".into())
}

fn one_board(runs: &[Run], is_markdown: bool) -> String {
    let row = |run: &Run| {
        let result = match run.limit {
            Some("depth") if run.algorithm == Some("hill-climb") => "gave up".into(),
            Some("interrupt") => "interrupted".into(),
            Some(limit) => format!("{} limit", limit.trim_end_matches('s')),
            None => run.status.into(),
        };
        let shortest = run.length.map(|_| run.shortest.map_or("unknown", |is| if is { "yes" } else { "no" }).into());
        let [expanded, generated, frontier, memory] =
            [run.expanded, run.generated, run.max_frontier, run.memory].map(|count| Some(count as f64));
        let costs = costs([expanded, generated, frontier, memory, Some(run.seconds), run.branching_factor]);
        [
            &[run.method.clone(), result, or_dash(run.length.map(|length| grouped(length as u64))), or_dash(shortest)]
                [..],
            &costs,
        ]
        .concat()
    };
    text::table(
        &[&["Method", "Result", "Length", "Shortest"][..], &COSTS].concat(),
        runs.iter().map(row),
        2,
        is_markdown,
    )
}

fn many_boards(rows: &[DepthRow], is_markdown: bool) -> String {
    let share = |share: f64| format!("{:.0}%", 100.0 * share);
    let row = |row: &DepthRow| {
        let (depth, length) =
            (or_dash(row.depth.map(|depth| depth.to_string())), or_dash(row.length.map(|mean| format!("{mean:.1}"))));
        let first = [
            depth,
            row.method.clone(),
            row.boards.to_string(),
            share(row.solved),
            row.stopped.to_string(),
            length,
            or_dash(row.shortest.map(share)),
        ];
        [
            &first[..],
            &costs([row.expanded, row.generated, row.max_frontier, row.memory, row.seconds, row.branching_factor]),
        ]
        .concat()
    };
    let header = [&["Depth", "Method", "Boards", "Solved", "At a limit", "Length", "Shortest"][..], &COSTS].concat();
    text::table(&header, rows.iter().map(row), 2, is_markdown)
}

/// The rules in force.
fn footnote(puzzles: &[Puzzle], methods: &[Options]) -> String {
    let (first, goal) = (&methods[0], puzzles[0].goal());
    let mut note = String::new();
    if puzzles.len() > 1 {
        let name = taquin::NamedGoal::of(goal).map_or_else(|| text::line(goal), |name| name.to_string());
        let goal = if puzzles.iter().all(|puzzle| puzzle.goal() == goal) {
            format!("the goal {name}")
        } else {
            "their own goals".into()
        };
        note += &format!("{} to {goal}; means are over the boards solved. ", counted(puzzles.len(), "board"));
    }
    let goal_test =
        methods.iter().map(|options| options.goal_test).find(|&test| test != Default::default()).unwrap_or_default();
    note += &format!("Move order {}, tie-break {}, goal test {goal_test}", first.move_order, first.tie_break);
    note.extend(first.seed.filter(|_| is_random(puzzles, methods)).map(|seed| format!(", seed {seed}")));
    note.extend(
        methods.iter().find_map(|options| options.limits.nodes).map(|nodes| format!(", node limit {}", grouped(nodes))),
    );
    format!("\n{}", text::paragraph(&(note + ".")))
}
