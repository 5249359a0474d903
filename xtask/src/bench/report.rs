//! What the suites found, and its tables in Markdown.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::path::Path;

use anyhow::{Context, Error, Result};
use serde::{Deserialize, Serialize};

use super::row::{Goal, Race, Row};
use crate::llvm::Missing;

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Findings {
    pub rows: Vec<Row>,
    /// Work that has no counterpart in LLVM, and its figure.
    timings: Vec<[String; 2]>,
    /// What was not measured, and why.
    gaps: Vec<String>,
}

/// Each finding is also printed as it is made, to show progress.
impl Findings {
    pub(super) fn add_row(&mut self, row: Row) {
        if !row.races.is_empty() {
            eprintln!("  {}, {}: {:.1}x", row.action, row.inputs, row.mean().speed_up());
            self.rows.push(row);
        }
    }

    pub(super) fn add_timing(&mut self, work: impl Display, figure: impl Display) {
        eprintln!("  {work}: {figure}");
        self.timings.push([work.to_string(), figure.to_string()]);
    }

    pub(super) fn lack(&mut self, work: &str, error: &Error) {
        let why = error.downcast_ref().map_or_else(|| format!("{error:#}"), Missing::to_string);
        eprintln!("  not measured: {work}: {why}");
        self.gaps.push(format!("{work}: {why}"));
    }

    /// `need`, which `work` cannot do without. If that is a part of LLVM that is missing, says so.
    pub(super) fn unless_missing<T>(&mut self, work: &str, need: Result<T>) -> Result<Option<T>> {
        match need {
            Err(error) if error.is::<Missing>() => {
                self.lack(work, &error);
                Ok(None)
            }
            need => need.map(Some),
        }
    }
}

/// The findings of each suite, by its name.
#[derive(Default, Deserialize, Serialize)]
pub(super) struct Results(BTreeMap<String, Findings>);

impl Results {
    /// There are none if there is no such file.
    pub(super) fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        serde_json::from_slice(&fs::read(path)?)
            .with_context(|| format!("{} does not hold the benchmark's results", path.display()))
    }

    pub(super) fn write(&self, path: &Path) -> Result<()> {
        fs::write(path, serde_json::to_vec(self)?)
            .with_context(|| format!("cannot write {}", path.display()))
    }

    pub(super) fn insert(&mut self, suite: &str, findings: Findings) {
        self.0.insert(suite.to_owned(), findings);
    }

    /// The findings of `suites`, together.
    pub(super) fn in_order<'a>(mut self, suites: impl Iterator<Item = &'a str>) -> Findings {
        let mut all = Findings::default();
        for findings in suites.filter_map(|suite| self.0.remove(suite)) {
            all.rows.extend(findings.rows);
            all.timings.extend(findings.timings);
            all.gaps.extend(findings.gaps);
        }
        all
    }
}

/// With `each`, a row of several inputs also gets a table of its own.
pub(super) fn markdown(findings: &Findings, each: bool) -> String {
    let mut text = String::new();
    for row in findings.rows.iter().filter(|row| each && row.races.len() > 1) {
        let mut races = Vec::from_iter(&row.races);
        races.sort_by(|a, b| a.speed_up().total_cmp(&b.speed_up()));
        let title = format!("`{}`", row.action);
        let heads = [&title, "tdgen", "The other", "Speed-up", "Share of memory"];
        text += &table(heads, races.into_iter().map(race_cells));
    }
    let heads = ["Work", "tdgen", "The other", "Speed-up", "Share of memory", "Goal", "Met"];
    text += &table(heads, findings.rows.iter().map(row_cells));
    text += &table(["Work", "Cost"], findings.timings.iter().cloned());
    if !findings.gaps.is_empty() {
        text += "\nNot measured:\n\n";
        text.extend(findings.gaps.iter().map(|gap| format!("- {gap}\n")));
    }
    text
}

/// Nothing, if there are no rows.
fn table<const N: usize>(heads: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let body = String::from_iter(rows.map(|cells| format!("| {} |\n", cells.join(" | "))));
    match body.is_empty() {
        true => body,
        false => format!("\n| {} |\n|{}\n{body}", heads.join(" | "), " --- |".repeat(N)),
    }
}

fn race_cells(race: &Race) -> [String; 5] {
    let (speed, memory) = (times(race.speed_up()), percent(race.memory_share()));
    [race.input.clone(), race.ours.to_string(), race.theirs.to_string(), speed, memory]
}

fn row_cells(row: &Row) -> [String; 7] {
    let [inputs, ours, theirs, mut speed, mut memory] = race_cells(&row.mean());
    if row.races.len() > 1 {
        speed += &format!(" (least {})", times(row.least_speed_up()));
        memory += &format!(" (most {})", percent(row.most_memory_share()));
    }
    let met = match &row.shortfalls()[..] {
        [] => "Yes".to_owned(),
        parts => format!("No: {}", parts.join(", ")),
    };
    [format!("`{}`, {inputs}", row.action), ours, theirs, speed, memory, goal_cell(row.goal), met]
}

fn goal_cell(goal: Goal) -> String {
    let mut cell = format!("{}x", goal.speed_up);
    cell.extend(goal.least_speed_up.map(|least| format!(", none under {least}x")));
    cell.extend(goal.memory_share.map(|share| format!(", {} of the memory", percent(share))));
    cell
}

/// Rounded down, so that a near miss does not read as its goal.
pub(super) fn times(speed_up: f64) -> String {
    format!("{:.1}x", (10.0 * speed_up).floor() / 10.0)
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
