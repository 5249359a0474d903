//! Build attributes, which tell a linker what an object was made for.

use std::collections::BTreeMap;

use object::elf;

use super::arguments::{Arguments, Mistake};
use super::data::leb128;
use super::origins::Location;
use super::sections::Traits;
use super::{Isa, Unit};
use crate::code::Problem;

/// The name and the type of a section of attributes, and whose they are.
type Home = (&'static str, u32, &'static str);

/// The first byte of such a section.
const FORMAT_VERSION: u8 = b'A';

/// The tag of the attributes that are about the whole file.
const FILE_TAG: u8 = 1;

/// The encoded value of each tag.
#[derive(Default)]
pub(super) struct Attributes(BTreeMap<Home, BTreeMap<i64, Vec<u8>>>);

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    /// `tag, number` or `tag, "text"`.
    pub(super) fn attribute(
        &mut self,
        home: Home,
        tags: &[(&str, i64)],
        arguments: &mut Arguments,
    ) -> Result<(), Mistake> {
        let mut rest = *arguments;
        let named = rest.word().and_then(|word| tags.iter().find(|&&(name, _)| name == word));
        let tag = match named {
            Some(&(_, tag)) => {
                *arguments = rest;
                tag
            }
            None => self.number_in(0..=i64::MAX, arguments)?,
        };
        arguments.expect(',')?;
        let value = match arguments.has_string() {
            true => [arguments.string()?, vec![0]].concat(),
            false => leb128(self.number_in(0..=i64::MAX, arguments)?, false),
        };
        self.attributes.0.entry(home).or_default().insert(tag, value);
        Ok(())
    }

    pub(super) fn write_attributes(&mut self) -> Result<(), Problem<T>> {
        for ((name, kind, vendor), values) in std::mem::take(&mut self.attributes.0) {
            let section =
                self.section_with(name, Traits::of(elf::SectionType(kind), elf::SectionFlags(0)));
            self.assembly.enter(section);
            let body = Vec::from_iter(
                values.into_iter().flat_map(|(tag, value)| [leb128(tag, false), value]).flatten(),
            );
            let (inner, is_first) = (1 + 4 + body.len() as i64, self.assembly.here().offset == 0);
            self.assembly.bytes(is_first.then_some(FORMAT_VERSION).as_slice())?;
            self.assembly.data(4, (4 + vendor.len() as i64 + 1 + inner).into(), Location::START)?;
            self.assembly.bytes(&[vendor.as_bytes(), &[0, FILE_TAG]].concat())?;
            self.assembly.data(4, inner.into(), Location::START)?;
            self.assembly.bytes(&body)?;
        }
        Ok(())
    }
}
