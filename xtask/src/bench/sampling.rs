//! How often work is run, and how its samples become one figure.

use anyhow::Result;

use super::row::Race;
use crate::stopwatch::Cost;

/// Does a piece of work once, and says what that took.
pub(super) type Run<'a> = &'a dyn Fn() -> Result<Cost>;

pub(super) struct Sampler {
    /// How many samples to take, if that is not to depend on how long they are.
    pub runs: Option<u32>,
}

impl Sampler {
    /// The median costs of tdgen's way and of LLVM's, run by turns.
    pub(super) fn race(&self, input: &str, ours: Run<'_>, theirs: Run<'_>) -> Result<Race> {
        let [ours, theirs] = self.medians([ours, theirs])?;
        Ok(Race { input: input.to_owned(), ours, theirs })
    }

    pub(super) fn median(&self, run: Run<'_>) -> Result<Cost> {
        self.medians([run]).map(|[cost]| cost)
    }

    fn medians<const N: usize>(&self, sides: [Run<'_>; N]) -> Result<[Cost; N]> {
        let mut samples = [const { Vec::new() }; N];
        let (mut rounds, mut quickest) = (0, f64::INFINITY);
        while rounds < self.runs.unwrap_or_else(|| rounds_for(quickest)) {
            let mut seconds = 0.0;
            for (side, samples) in sides.iter().zip(&mut samples) {
                let cost = side()?;
                seconds += cost.wall;
                samples.push(cost);
            }
            (rounds, quickest) = (rounds + 1, quickest.min(seconds));
        }
        Ok(samples.map(|costs| Cost::summary(&costs, median)))
    }
}

/// Short runs are the noisiest, and the cheapest to repeat.
fn rounds_for(seconds: f64) -> u32 {
    match seconds {
        ..0.1 => 9,
        ..1.0 => 5,
        _ => 3,
    }
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) / 2].midpoint(samples[samples.len() / 2])
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn sides_take_turns_and_short_ones_more() {
        for (seconds, rounds) in [(0.002, 9), (0.2, 5), (60.0, 3)] {
            let order = RefCell::new(String::new());
            let side = |letter| {
                order.borrow_mut().push(letter);
                // The first run is from a cold cache.
                let wall = if order.borrow().len() == 1 { 100.0 } else { seconds };
                Ok(Cost { wall, ..Cost::default() })
            };
            let race = Sampler { runs: None }.race("", &|| side('a'), &|| side('b')).unwrap();
            assert_eq!((order.take(), race.ours.wall), ("ab".repeat(rounds), seconds));
        }
    }
}
