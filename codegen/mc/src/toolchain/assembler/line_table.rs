//! `.file` and `.loc`, and DWARF's table of lines that they make.

use std::collections::BTreeMap;

use gimli::constants as dwarf;

use super::arguments::{Arguments, Mistake};
use super::data::leb128;
use super::origins::Location;
use super::{Isa, Unit};
use crate::code::{Place, Problem};

const MAX_FILE_NUMBER: i64 = 1_000_000;

// What the special opcodes mean: they add `LINE_BASE` and up to `LINE_RANGE` more to the line.
const LINE_BASE: i64 = -5;
const LINE_RANGE: i64 = 14;

/// How many operands each standard opcode has.
const OPERAND_COUNTS: [u8; 12] = [0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1];
const OPCODE_BASE: i64 = OPERAND_COUNTS.len() as i64 + 1;

#[derive(Default)]
pub(super) struct LineTable {
    /// The name of the source, for the table of symbols.
    pub(super) source: Option<String>,
    /// Each one's directory and name.
    files: BTreeMap<u32, (Vec<u8>, Vec<u8>)>,
    rows: Vec<Row>,
}

#[derive(Clone, Copy)]
struct Row {
    place: Place,
    file: u32,
    line: u32,
    column: u32,
    discriminator: u32,
    isa: u32,
    is_statement: bool,
    /// The opcodes that set a flag for this row alone, one bit each.
    flags: u16,
}

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    /// Tells whether `directive` is one of this file's.
    pub(super) fn line_directive(
        &mut self,
        directive: &str,
        arguments: &mut Arguments,
    ) -> Result<bool, Mistake> {
        match directive {
            ".file" if arguments.has_string() => {
                self.line_table.source = Some(arguments.text()?.replace('\0', ""))
            }
            ".file" => {
                let (number, first) =
                    (self.number_in(0..=MAX_FILE_NUMBER, arguments)? as u32, arguments.string()?);
                let file = if arguments.has_string() {
                    (first, arguments.string()?)
                } else {
                    (Vec::new(), first)
                };
                self.line_table.files.insert(number, file);
                // A checksum or the source's text may follow, which no tool needs.
                arguments.take_rest();
            }
            ".loc" => self.add_row(arguments)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// `file line [column] [option]...`.
    fn add_row(&mut self, arguments: &mut Arguments) -> Result<(), Mistake> {
        let number = |arguments: &mut Arguments| {
            let before = *arguments;
            arguments
                .digits()
                .and_then(|digits| digits.parse::<u32>().ok())
                .ok_or_else(|| before.expected("a number of 32 bits"))
        };
        let (before, file) = (*arguments, number(arguments)?);
        self.line_table
            .files
            .get(&file)
            .ok_or_else(|| before.expected("the number of a `.file`"))?;
        let (line, is_statement) =
            (number(arguments)?, self.line_table.rows.last().is_none_or(|last| last.is_statement));
        let column = if arguments.rest().starts_with(|c: char| c.is_ascii_digit()) {
            number(arguments)?
        } else {
            0
        };
        let mut row = Row {
            place: self.assembly.here(),
            file,
            line,
            column,
            discriminator: 0,
            isa: 0,
            is_statement,
            flags: 0,
        };
        while !arguments.is_done() {
            let before = *arguments;
            match arguments.word() {
                Some("basic_block") => row.flags |= 1 << dwarf::DW_LNS_set_basic_block.0,
                Some("prologue_end") => row.flags |= 1 << dwarf::DW_LNS_set_prologue_end.0,
                Some("epilogue_begin") => row.flags |= 1 << dwarf::DW_LNS_set_epilogue_begin.0,
                Some("is_stmt") => row.is_statement = number(arguments)? != 0,
                Some("isa") => row.isa = number(arguments)?,
                Some("discriminator") => row.discriminator = number(arguments)?,
                _ => {
                    return Err(before.expected("an option, such as `is_stmt 0` or `prologue_end`"));
                }
            }
        }
        self.line_table.rows.push(row);
        Ok(())
    }

    /// A file numbered 0 makes it DWARF 5, and otherwise it is DWARF 4.
    pub(super) fn write_line_table(&mut self) -> Result<(), Problem<T>> {
        let (files, mut rows) =
            (std::mem::take(&mut self.line_table.files), std::mem::take(&mut self.line_table.rows));
        if files.is_empty() {
            return Ok(());
        }
        rows.sort_by_key(|row| row.place.section);
        let (is_fifth, address_bytes) = (files.contains_key(&0), self.address_bytes());
        self.within_section(".debug_line", |unit| {
            unit.with_length(1, |unit| {
                unit.assembly.data(2, if is_fifth { 5 } else { 4 }.into(), Location::START)?;
                unit.assembly.bytes(&[address_bytes, 0][..if is_fifth { 2 } else { 0 }])?;
                unit.with_length(1, |unit| unit.assembly.bytes(&header(&files, is_fifth)))?;
                rows.chunk_by(|one, next| one.place.section == next.place.section)
                    .try_for_each(|own| unit.write_sequence(own))
            })
        })
    }

    /// The rows of one section.
    fn write_sequence(&mut self, rows: &[Row]) -> Result<(), Problem<T>> {
        let (start, size) = (self.label_at(rows[0].place), self.address_bytes());
        self.assembly.bytes(&[0, 1 + size, dwarf::DW_LNE_set_address.0])?;
        self.assembly.data(size, start, Location::START)?;
        let (mut last, mut bytes) = (
            Row { file: 1, line: 1, column: 0, isa: 0, is_statement: true, ..rows[0] },
            Vec::new(),
        );
        let distance =
            |from, to| (self.assembly.address(to) - self.assembly.address(from)).cast_signed();
        for &row in rows {
            row.encode(&last, distance(last.place, row.place), &mut bytes);
            last = row;
        }
        bytes.push(dwarf::DW_LNS_advance_pc.0);
        bytes.extend(leb128(distance(last.place, self.assembly.end_of(last.place.section)), false));
        bytes.extend([0, 1, dwarf::DW_LNE_end_sequence.0]);
        self.assembly.bytes(&bytes)
    }
}

impl Row {
    /// The opcodes that lead here from `last`, which is `distance` bytes before.
    fn encode(&self, last: &Self, mut distance: i64, bytes: &mut Vec<u8>) {
        let mut lines = i64::from(self.line) - i64::from(last.line);
        let mut set = |opcode: dwarf::DwLns, number: i64| {
            bytes.push(opcode.0);
            bytes.extend(leb128(number, opcode == dwarf::DW_LNS_advance_line));
        };
        let registers = [
            (dwarf::DW_LNS_set_file, self.file, last.file),
            (dwarf::DW_LNS_set_column, self.column, last.column),
            (dwarf::DW_LNS_set_isa, self.isa, last.isa),
        ];
        registers
            .into_iter()
            .filter(|(_, now, before)| now != before)
            .for_each(|(opcode, now, _)| set(opcode, now.into()));
        if !(LINE_BASE..LINE_BASE + LINE_RANGE).contains(&lines) {
            set(dwarf::DW_LNS_advance_line, std::mem::take(&mut lines));
        }
        let special = |distance: i64| OPCODE_BASE + lines - LINE_BASE + LINE_RANGE * distance;
        if special(distance) > u8::MAX.into() {
            set(dwarf::DW_LNS_advance_pc, std::mem::take(&mut distance));
        }
        if self.discriminator != 0 {
            let number = leb128(self.discriminator.into(), false);
            bytes.extend(
                [0, 1 + number.len() as u8, dwarf::DW_LNE_set_discriminator.0]
                    .into_iter()
                    .chain(number),
            );
        }
        bytes.extend(
            (self.is_statement != last.is_statement).then_some(dwarf::DW_LNS_negate_stmt.0),
        );
        bytes.extend((0..16).filter(|opcode| self.flags >> opcode & 1 != 0));
        bytes.push(special(distance) as u8);
    }
}

/// What follows the header's length.
fn header(files: &BTreeMap<u32, (Vec<u8>, Vec<u8>)>, is_fifth: bool) -> Vec<u8> {
    let mut bytes =
        [&[1, 1, 1, LINE_BASE as u8, LINE_RANGE as u8, OPCODE_BASE as u8][..], &OPERAND_COUNTS]
            .concat();
    let unknown = (Vec::new(), b"?".to_vec());
    let numbers = u32::from(!is_fifth)..=files.last_key_value().map_or(0, |(&last, _)| last);
    let listed = Vec::from_iter(numbers.map(|number| files.get(&number).unwrap_or(&unknown)));
    // The first directory is that of the compilation, which the fourth version does not list.
    let mut directories = vec![files.get(&0).map_or(&[][..], |(directory, _)| directory)];
    let (mut positions, mut entries) =
        (BTreeMap::from([(directories[0], 0), (&[], 0)]), Vec::new());
    for (directory, name) in &listed {
        let position = *positions.entry(directory).or_insert_with(|| {
            directories.push(directory);
            directories.len() - 1
        });
        entries.extend(
            [
                &name[..],
                &[0],
                &leb128(position as i64, false),
                if is_fifth { &[] } else { &[0, 0] },
            ]
            .concat(),
        );
    }
    let text =
        |all: &[&[u8]]| Vec::from_iter(all.iter().flat_map(|one| one.iter().copied().chain([0])));
    let path = [dwarf::DW_LNCT_path.0 as u8, dwarf::DW_FORM_string.0 as u8];
    let index = [dwarf::DW_LNCT_directory_index.0 as u8, dwarf::DW_FORM_udata.0 as u8];
    let count = |count: usize| leb128(count as i64, false);
    bytes.extend(match is_fifth {
        true => [
            &[1][..],
            &path,
            &count(directories.len()),
            &text(&directories),
            &[2],
            &path,
            &index,
            &count(listed.len()),
            &entries,
        ]
        .concat(),
        false => [&text(&directories[1..])[..], &[0], &entries, &[0]].concat(),
    });
    bytes
}
