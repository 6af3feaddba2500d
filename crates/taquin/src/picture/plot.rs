use plotters::{
    coord::{Shift, ranged1d::ValueFormatter, types::RangedCoordf64},
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::notation::grouped;

/// Colours that readers with any common colour blindness can tell apart (Okabe and Ito).
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(40, 40, 40),
    RGBColor(140, 140, 140),
];
const FONT: &str = "Helvetica, Arial, sans-serif";
const GRID: RGBColor = RGBColor(226, 232, 240);

type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// A chart's words.
#[derive(Clone, Debug, Default)]
pub struct Plot {
    /// Above the chart.
    pub title: String,
    /// Under the horizontal axis.
    pub x_label: String,
    /// Beside the vertical axis.
    pub y_label: String,
}

/// Points that are joined by a line.
#[derive(Clone, Debug)]
pub struct Series {
    /// Its name in the legend.
    pub name: String,
    /// From left to right.
    pub points: Vec<(f64, f64)>,
}

impl Plot {
    /// Lines, with a legend. `logarithmic` says which of the two axes are.
    pub fn lines(&self, series: &[Series], logarithmic: [bool; 2]) -> String {
        let span = |axis: usize| {
            let values = || series.iter().flat_map(|series| &series.points).map(|&(x, y)| [x, y][axis]);
            let (low, high) = (values().reduce(f64::min).unwrap_or(1.0), values().reduce(f64::max).unwrap_or(1.0));
            let margin = if high > low { (high - low) / 20.0 } else { 1.0 };
            if logarithmic[axis] { low / 1.5..high * 1.5 } else { low - margin..high + margin }
        };
        let (x, y) = (span(0), span(1));
        self.draw(560, |area| match logarithmic {
            [false, false] => self.draw_lines(area, series, RangedCoordf64::from(x), RangedCoordf64::from(y)),
            [false, true] => self.draw_lines(area, series, RangedCoordf64::from(x), LogCoord::from(y.log_scale())),
            [true, false] => self.draw_lines(area, series, LogCoord::from(x.log_scale()), RangedCoordf64::from(y)),
            [true, true] => self.draw_lines(area, series, LogCoord::from(x.log_scale()), LogCoord::from(y.log_scale())),
        })
    }

    fn draw_lines<X, Y>(&self, area: &Area, series: &[Series], x: X, y: Y) -> Drawn
    where
        X: Ranged<ValueType = f64> + ValueFormatter<f64>,
        Y: Ranged<ValueType = f64> + ValueFormatter<f64>,
    {
        let (area, legend) = area.split_horizontally(740);
        let mut chart =
            ChartBuilder::on(&area).margin(16).x_label_area_size(50).y_label_area_size(90).build_cartesian_2d(x, y)?;
        self.mesh(&mut chart.configure_mesh()).draw()?;
        for ((place, series), colour) in (0..).zip(series).zip(COLOURS.iter().cycle()) {
            chart.draw_series(LineSeries::new(series.points.iter().copied(), colour.stroke_width(2)))?;
            chart.draw_series(series.points.iter().map(|&point| Circle::new(point, 4, colour.filled())))?;
            legend.draw(&Circle::new((12, 30 + 24 * place), 5, colour.filled()))?;
            legend.draw_text(&series.name, &beside(), (24, 30 + 24 * place))?;
        }
        Ok(())
    }

    /// A bar for each count, at 0, 1, 2 and so on.
    pub(super) fn histogram(&self, counts: &[u64]) -> String {
        let (across, top) = (-0.7..counts.len() as f64 - 0.3, 1.05 * counts.iter().copied().max().unwrap_or(1) as f64);
        self.draw(560, |area| {
            let mut chart = ChartBuilder::on(area)
                .margin(16)
                .x_label_area_size(50)
                .y_label_area_size(110)
                .build_cartesian_2d(across, 0.0..top)?;
            self.mesh(&mut chart.configure_mesh()).disable_x_mesh().draw()?;
            let bar = |(x, &count): (u32, &u64)| {
                Rectangle::new([(f64::from(x) - 0.4, 0.0), (f64::from(x) + 0.4, count as f64)], COLOURS[0].filled())
            };
            chart.draw_series((0..).zip(counts).map(bar)).map(drop)
        })
    }

    /// A horizontal bar for each name, on a logarithmic scale, with a note at its end. A bar that is not `true` is grey.
    pub(super) fn bars(&self, bars: &[(&str, u64, String, bool)]) -> String {
        let (rows, longest) = (bars.len() as f64, bars.iter().map(|bar| bar.1).max().unwrap_or(1).max(10) as f64);
        self.draw(130 + 44 * bars.len() as u32, |area| {
            let scale = (0.8..longest.powf(1.45)).log_scale();
            let mut chart = ChartBuilder::on(area)
                .margin(16)
                .margin_left(230)
                .margin_right(50)
                .x_label_area_size(50)
                .build_cartesian_2d(scale, 0.0..rows)?;
            self.mesh(&mut chart.configure_mesh()).disable_y_mesh().draw()?;
            for (row, (name, value, note, is_complete)) in bars.iter().rev().enumerate() {
                let (y, end, colour) =
                    (row as f64 + 0.5, (*value as f64).max(0.8), COLOURS[if *is_complete { 0 } else { 7 }]);
                chart.draw_series([Rectangle::new([(0.8, y - 0.32), (end, y + 0.32)], colour.filled())])?;
                let name = Text::new(name.to_string(), (-10, 0), beside().pos(Pos::new(HPos::Right, VPos::Center)));
                chart.draw_series([
                    EmptyElement::at((0.8, y)) + name,
                    EmptyElement::at((end, y)) + Text::new(note.clone(), (8, 0), beside()),
                ])?;
            }
            Ok(())
        })
    }

    fn draw(&self, height: u32, body: impl FnOnce(&Area) -> Drawn) -> String {
        let mut svg = String::new();
        let drawn = (|| {
            let area = SVGBackend::with_string(&mut svg, (1000, height)).into_drawing_area();
            area.fill(&WHITE)?;
            body(&area.margin(12, 0, 0, 0).titled(&self.title, (FONT, 26))?)?;
            area.present()
        })();
        drawn.expect("a string takes any text");
        svg
    }

    fn mesh<'a, 'b, 'c, 'm, X, Y>(&self, mesh: &'m mut Mesh<'a, 'b, 'c, X, Y>) -> &'m mut Mesh<'a, 'b, 'c, X, Y>
    where
        X: Ranged<ValueType = f64> + ValueFormatter<f64>,
        Y: Ranged<ValueType = f64> + ValueFormatter<f64>,
    {
        let mesh = mesh.x_desc(&self.x_label).y_desc(&self.y_label).label_style((FONT, 17)).axis_desc_style((FONT, 19));
        mesh.x_label_formatter(&tick)
            .y_label_formatter(&tick)
            .max_light_lines(0)
            .bold_line_style(GRID)
            .axis_style(COLOURS[7])
    }
}

type Mesh<'a, 'b, 'c, X, Y> = plotters::chart::MeshStyle<'a, 'b, X, Y, SVGBackend<'c>>;

fn beside() -> TextStyle<'static> {
    TextStyle::from((FONT, 18)).pos(Pos::new(HPos::Left, VPos::Center))
}

fn tick(value: &f64) -> String {
    if *value >= 1000.0 { grouped(value.round() as u64) } else { ((value * 1e6).round() / 1e6 + 0.0).to_string() }
}
