//! The listing of a source. It is held back from the first instruction that waits for a symbol.

use std::{mem, ops::Range};

use tdgen_runtime::Instruction;

use super::super::listing::Listing;
use super::{Error, Isa, Unit};
use crate::code::{Contents, Place, Relocation, Subject};

pub(super) struct Transcript<'a, T: Isa<H>, H> {
    listing: &'a Listing<'a, T, H>,
    pub(super) text: String,
    /// Each instruction that waits: where it belongs in `text`, how it is written, and its bytes.
    deferred: Vec<(usize, Box<str>, Range<Place>)>,
}

impl<'a, T: Isa<H>, H: Clone> Transcript<'a, T, H> {
    pub(super) fn new(listing: &'a Listing<'a, T, H>) -> Self {
        Self { listing, text: String::new(), deferred: Vec::new() }
    }

    pub(super) fn instruction(
        &mut self,
        instruction: &Instruction<T>,
        bytes: &[u8],
    ) -> Result<(), Error> {
        let length = self.text.len();
        self.listing
            .instruction(instruction, 0, bytes, &mut self.text)
            .inspect_err(|_| self.text.truncate(length))
    }

    pub(super) fn directive(&mut self, statement: &str) {
        self.listing.directive(statement, &mut self.text);
    }

    pub(super) fn blank_line(&mut self) {
        self.listing.blank_line(&mut self.text);
    }

    pub(super) fn defer(&mut self, statement: &str, bytes: Range<Place>) {
        self.deferred.push((self.text.len(), statement.into(), bytes));
    }

    pub(super) fn take_final(&mut self) -> String {
        if self.deferred.is_empty() { mem::take(&mut self.text) } else { String::new() }
    }
}

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    /// What was held back. An instruction that could not be encoded, and so starts at one of the
    /// `failed` places, is left out.
    pub(super) fn rest_of_listing(&self, contents: &[Contents], failed: &[Place]) -> String {
        let Some(Transcript { listing, text, deferred }) = &self.transcript else {
            return String::new();
        };
        let (mut listed, mut copied) = (String::with_capacity(text.len()), 0);
        for (position, statement, Range { start, end }) in deferred {
            listed += &text[mem::replace(&mut copied, *position)..*position];
            let Some(own) = contents
                .get(start.section.index())
                .filter(|_| failed.binary_search(start).is_err())
            else {
                continue;
            };
            let (base, from, to) = (
                self.assembly.extent(start.section).start,
                self.assembly.address(*start),
                self.assembly.address(*end),
            );
            listing.statement(
                statement,
                &own.bytes[from.wrapping_sub(base) as usize..to.wrapping_sub(base) as usize],
                &mut listed,
            );
            let later =
                &own.relocations[own.relocations.partition_point(|one| one.offset < from)..];
            for &Relocation { offset, row, subject, addend } in
                later.iter().take_while(|one| one.offset < to)
            {
                let name = match subject {
                    Subject::Symbol(symbol) => {
                        self.names.name_of(symbol).map_or(".", |name| self.names.text(name))
                    }
                    Subject::Place(_) => ".",
                    Subject::Nothing => "0",
                };
                let addend = if addend == 0 { String::new() } else { format!("{addend:+}") };
                listing.remark(
                    format_args!("relocation at {}: {} {name}{addend}", offset - from, row.name),
                    &mut listed,
                );
            }
        }
        listed + &text[copied..]
    }
}
