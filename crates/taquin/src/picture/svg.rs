//! The search tree as SVG.

use std::fmt::{self, Write};

use super::{
    Tree, tidy,
    tree::{Look, Shown},
};
use crate::{notation::grouped, puzzle::BLANK};

const MARGIN: f64 = 24.0;
const CELL: f64 = 17.0;
const PADDING: f64 = 4.0;
const LINE: f64 = 13.0;
/// The room between neighbours, and between levels.
const GAP: (f64, f64) = (14.0, 34.0);
const INK: &str = "#0f172a";

/// The measures that all nodes share.
struct Card {
    width: f64,
    height: f64,
    board: (f64, f64),
}

impl Tree<'_> {
    /// The picture, ready for a slide.
    pub fn svg(&self) -> String {
        let mut svg = String::new();
        self.write_svg(&mut svg).expect("a string takes any text");
        svg
    }

    fn write_svg(&self, svg: &mut String) -> fmt::Result {
        let (card, title) = (self.card(), self.title().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"));
        let places = tidy::places(&self.nodes.iter().map(|shown| shown.parent).collect::<Vec<_>>());
        let top = MARGIN + 66.0 + 18.0 * self.omissions.len() as f64;
        let tree_width = places.iter().copied().fold(0.0, f64::max) * (card.width + GAP.0) + card.width;
        let text_width = self
            .omissions
            .iter()
            .map(|line| 6.6 * line.len() as f64)
            .fold(10.0 * title.len() as f64, f64::max)
            .max(620.0);
        let width = (tree_width.max(text_width) + 2.0 * MARGIN).ceil();
        let levels = self.nodes.iter().map(|shown| shown.node.g + 1).max().unwrap_or(0);
        let height = top + f64::from(levels) * (card.height + GAP.1);
        let corner = |at: usize| {
            let x = (width - tree_width) / 2.0 + places[at] * (card.width + GAP.0);
            (x.round(), top + f64::from(self.nodes[at].node.g) * (card.height + GAP.1))
        };

        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="11" fill="{INK}">"#
        )?;
        writeln!(svg, r##"<title>{title}</title><rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        self.heading(svg, &title)?;
        writeln!(svg, r#"<g text-anchor="middle">"#)?;
        for (at, shown) in self.nodes.iter().enumerate() {
            let Some((parent, way)) = shown.parent.zip(shown.node.way) else { continue };
            let ((x0, y0), (x1, y1), middle) = (corner(parent), corner(at), card.width / 2.0);
            let (x0, y0, x1, bend) = (x0 + middle, y0 + card.height, x1 + middle, y0 + card.height + GAP.1 / 2.0);
            let (_, colour, thickness, ..) =
                if shown.look == Look::Path { Look::Path.style() } else { Look::Dropped.style() };
            writeln!(
                svg,
                r#"<path d="M{x0} {y0}C{x0} {bend} {x1} {} {x1} {y1}" fill="none" stroke="{colour}" stroke-width="{thickness}"/>"#,
                bend - 8.0
            )?;
            writeln!(
                svg,
                r##"<text x="{}" y="{}" font-size="10" fill="#475569">{}</text>"##,
                if x1 < x0 { x1 - 8.0 } else { x1 + 8.0 },
                y1 - 4.0,
                way.letter()
            )?;
        }
        for (at, shown) in self.nodes.iter().enumerate() {
            card.draw(svg, shown, corner(at))?;
        }
        writeln!(svg, "</g></svg>")
    }

    fn card(&self) -> Card {
        let size = self.trace.report.puzzle.size();
        let board = if size.cells() <= Self::MOST_CELLS {
            (CELL * size.width() as f64, CELL * size.height() as f64)
        } else {
            (0.0, 0.0)
        };
        let (longest, lines) =
            self.nodes.iter().map(Shown::costs).fold((0, 0), |(longest, _), costs| {
                (costs.iter().map(String::len).fold(longest, usize::max), costs.len())
            });
        let width = board.0.max((5.8 * longest as f64).ceil()) + 2.0 * PADDING;
        Card { width, height: board.1 + LINE * lines as f64 + 2.0 * PADDING + 2.0, board }
    }

    fn heading(&self, svg: &mut String, title: &str) -> fmt::Result {
        writeln!(svg, r#"<text x="{MARGIN}" y="{}" font-size="18" font-weight="bold">{title}</text>"#, MARGIN + 12.0)?;
        let (mut x, y) = (MARGIN, MARGIN + 26.0);
        for look in Look::ALL {
            frame(svg, look, (x, y), (20.0, 14.0))?;
            writeln!(svg, r#"<text x="{}" y="{}" font-size="13">{}</text>"#, x + 26.0, y + 12.0, look.style().0)?;
            x += 46.0 + 7.0 * look.style().0.len() as f64;
        }
        badge(svg, Look::Expanded, (x + 8.0, y + 7.0), "1")?;
        writeln!(svg, r#"<text x="{}" y="{}" font-size="13">order of expansion</text>"#, x + 22.0, y + 12.0)?;
        for (line, omission) in self.omissions.iter().enumerate() {
            writeln!(
                svg,
                r##"<text x="{MARGIN}" y="{}" font-size="13" fill="#475569">{omission}</text>"##,
                y + 34.0 + 18.0 * line as f64
            )?;
        }
        Ok(())
    }
}

impl Card {
    fn draw(&self, svg: &mut String, shown: &Shown, (x, y): (f64, f64)) -> fmt::Result {
        let (node, middle) = (shown.node, self.width / 2.0);
        let ink = if shown.look == Look::Dropped { "#7b8798" } else { INK };
        write!(svg, r#"<g class="node" transform="translate({x} {y})" fill="{ink}">"#)?;
        frame(svg, shown.look, (0.0, 0.0), (self.width, self.height))?;
        let (size, left) = (node.board.size(), (middle - self.board.0 / 2.0) as usize);
        for (cell, &tile) in node.board.tiles().iter().enumerate().take_while(|_| self.board.0 > 0.0) {
            let (x, y) = (left + CELL as usize * size.column(cell), PADDING as usize + CELL as usize * size.row(cell));
            if tile == BLANK {
                write!(
                    svg,
                    r#"<rect x="{}" y="{}" width="13" height="13" rx="2" fill="{}" opacity=".45"/>"#,
                    x + 2,
                    y + 2,
                    shown.look.style().1
                )?;
            } else {
                write!(svg, r#"<text x="{}.5" y="{}" font-size="13">{tile}</text>"#, x + 8, y + 13)?;
            }
        }
        if self.board.1 > 0.0 {
            write!(
                svg,
                r#"<path d="M{PADDING} {}H{}" stroke="{ink}" opacity=".2"/>"#,
                self.board.1 + PADDING + 1.0,
                self.width - PADDING
            )?;
        }
        for (line, text) in shown.costs().iter().enumerate() {
            let weight = if text.starts_with('f') { r#" font-weight="bold""# } else { "" };
            write!(
                svg,
                r#"<text x="{middle}" y="{}" font-size="10"{weight}>{text}</text>"#,
                self.board.1 + PADDING + LINE * (line + 1) as f64
            )?;
        }
        if let Some(expansion) = node.expansion {
            badge(svg, shown.look, (2.0, -3.0), &expansion.to_string())?;
        }
        if shown.hidden > 0 {
            write!(
                svg,
                r##"<text x="{}" y="{}" text-anchor="start" font-size="10" fill="#475569">+{}</text>"##,
                middle + 5.0,
                self.height + 12.0,
                grouped(shown.hidden as u64)
            )?;
        }
        writeln!(svg, "</g>")
    }
}

fn frame(svg: &mut String, look: Look, (x, y): (f64, f64), (width, height): (f64, f64)) -> fmt::Result {
    let (_, colour, thickness, fill, dashes) = look.style();
    write!(
        svg,
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="5" fill="{fill}" stroke="{colour}" stroke-width="{thickness}" stroke-dasharray="{dashes}"/>"#
    )
}

/// A number on a pill around `(x, y)`.
fn badge(svg: &mut String, look: Look, (x, y): (f64, f64), number: &str) -> fmt::Result {
    let width = 10.0 + 6.0 * number.len() as f64;
    write!(
        svg,
        r#"<rect x="{}" y="{}" width="{width}" height="14" rx="7" fill="{}"/>"#,
        x - width / 2.0,
        y - 7.0,
        look.style().1
    )?;
    write!(
        svg,
        r##"<text x="{x}" y="{}" text-anchor="middle" font-size="10" font-weight="bold" fill="#fff">{number}</text>"##,
        y + 3.5
    )
}
