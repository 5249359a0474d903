//! Lists the code of an ELF file or a flat image, as `llvm-objdump -d` does.

mod chains;
mod image;

use std::fmt::Write;
use std::ops::Range;

use tdgen_runtime::{Decoder, Instruction, Printer};

use self::image::{Image, Section};
use super::input::Source;
use super::workers::{self, Halt, Queue};
use super::{Error, Isa, Options, Program, output::Streams, selection::Selection};
use crate::code::MAX_BYTES;

/// About how many bytes of code one job lists.
const JOB_BYTES: usize = 16 << 10;

/// So many zeros are padding, and are shown as `...`.
const MIN_SKIPPED_ZEROS: usize = 8;

/// Where the tab before an instruction's text stands.
const TEXT_COLUMN: usize = 23;

/// Some bytes of one section. Where one of its symbols is, an instruction starts.
struct Job<'a> {
    section: &'a Section<'a>,
    bytes: Range<usize>,
}

struct Lister<'a, T: Isa<H>, H> {
    selection: &'a Selection<'a, T, H>,
    image: &'a Image<'a>,
    decoder: Decoder<T, H>,
    printer: Printer<T, H>,
}

pub(crate) fn run<T: Isa<H>, H: Clone + Send + Sync>(
    program: &Program<T, H>,
    options: &Options,
    source: Source,
    streams: &mut Streams,
) -> Result<(), Halt> {
    let (name, bytes) = (source.name.clone(), source.read(0, MAX_BYTES + 1)?);
    let image = match bytes.len() as u64 {
        ..=MAX_BYTES => Image::read(program.target, &bytes, options.base_address.cast_unsigned()),
        _ => Err(format!("it is larger than {} GiB", MAX_BYTES >> 30)),
    };
    let image = image.map_err(|reason| Error::Unlistable(name.clone(), reason))?;
    let selection =
        program.select(options, &image.features(program.target)).map_err(Error::from)?;
    let printer = selection.printer.clone().in_hex().with_addresses();
    let lister = Lister {
        selection: &selection,
        image: &image,
        decoder: Decoder::new(selection.subtarget, program.hooks.clone()),
        printer,
    };
    streams.write(format!("\n{name}:\tfile format {}\n", image.format).as_bytes())?;
    let read = |mut queue: Queue<_>| {
        for section in &image.sections {
            let mut start = 0;
            for end in section.starts().skip(1).chain([section.bytes.len()]) {
                if end - start >= JOB_BYTES || end == section.bytes.len() {
                    queue.send(Job { section, bytes: std::mem::replace(&mut start, end)..end })?;
                }
            }
        }
        Ok(())
    };
    workers::run(read, &|job| lister.list(&job), &mut |text: Result<String, Error>| {
        streams.write(text?.as_bytes())
    })
}

impl<T: Isa<H>, H: Clone> Lister<'_, T, H> {
    // A string takes any text, so no `write!` here can fail.

    fn list(&self, Job { section, bytes }: &Job) -> Result<String, Error> {
        let mut text = String::with_capacity(16 * bytes.len().min(2 * JOB_BYTES));
        if bytes.start == 0 {
            _ = writeln!(text, "\nDisassembly of section {}:", section.name);
        }
        let symbols = section.symbols_in(bytes.clone());
        let ends =
            symbols.iter().skip(1).map(|next| section.offset_of(next.address)).chain([bytes.end]);
        for (symbol, end) in symbols.iter().zip(ends) {
            _ = writeln!(
                text,
                "\n{:0digits$x} <{}>:",
                symbol.address,
                symbol.name,
                digits = self.image.address_digits
            );
            self.list_code(section, section.offset_of(symbol.address)..end, &mut text)?;
        }
        Ok(text)
    }

    fn list_code(
        &self,
        section: &Section,
        Range { start: mut at, end }: Range<usize>,
        text: &mut String,
    ) -> Result<(), Error> {
        let mut previous = None;
        while at < end {
            let (bytes, address) =
                (&section.bytes[at..end], section.address.wrapping_add(at as u64));
            let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
            if zeros >= MIN_SKIPPED_ZEROS {
                text.push_str("\t\t...\n");
                (at, previous) = (at + zeros - zeros % 4, None);
                continue;
            }
            let decoded = self.decoder.decode_at(bytes, address);
            let size = decoded
                .as_ref()
                .map_or_else(|_| self.decoder.size(bytes).unwrap_or(1), |decoded| decoded.size)
                .max(1);
            self.list_bytes(address, &bytes[..size], text);
            match &decoded {
                Ok(decoded) => self.list_instruction(
                    section,
                    &decoded.instruction,
                    address,
                    previous.as_ref(),
                    text,
                )?,
                Err(_) => text.push_str("<unknown>"),
            }
            text.push('\n');
            (at, previous) =
                (at + size, decoded.ok().map(|decoded| (decoded.instruction, address)));
        }
        Ok(())
    }

    fn list_bytes(&self, address: u64, bytes: &[u8], text: &mut String) {
        let (start, target) = (text.len(), self.selection.program.target);
        _ = write!(text, "{address:8x}:");
        let most = target.program_table().elf.map_or(1, |elf| usize::from(elf.listed_bytes));
        let unit = (1..=most)
            .rev()
            .find(|&unit| unit.is_power_of_two() && bytes.len().is_multiple_of(unit))
            .unwrap_or(1);
        for number in bytes.chunks(unit) {
            text.push(' ');
            for place in 0..unit {
                let byte = number[if target.is_big_endian() { place } else { unit - 1 - place }];
                text.extend(
                    [byte / 16, byte % 16]
                        .into_iter()
                        .filter_map(|digit| char::from_digit(digit.into(), 16)),
                );
            }
        }
        text.extend(std::iter::repeat_n(' ', TEXT_COLUMN.saturating_sub(text.len() - start)));
        text.push('\t');
    }

    /// `previous` is the instruction before it, with its address.
    fn list_instruction(
        &self,
        section: &Section,
        instruction: &Instruction<T>,
        address: u64,
        previous: Option<&(Instruction<T>, u64)>,
        text: &mut String,
    ) -> Result<(), Error> {
        let start = text.len();
        self.selection.print(&self.printer, instruction, address, text)?;
        if let Some(blank) = text[start..].find([' ', '\t']) {
            text.replace_range(start + blank..=start + blank, "\t");
        }
        let by_chain = || chains::destination(previous?, instruction, &self.selection.subtarget);
        if let Some((name, offset)) = instruction
            .destination(address)
            .or_else(by_chain)
            .and_then(|to| self.image.name_of(to, section))
        {
            _ = if offset == 0 {
                write!(text, " <{name}>")
            } else {
                write!(text, " <{name}+{offset:#x}>")
            };
        }
        Ok(())
    }
}
