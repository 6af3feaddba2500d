use std::fmt::Write;

use taquin::{
    BLANK, Puzzle,
    lab::{Explanation, Term, Working},
};

use super::{json_line, print};
use crate::{
    exit::Exit,
    flags::{Cores, TextOrJson},
    input::Input,
    text,
};

/// Text shows no more terms of a heuristic than this, nor tiles of a term.
const MOST_SHOWN: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[arg(short, long, value_enum, default_value = "text", ignore_case = true)]
    format: TextOrJson,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let puzzle = args.input.one()?;
    let explanation = Cores::default().solver().explain(&puzzle);
    print(if args.format == TextOrJson::Json {
        json_line(&explanation.json(&puzzle))
    } else {
        as_text(&puzzle, &explanation)
    })?;
    Ok(if explanation.solvable { Exit::Success } else { Exit::Rejected })
}

fn as_text(puzzle: &Puzzle, explanation: &Explanation) -> String {
    let mut page = text::puzzle(puzzle)
        + if explanation.solvable { "This board is solvable.\n" } else { "This board is unsolvable.\n" };
    page.extend(explanation.argument.iter().map(|sentences| text::paragraph(sentences)));
    for (name, working) in &explanation.heuristics {
        let _ = match working {
            Ok(Working { value, terms }) => {
                write!(page, "\n{name} = {value}\n{}", terms.iter().take(MOST_SHOWN).map(term).collect::<String>())
            }
            Err(reason) => writeln!(page, "\n{reason}"),
        };
        if let Ok(Working { terms, .. }) = working
            && terms.len() > MOST_SHOWN
        {
            let _ = writeln!(page, "        and {} more, which --format json lists", terms.len() - MOST_SHOWN);
        }
    }
    page
}

fn term(Term { tiles, reason, value }: &Term) -> String {
    let names: Vec<_> =
        tiles.iter().take(MOST_SHOWN).map(|&tile| if tile == BLANK { "_".into() } else { tile.to_string() }).collect();
    let subject = match tiles[..] {
        [] => String::new(),
        [BLANK] => "the blank: ".into(),
        [tile] => format!("tile {tile}: "),
        _ => format!("tiles {}{}: ", names.join(", "), if tiles.len() > MOST_SHOWN { ", …" } else { "" }),
    };
    format!("{value:>6}  {subject}{reason}\n")
}
