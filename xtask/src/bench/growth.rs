//! How the cost of `--gen-rust` grows, on inputs that are large in one way each.

use std::fs;
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};

use super::report::Findings;
use super::setup::Bench;
use crate::process;

/// What the shapes share, and then a paragraph for each.
const SHAPES: &str = include_str!("growth.td");

/// Every shape must finish or be refused within this memory and this time.
const MEMORY_KIB: u64 = 2 << 20;
const SECONDS: f64 = 10.0;
/// A run that takes this much processor time is stopped.
const PATIENCE_SECONDS: u64 = 30;

struct Shape<'a> {
    name: &'a str,
    /// The values of `N`, from small to large.
    sizes: Vec<u32>,
    source: &'a str,
}

impl<'a> Shape<'a> {
    /// The paragraph starts with a line such as `// name: 10 20`.
    fn parse(source: &'a str) -> Option<Self> {
        let (name, sizes) = source.lines().next()?.strip_prefix("// ")?.split_once(": ")?;
        let sizes = sizes.split(' ').map(|size| size.parse().ok()).collect::<Option<_>>()?;
        Some(Self { name, sizes, source })
    }
}

pub(super) fn shapes(bench: &Bench<'_>, findings: &mut Findings) -> Result<()> {
    let (tdgen, text) = (bench.tdgen()?, SHAPES.replace('\r', ""));
    let (common, shapes) = text.split_once("\n\n").context("there are no shapes")?;
    let mut too_costly = Vec::new();
    for source in shapes.split("\n\n") {
        let shape = Shape::parse(source).with_context(|| format!("no sizes in\n{source}"))?;
        for size in shape.sizes.iter().filter(|_| bench.wants(shape.name)) {
            let dir = tempfile::tempdir()?;
            let root = dir.path().join("Shape.td");
            fs::write(&root, format!("{common}\ndefvar N = {size};\n{}\n", shape.source))?;
            let mut command = Command::new(&tdgen);
            command.arg("--gen-rust").arg("--out-dir").arg(dir.path().join("out")).arg(root);
            let command = process::limited_to(&command, MEMORY_KIB, PATIENCE_SECONDS);
            let (cost, output) = bench.stopwatch.attempt(&command)?;

            let ending = orderly_ending(&output).with_context(|| shape.name.to_owned())?;
            let words = ending.as_deref().unwrap_or("ran out of memory or time");
            findings.add_timing(
                format_args!("{}, {size}", shape.name),
                format_args!("{cost}: {words}"),
            );
            // Other work on the machine stretches the wall time, and threads shrink it.
            if ending.is_none() || cost.wall.min(cost.cpu) > SECONDS {
                too_costly.push(shape.name);
                break;
            }
        }
    }
    ensure!(too_costly.is_empty(), "over {SECONDS} s or 2 GB: {}", too_costly.join("; "));
    Ok(())
}

/// How a run ended, unless it crashed or was stopped. An error that states no limit is a mistake
/// in the shape.
fn orderly_ending(output: &Output) -> Result<Option<String>> {
    let errors = String::from_utf8_lossy(&output.stderr);
    let reason = errors.lines().find_map(|line| line.strip_prefix("error: "));
    Ok(match (output.status.code(), reason) {
        (Some(0), _) => Some("finished".to_owned()),
        (Some(1), Some(reason)) => {
            let is_limit = ["at most", "more than", "too many"].iter().any(|w| reason.contains(w));
            ensure!(is_limit, "{errors:.1000}");
            Some(format!("refused ({reason})"))
        }
        _ => None,
    })
}
