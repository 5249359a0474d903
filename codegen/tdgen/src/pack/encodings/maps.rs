//! Maps from a field's value to what it stands for.

use rustc_hash::FxHashMap;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{EncodingTable, MapEntry};
use tdgen_target::{Numbers, RegisterClassId, Representation, Target};

use crate::pack::Storage;
use crate::pack::pool::{self, ListPool, fit};

/// The longest map. A sparser class or list is searched instead.
const MAX_LENGTH: u16 = 1024;

/// A map's place among the entries.
#[derive(Clone, Copy, Default)]
pub(super) struct Map {
    pub(super) start: u32,
    /// 0 if there is no map.
    pub(super) length: u16,
}

pub(super) struct Maps {
    entries: Vec<u32>,
    known: FxHashMap<Vec<MapEntry>, Map>,
    gates: ListPool<u16>,
}

impl Maps {
    pub(super) fn new() -> Self {
        let (entries, gates) = (vec![MapEntry::new(0, 0).0], ListPool::new("lists of predicates"));
        Self { entries, known: FxHashMap::default(), gates }
    }

    /// The least value that stands for a member of `class`, and the map that starts there.
    pub(super) fn registers(
        &mut self,
        target: &Target,
        class: RegisterClassId,
        representation: &Representation,
        known: u64,
    ) -> Result<(u16, Map), Diagnostic> {
        let file = &target.register_file;
        let members = file.classes[class].members.iter().copied();
        let number = |id| representation.number_of(id, file.registers[id].encoding);
        let members = members.map(|id| (number(id) & known as u16, id));
        let values = members.clone().map(|(value, _)| value);
        let base = values.clone().min().unwrap_or(0);
        let Some(last) = values.max().map(|most| most - base).filter(|&last| last < MAX_LENGTH)
        else {
            return Ok((0, Map::default()));
        };
        let mut entries = vec![MapEntry::ABSENT; usize::from(last) + 1];
        // Backwards, so that the first member with a value is the one that stays.
        for (value, id) in members.rev() {
            let gate = self.gates.add(pool::indices(&file.registers[id].predicates))?;
            entries[usize::from(value - base)] = MapEntry::new(pool::index(id), gate);
        }
        Ok((base, self.add(entries)?))
    }

    /// The map that gives each of `numbers` its own distance from the least.
    pub(super) fn numbers(&mut self, numbers: &Numbers) -> Result<Map, Diagnostic> {
        let last = u16::try_from(numbers.max.abs_diff(numbers.min)).ok();
        let Some(last) = last.filter(|&last| last < MAX_LENGTH) else { return Ok(Map::default()) };
        let entry = |rank: u16| match numbers.contains(numbers.min + i64::from(rank)) {
            true => MapEntry::new(rank, 0),
            false => MapEntry::ABSENT,
        };
        self.add((0..=last).map(entry).collect())
    }

    fn add(&mut self, entries: Vec<MapEntry>) -> Result<Map, Diagnostic> {
        let start = fit(self.entries.len(), "register encodings")?;
        Ok(*self.known.entry(entries).or_insert_with_key(|entries| {
            self.entries.extend(entries.iter().map(|entry| entry.0));
            Map { start, length: pool::position(entries.len()) }
        }))
    }

    /// `table` with the members that hold maps.
    pub(super) fn finish(self, table: EncodingTable, storage: &Storage) -> EncodingTable {
        EncodingTable {
            maps: storage.slice(self.entries),
            gates: self.gates.finish(storage),
            ..table
        }
    }
}
