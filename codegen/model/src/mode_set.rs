//! Sets of hardware modes.

use crate::HwModeId;

/// Some hardware modes, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModeSet(u64);

impl ModeSet {
    /// Every mode.
    pub const ALL: Self = Self(u64::MAX);

    /// Bit `n` stands for mode `n`.
    pub fn bits(self) -> u64 {
        self.0
    }

    /// Whether `mode` is a member.
    pub fn contains(self, mode: HwModeId) -> bool {
        self.0 >> mode.index() & 1 != 0
    }

    /// Whether some mode is in both.
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Each distinct choice that `choose` makes in one of `modes`, with the modes that have it. If they
    /// all make the same, its set is [`ALL`](Self::ALL).
    pub(crate) fn group<T: PartialEq>(
        modes: impl Iterator<Item = HwModeId>,
        mut choose: impl FnMut(HwModeId) -> Option<T>,
    ) -> Vec<(Self, T)> {
        let (mut groups, mut every) = (Vec::<(Self, T)>::new(), 0);
        for mode in modes {
            let bit = 1 << mode.index();
            every |= bit;
            let Some(choice) = choose(mode) else { continue };
            match groups.iter_mut().find(|(_, other)| *other == choice) {
                Some((set, _)) => set.0 |= bit,
                None => groups.push((Self(bit), choice)),
            }
        }
        if let [(only, _)] = &mut groups[..]
            && only.0 == every
        {
            *only = Self::ALL;
        }
        groups
    }
}
