use std::io::{self, BufWriter, Write};

use serde_json::json;
use taquin::{
    Row,
    lab::{Fate, Side, Trace, TraceNode},
    notation::{MoveStyle, counted},
    picture::Tree,
};

use super::json_line;
use crate::{
    exit::Exit,
    flags::{Cuts, Method},
    input::Input,
    terminal, text,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// text: the open and closed lists; json: events; svg and dot: the tree
    #[arg(short, long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    cuts: Cuts,
    #[command(flatten)]
    method: Method,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Svg,
    Dot,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let (puzzle, options) = (args.input.one()?, args.method.options());
    let trace = args.method.rules.machine.cores.solver().trace(&puzzle, &options)?;
    if let (Format::Svg | Format::Dot, Some(reason)) = (args.format, trace.report.reason()) {
        terminal::note(reason);
    }
    terminal::clear();
    let mut out = BufWriter::new(io::stdout().lock());
    match args.format {
        Format::Text => worked_exercise(&trace, &args, &mut out),
        Format::Json => events(&trace, &mut out),
        Format::Svg => out.write_all(Tree::new(&trace, args.cuts.max_nodes).svg().as_bytes()),
        Format::Dot => out.write_all(Tree::new(&trace, args.cuts.max_nodes).dot().as_bytes()),
    }?;
    out.flush()?;
    Ok(Exit::of(&trace.report, options.optimal))
}

/// The bound of the round that `node` begins, if it begins one.
fn new_bound(trace: &Trace, node: &TraceNode) -> Option<f64> {
    trace.bounds.get(node.round).copied().filter(|_| node.parent.is_none())
}

fn events(trace: &Trace, out: &mut impl Write) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Event<T> {
        event: &'static str,
        #[serde(flatten)]
        fields: T,
    }
    let mut made = 0;
    let mut generate = |out: &mut dyn Write, end: usize| {
        trace.nodes[std::mem::replace(&mut made, end)..end].iter().try_for_each(|node| {
            if let Some(bound) = new_bound(trace, node) {
                out.write_all(json_line(&json!({"event": "round", "round": node.round, "bound": bound})).as_bytes())?;
            }
            out.write_all(
                json_line(&Event { event: if node.parent.is_some() { "generate" } else { "root" }, fields: node })
                    .as_bytes(),
            )
        })
    };
    for (number, step) in (1..).zip(&trace.steps) {
        generate(out, step.children.start)?;
        let node = &trace.nodes[step.node];
        let event = if node.expansion.is_some() {
            "expand"
        } else if node.on_path {
            "goal"
        } else {
            "skip"
        };
        out.write_all(
            json_line(&json!({"event": event, "step": number, "id": node.id, "expansion": node.expansion})).as_bytes(),
        )?;
    }
    generate(out, trace.nodes.len())?;
    out.write_all(json_line(&Event { event: "result", fields: Row::from(&trace.report) }).as_bytes())
}

fn worked_exercise(trace: &Trace, args: &Args, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{}", text::puzzle(&trace.report.puzzle))?;
    if let Some(root) = trace.nodes.first() {
        let key = if root.f.is_some() { "f" } else { "g" };
        writeln!(
            out,
            "Nodes are named as they are made. The open list runs from the next node, each with its {key}.\n"
        )?;
    }
    let mut lists = trace.lists();
    for number in 1..=args.cuts.max_steps {
        let Some(step) = lists.advance() else { break };
        let node = &trace.nodes[step.node];
        if let Some(bound) = new_bound(trace, node) {
            writeln!(out, "Round {}, with bound {bound}\n", node.round + 1)?;
        }
        let action = match (node.expansion, node.side) {
            (Some(_), Side::Forward) => "expand",
            (Some(_), Side::Backward) => "expand backwards",
            (None, _) if node.on_path => "the goal is",
            (None, _) => "at the limit, leave",
        };
        writeln!(out, "Step {number}: {action} {}", describe(node))?;
        for child in &trace.nodes[step.children.clone()] {
            let fate = match (child.fate, child.replaces) {
                (_, Some(old)) => format!("cheaper, replaces n{old}"),
                (Fate::Cheaper, None) => "shallower, opened again".into(),
                (Fate::Open, _) => "opened".into(),
                (Fate::Duplicate, _) => "seen before".into(),
                (Fate::Cut, _) => if trace.bounds.is_empty() { "not chosen" } else { "beyond the bound" }.into(),
            };
            writeln!(out, "  {} -> {}  {fate}", child.way.map_or(' ', |way| way.letter()), describe(child))?;
        }
        let waiting = |node: &TraceNode| format!("n{}({})", node.id, node.f.unwrap_or(node.g.into()));
        let (open, closed) = (lists.open(), lists.closed());
        let (more_open, more_closed) =
            (open.len().saturating_sub(args.cuts.max_list), closed.len().saturating_sub(args.cuts.max_list));
        let open =
            open.take(args.cuts.max_list).map(waiting).chain((more_open > 0).then(|| format!("and {more_open} more")));
        let closed = closed.skip(more_closed).map(|node| format!("n{}", node.id));
        let closed = (more_closed > 0).then(|| format!("{more_closed} older, then")).into_iter().chain(closed);
        writeln!(
            out,
            "  Open:   {}\n  Closed: {}\n",
            Vec::from_iter(open).join(" "),
            Vec::from_iter(closed).join(" ")
        )?;
    }
    if trace.steps.len() > args.cuts.max_steps {
        writeln!(
            out,
            "{} left out: --max-steps shows more.\n",
            counted(trace.steps.len() - args.cuts.max_steps, "later step")
        )?;
    }
    write!(out, "{}", text::report(&trace.report, MoveStyle::Blank, false))
}

fn describe(node: &TraceNode) -> String {
    let estimate = node.h.zip(node.f).map(|(h, f)| format!(" h={h} f={f}")).unwrap_or_default();
    format!("n{}  {}  g={}{estimate}", node.id, text::line(&node.board), node.g)
}
