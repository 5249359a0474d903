//! The speed-ups, as SVG.

use super::report::times;
use super::row::Row;

// The background is the page's, so these are mid tones that read on white and on black.
const INK: &str = "#768390";
const BAR: &str = "#2f81f7";

const WIDTH: f64 = 760.0;
/// Where a speed-up of one is. The labels are to the left of it.
const ORIGIN: f64 = 310.0;
/// Where the axis ends. The figures are to the right of it.
const END: f64 = 700.0;
const TOP: f64 = 34.0;
const ROW_HEIGHT: f64 = 24.0;
const TICKS: [f64; 10] = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0];

/// A logarithmic scale from one to `most`.
#[derive(Clone, Copy)]
struct Axis {
    most: f64,
}

impl Axis {
    fn holding(rows: &[Row]) -> Self {
        let values = rows.iter().map(|row| row.mean().speed_up());
        let largest = values.fold(2.0, f64::max);
        Axis { most: TICKS.into_iter().find(|&tick| tick >= largest).unwrap_or(largest) }
    }

    fn x(self, speed_up: f64) -> f64 {
        (ORIGIN + (END - ORIGIN) * speed_up.max(1.0).log(self.most)).round()
    }
}

pub(super) fn draw(rows: &[Row]) -> String {
    let (axis, bottom) = (Axis::holding(rows), TOP + ROW_HEIGHT * rows.len() as f64);
    let height = bottom + 26.0;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         viewBox='0 0 {WIDTH} {height}' font-family='sans-serif' font-size='13' fill='{INK}'>\n\
         <title>Speed-up over LLVM</title>\n"
    );
    svg +=
        &text(ORIGIN - 10.0, 14.0, "end", "<tspan font-weight='bold'>Speed-up over LLVM</tspan>");
    for tick in TICKS.into_iter().filter(|&tick| tick <= axis.most) {
        let x = axis.x(tick);
        svg += &format!("<path d='M{x} {TOP}V{bottom}' stroke='{INK}' opacity='0.25'/>\n");
        svg += &text(x, bottom + 12.0, "middle", &format!("{tick}x"));
    }
    for (index, row) in rows.iter().enumerate() {
        svg += &draw_row(row, axis, TOP + ROW_HEIGHT * (index as f64 + 0.5));
    }
    svg + "</svg>\n"
}

fn draw_row(row: &Row, axis: Axis, y: f64) -> String {
    let speed_up = row.mean().speed_up();
    let label =
        format!("{}, {}", row.action, row.inputs).replace('&', "&amp;").replace('<', "&lt;");
    let figure = format!("<tspan font-weight='bold' fill='{BAR}'>{}</tspan>", times(speed_up));
    [
        text(ORIGIN - 10.0, y, "end", &label),
        bar(ORIGIN, axis.x(speed_up), y),
        text(WIDTH - 6.0, y, "end", &figure),
    ]
    .concat()
}

/// Here and below, `y` is the middle.
fn text(x: f64, y: f64, anchor: &str, markup: &str) -> String {
    format!("<text x='{x}' y='{}' text-anchor='{anchor}'>{markup}</text>\n", y + 4.5)
}

fn bar(from: f64, to: f64, y: f64) -> String {
    format!("<path d='M{from} {y}H{to}' stroke='{BAR}' stroke-width='10'/>\n")
}
