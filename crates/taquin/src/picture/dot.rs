//! The search tree in Graphviz's language.

use std::fmt::Write;

use super::{
    Tree,
    tree::{Look, Shown},
};
use crate::puzzle::BLANK;

impl Tree<'_> {
    /// The tree for `dot` to lay out.
    pub fn dot(&self) -> String {
        let title = self.title().replace('\\', "\\\\").replace('"', "\\\"");
        let caption = [vec![title], self.omissions.clone()].concat().join("\\n");
        let mut dot = format!(
            "digraph search {{\n  graph [label=\"{caption}\", labelloc=t, ordering=out, fontname=Helvetica];\n"
        );
        dot += "  node [shape=box, margin=0.04, fontname=Helvetica, fontsize=11];\n  edge [arrowhead=none, fontname=Helvetica, fontsize=10];\n";
        for shown in &self.nodes {
            let (id, (_, colour, thickness, fill, _)) = (shown.node.id, shown.look.style());
            let outline = ["solid", "solid", "dashed", "dotted"][shown.look as usize];
            let style = format!(
                "style=\"rounded,filled,{outline}\", color=\"{colour}\", fillcolor=\"{fill}\", penwidth={thickness}"
            );
            let _ = writeln!(dot, "  n{id} [label=<{}>, {style}];", label(shown));
            if let Some((parent, way)) = shown.node.parent.zip(shown.node.way) {
                let (_, colour, thickness, ..) =
                    if shown.look == Look::Path { Look::Path } else { Look::Dropped }.style();
                let _ = writeln!(
                    dot,
                    "  n{parent} -> n{id} [label=\" {}\", color=\"{colour}\", penwidth={thickness}];",
                    way.letter()
                );
            }
        }
        dot + "}\n"
    }
}

fn label(shown: &Shown) -> String {
    let board = &shown.node.board;
    let across = |text: String| format!("<tr><td colspan=\"{}\">{text}</td></tr>", board.size().width());
    let cell =
        |&tile| if tile == BLANK { "<td bgcolor=\"#94a3b8\"> </td>".to_owned() } else { format!("<td>{tile}</td>") };
    let rows = board.rows().filter(|_| board.size().cells() <= Tree::MOST_CELLS);
    let rows = rows.map(|row| format!("<tr>{}</tr>", row.iter().map(cell).collect::<String>()));
    let number = shown.node.expansion.map(|expansion| across(format!("<b>#{expansion}</b>")));
    let notes = shown.costs().into_iter().chain((shown.hidden > 0).then(|| format!("+{}", shown.hidden))).map(across);
    format!(
        "<table border=\"0\" cellspacing=\"0\">{}</table>",
        number.into_iter().chain(rows).chain(notes).collect::<String>()
    )
}
