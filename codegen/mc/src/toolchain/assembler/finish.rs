//! From the last line to the output.

use super::super::options::FileType;
use super::origins::Location;
use super::{Error, Halt, Isa, Unit};
use crate::code::{
    Contents, Definition, MAX_BYTES, Place, Placement, Problem, SectionKind, Subject,
};

/// How many errors are reported once the last line has been read.
const MAX_LATE_ERRORS: usize = 10_000;

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    pub(super) fn finish(mut self) -> Result<(), Halt> {
        self.interruption = None;
        self.close_blocks(0);
        self.open_frame()
            .into_iter()
            .for_each(|location| self.origins.report_at(location, "this has no `.cfi_endproc`"));
        self.define_implied_symbols();
        let (mut problems, mut failed) = (Vec::new(), Vec::new());
        let contents = match self.settle() {
            Ok(()) => self.emit(&mut problems, &mut failed),
            Err(problem) => {
                problems.push(problem);
                Vec::new()
            }
        };
        for (problem, location) in problems.into_iter().take(MAX_LATE_ERRORS) {
            self.origins.report_at(location, self.describe(&problem));
        }
        self.flush()?;
        let output = match self.options.filetype {
            FileType::Asm => self.rest_of_listing(&contents, &failed).into_bytes(),
            _ if !self.streams.is_clean() => return Ok(()),
            FileType::Obj => self.object(&contents).map_err(Error::Object)?,
            FileType::Bin => self.image(&contents).map_err(Error::Image)?,
        };
        self.streams.write(&output)
    }

    /// A section's name stands for its start, and so does that of its group if nothing else defines it.
    fn define_implied_symbols(&mut self) {
        for section in self.sections.ids() {
            let identity = &self.sections.all[section.index()].0;
            for name in self
                .names
                .get(&identity.name)
                .into_iter()
                .chain(identity.group.map(|(name, _)| name))
            {
                let symbol = self.names.symbol(name);
                if matches!(self.assembly.definition(symbol), Definition::Undefined)
                    && !self.names.properties(name).is_global()
                {
                    self.assembly.define(
                        symbol,
                        Definition::Label(Place { section, fragments: 0, offset: 0 }),
                    );
                }
            }
        }
    }

    /// The tables that describe code are made after its relaxation, and add nothing that could change size.
    fn settle(&mut self) -> Result<(), (Problem<T>, Location)> {
        self.assembly.relax(self.placement)?;
        if self.placement == Placement::Relocatable {
            self.assembly.align_code();
            let written = self
                .write_frames()
                .and_then(|()| self.write_line_table())
                .and_then(|()| self.write_attributes());
            written.map_err(|problem| (problem, Location::START))?;
        }
        Ok(())
    }

    /// The contents of every section. `failed` gets the start of each instruction that is wrong, sorted.
    fn emit(
        &self,
        problems: &mut Vec<(Problem<T>, Location)>,
        failed: &mut Vec<Place>,
    ) -> Vec<Contents> {
        let mut report = |problem, location, place| {
            problems.push((problem, location));
            failed.push(place);
        };
        let contents = Vec::from_iter(
            self.sections.ids().map(|section| self.assembly.emit(section, &mut report)),
        );
        failed.sort_unstable();
        self.check_symbols(&contents, problems);
        contents
    }

    /// Each symbol that is set must have a value, even if nothing uses it, and one that only this file
    /// can define must be defined.
    fn check_symbols(&self, contents: &[Contents], problems: &mut Vec<(Problem<T>, Location)>) {
        for name in self.names.all() {
            let (symbol, location) = (self.names.symbol(name), self.names.location(name));
            if let Definition::Equal(value) = self.assembly.definition(symbol) {
                problems
                    .extend(self.assembly.evaluate(value).err().map(|problem| (problem, location)));
            }
            if let Some((size, location)) = self.names.properties(name).size {
                problems
                    .extend(self.assembly.number(size).err().map(|problem| (problem, location)));
            }
        }
        let subjects =
            contents.iter().flat_map(|one| &one.relocations).filter_map(|one| match one.subject {
                Subject::Symbol(symbol)
                    if matches!(self.assembly.definition(symbol), Definition::Undefined) =>
                {
                    self.names.name_of(symbol)
                }
                _ => None,
            });
        let missing = std::collections::BTreeSet::from_iter(
            subjects.filter(|&name| self.names.is_temporary(name)),
        );
        problems.extend(
            missing.into_iter().map(|name| {
                (Problem::NotANumber(self.names.symbol(name)), self.names.location(name))
            }),
        );
    }

    /// The sections that store bytes, from the lowest address to the highest, with zeros between.
    fn image(&self, contents: &[Contents]) -> Result<Vec<u8>, String> {
        let loaded =
            self.sections.ids().filter(|&id| self.assembly.kind_of(id) != SectionKind::Notes);
        let mut extents = Vec::from_iter(
            loaded
                .map(|id| (self.assembly.extent(id), id))
                .filter(|(extent, _)| extent.start != extent.end),
        );
        extents.sort_by_key(|(extent, _)| extent.start);
        if let Some((_, id)) =
            extents.iter().find(|(extent, _)| extent.end < extent.start && extent.end != 0)
        {
            return Err(format!("`{}` goes past the last address", self.sections.name(*id)));
        }
        if let Some([(_, one), (later, other)]) =
            extents.windows(2).find(|pair| pair[0].0.end.wrapping_sub(1) >= pair[1].0.start)
        {
            return Err(format!(
                "`{}` and `{}` overlap at {:#x}",
                self.sections.name(*one),
                self.sections.name(*other),
                later.start
            ));
        }
        extents.retain(|&(_, id)| self.assembly.kind_of(id) != SectionKind::Zeros);
        let (base, mut image) = (extents.first().map_or(0, |(extent, _)| extent.start), Vec::new());
        if extents.last().is_some_and(|(extent, _)| extent.end.wrapping_sub(base) > MAX_BYTES) {
            return Err(self.describe(&Problem::TooLarge));
        }
        for (extent, id) in extents {
            image.resize((extent.start - base) as usize, 0);
            image.extend(&contents[id.index()].bytes);
        }
        Ok(image)
    }
}
