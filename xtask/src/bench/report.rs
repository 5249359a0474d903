//! The table of results.

use super::Cost;

/// One piece of work, or several summed up.
#[derive(Clone)]
pub(crate) struct Row {
    pub work: String,
    ours: Cost,
    theirs: Cost,
    /// The least speed-up and the greatest share of memory, if it sums up several rows.
    worst: Option<(f64, f64)>,
}

impl Row {
    /// A row from the result of [`race`](super::race). It is printed at once, to show progress.
    pub(crate) fn measured(work: impl Into<String>, [ours, theirs]: [Cost; 2]) -> Row {
        let row = Row { work: work.into(), ours, theirs, worst: None };
        println!("  {}: {:.1}x ({ours} against {theirs})", row.work, row.speed_up());
        row
    }

    /// The geometric mean of `rows`.
    pub(crate) fn mean(work: impl Into<String>, rows: &[Row]) -> Row {
        let mean = |side: fn(&Row) -> Cost| {
            let costs: Vec<_> = rows.iter().map(side).collect();
            Cost::summary(&costs, |all| {
                (all.iter().copied().map(f64::ln).sum::<f64>() / all.len() as f64).exp()
            })
        };
        let slowest = rows.iter().map(Row::speed_up).fold(f64::INFINITY, f64::min);
        let largest = rows.iter().map(Row::memory_share).fold(0.0, f64::max);
        Row {
            work: work.into(),
            ours: mean(|row| row.ours),
            theirs: mean(|row| row.theirs),
            worst: Some((slowest, largest)),
        }
    }

    pub(super) fn speed_up(&self) -> f64 {
        self.theirs.wall / self.ours.wall
    }

    fn memory_share(&self) -> f64 {
        self.ours.memory / self.theirs.memory
    }
}

/// `rows` in Markdown.
pub(super) fn table(rows: &[Row]) -> String {
    let mut table =
        "| Work | tdgen | LLVM | Speed-up | Share of memory |\n| --- | --- | --- | --- | --- |\n"
            .to_owned();
    for row in rows {
        let Row { work, ours, theirs, worst } = row;
        let (mut speed, mut memory) =
            (format!("{:.1}x", row.speed_up()), format!("{:.0}%", 100.0 * row.memory_share()));
        if let Some((slowest, largest)) = worst {
            speed += &format!(" (least {slowest:.1}x)");
            memory += &format!(" (most {:.0}%)", 100.0 * largest);
        }
        table += &format!("| {work} | {ours} | {theirs} | {speed} | {memory} |\n");
    }
    table
}
