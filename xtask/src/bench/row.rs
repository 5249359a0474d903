//! Work that both programs did, and the goal for it.

use serde::{Deserialize, Serialize};

use crate::stopwatch::Cost;

/// What one input cost each side.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Race {
    pub input: String,
    pub ours: Cost,
    pub theirs: Cost,
}

impl Race {
    pub(super) fn speed_up(&self) -> f64 {
        self.theirs.wall / self.ours.wall
    }

    pub(super) fn memory_share(&self) -> f64 {
        self.ours.memory / self.theirs.memory
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Goal {
    /// In the geometric mean of the inputs.
    pub speed_up: f64,
    /// On every input.
    pub least_speed_up: Option<f64>,
    /// On every input.
    pub memory_share: Option<f64>,
}

impl Goal {
    pub(super) fn times(speed_up: f64) -> Self {
        Goal { speed_up, least_speed_up: None, memory_share: None }
    }

    pub(super) fn none_under(self, speed_up: f64) -> Self {
        Goal { least_speed_up: Some(speed_up), ..self }
    }

    pub(super) fn in_memory(self, share: f64) -> Self {
        Goal { memory_share: Some(share), ..self }
    }
}

/// One kind of work, on one input or more.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Row {
    /// The command or option.
    pub action: String,
    /// The input, or what several are called together.
    pub inputs: String,
    pub goal: Goal,
    pub races: Vec<Race>,
}

impl Row {
    pub(super) fn single(action: &str, goal: Goal, race: Race) -> Self {
        Row { action: action.to_owned(), inputs: race.input.clone(), goal, races: vec![race] }
    }

    /// `kind` follows a count, as in "25 targets".
    pub(super) fn several(action: &str, kind: &str, goal: Goal, races: Vec<Race>) -> Self {
        let inputs = match &races[..] {
            [only] => only.input.clone(),
            all => format!("{} {kind}", all.len()),
        };
        Row { action: action.to_owned(), inputs, goal, races }
    }

    /// The geometric mean of the races.
    pub(super) fn mean(&self) -> Race {
        let mean = |side: fn(&Race) -> Cost| {
            Cost::summary(&Vec::from_iter(self.races.iter().map(side)), |all| {
                (all.iter().copied().map(f64::ln).sum::<f64>() / all.len() as f64).exp()
            })
        };
        Race {
            input: self.inputs.clone(),
            ours: mean(|race| race.ours),
            theirs: mean(|race| race.theirs),
        }
    }

    pub(super) fn least_speed_up(&self) -> f64 {
        self.races.iter().map(Race::speed_up).fold(f64::INFINITY, f64::min)
    }

    pub(super) fn most_memory_share(&self) -> f64 {
        self.races.iter().map(Race::memory_share).fold(0.0, f64::max)
    }

    /// The parts of the goal that are not met.
    pub(super) fn shortfalls(&self) -> Vec<&'static str> {
        let Goal { speed_up, least_speed_up, memory_share } = self.goal;
        let parts = [
            ("speed", self.mean().speed_up() < speed_up),
            ("least speed-up", least_speed_up.is_some_and(|least| self.least_speed_up() < least)),
            ("memory", memory_share.is_some_and(|most| self.most_memory_share() > most)),
        ];
        parts.into_iter().filter_map(|(part, is_short)| is_short.then_some(part)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_of_a_goal_is_judged() {
        let race = |(speed_up, memory)| Race {
            input: String::new(),
            ours: Cost { wall: 1.0, cpu: 1.0, memory },
            theirs: Cost { wall: speed_up, cpu: 1.0, memory: 1.0 },
        };
        let goal = Goal::times(5.0).none_under(3.0).in_memory(0.5);
        let judge = |races: [_; 2]| Row::several("", "", goal, races.map(race).into()).shortfalls();
        assert!(judge([(3.0, 0.5), (9.0, 0.1)]).is_empty());
        assert_eq!(judge([(3.0, 0.5), (8.0, 0.1)]), ["speed"]);
        assert_eq!(judge([(2.0, 0.1), (50.0, 0.6)]), ["least speed-up", "memory"]);
    }
}
