//! From the options to the engines that they choose.

use tdgen_runtime::{AsmVariant, Assembler, Feature, Instruction, Printer, Processor, Subtarget};

use super::{Error, Isa, Options, Program, UsageError};

/// A program, set up as its options ask.
pub(crate) struct Selection<'a, T: Isa<H>, H> {
    pub(crate) program: &'a Program<T, H>,
    pub(crate) subtarget: Subtarget<T>,
    pub(crate) printer: Printer<T, H>,
    variant: Option<AsmVariant<T>>,
    uses_aliases: bool,
}

impl<T: Isa<H>, H: Clone> Selection<'_, T, H> {
    /// An assembler for the chosen syntax, on any subtarget.
    pub(crate) fn assembler(&self, subtarget: Subtarget<T>) -> Assembler<T, H> {
        let assembler = Assembler::new(subtarget, self.program.hooks.clone());
        self.variant.into_iter().fold(assembler, Assembler::variant)
    }

    /// Prints a short form as what it stands for, unless aliases are turned off.
    #[inline]
    pub(crate) fn print(
        &self,
        printer: &Printer<T, H>,
        instruction: &Instruction<T>,
        address: u64,
        text: &mut String,
    ) -> Result<(), Error> {
        let long = self.uses_aliases.then(|| instruction.lengthened(&self.subtarget)).flatten();
        let shown = long.as_ref().unwrap_or(instruction);
        printer.print_at(shown, address, text).map_err(|_| {
            let opcode = shown.opcode().name().to_owned();
            match printer.missing_hook(shown) {
                Some(hook) => Error::MissingHook(opcode, hook),
                None => Error::Print(opcode),
            }
        })
    }
}

impl<T: Isa<H>, H: Clone> Program<T, H> {
    /// `implied` are features that the input asks for.
    pub(crate) fn select(
        &self,
        options: &Options,
        implied: &[Feature<T>],
    ) -> Result<Selection<'_, T, H>, UsageError> {
        if let Some(triple) = &options.triple {
            self.check_triple(triple)?;
        }
        let base = self.base_subtarget(options.mcpu.as_deref())?;
        let mut subtarget = implied.iter().copied().fold(base, Subtarget::with);
        for change in options.mattr.iter().filter(|change| !change.is_empty()) {
            subtarget = self.change_feature(subtarget, change)?;
        }
        let variant = options.input_asm_variant.as_deref().map(|name| self.variant(name));
        let printer = self.printer(subtarget, options)?;
        Ok(Selection {
            program: self,
            subtarget,
            printer,
            variant: variant.transpose()?,
            uses_aliases: options.uses_aliases(),
        })
    }

    fn check_triple(&self, triple: &str) -> Result<(), UsageError> {
        let own = [self.target.name()];
        let known = if self.architectures.is_empty() { &own } else { self.architectures };
        let architecture = triple.split_once('-').map_or(triple, |(first, _)| first);
        if known.iter().any(|name| name.eq_ignore_ascii_case(architecture)) {
            return Ok(());
        }
        let known = known.iter().map(|name| name.to_ascii_lowercase());
        Err(UsageError::Triple(triple.to_owned(), known.collect()))
    }

    fn base_subtarget(&self, name: Option<&str>) -> Result<Subtarget<T>, UsageError> {
        let all = Vec::from_iter(Processor::all_in(self.target));
        let names = || all.iter().map(|processor| processor.name().to_owned()).collect();
        let processor = match (name, self.default_processor, &all[..]) {
            (Some(name), ..) => Processor::from_name_or_alias_in(self.target, name)
                .ok_or_else(|| UsageError::Processor(name.into(), names()))?,
            (None, Some(processor), _) | (None, None, &[processor]) => processor,
            (None, None, []) => return Ok(Subtarget::new_in(self.target, [])),
            (None, None, _) => return Err(UsageError::NoProcessor(names())),
        };
        Ok(processor.subtarget())
    }

    /// Applies one `+key` or `-key`.
    fn change_feature(
        &self,
        subtarget: Subtarget<T>,
        change: &str,
    ) -> Result<Subtarget<T>, UsageError> {
        let key = change.strip_prefix(['+', '-']).unwrap_or(change);
        let feature = Feature::from_key_in(self.target, key).ok_or_else(|| {
            let keys = Feature::all_in(self.target).map(|feature| feature.key().to_owned());
            UsageError::Feature(key.to_owned(), keys.collect())
        })?;
        match change.chars().next() {
            Some('+') => Ok(subtarget.with(feature)),
            Some('-') => Ok(subtarget.without(feature)),
            _ => Err(UsageError::UnsignedFeature(key.to_owned())),
        }
    }

    fn variant(&self, choice: &str) -> Result<AsmVariant<T>, UsageError> {
        let named = AsmVariant::all_in(self.target).find(|variant| variant.name() == choice);
        named.or_else(|| AsmVariant::all_in(self.target).nth(choice.parse().ok()?)).ok_or_else(
            || {
                let known = AsmVariant::all_in(self.target).map(|variant| match variant.name() {
                    "" => variant.index().to_string(),
                    name => format!("{} ({name})", variant.index()),
                });
                UsageError::Variant(choice.to_owned(), known.collect())
            },
        )
    }

    fn printer(
        &self,
        subtarget: Subtarget<T>,
        options: &Options,
    ) -> Result<Printer<T, H>, UsageError> {
        let with_writer = |index| Printer::new(subtarget, self.hooks.clone()).writer(index);
        let index = options.output_asm_variant.unwrap_or(0);
        let mut printer = with_writer(index).ok_or_else(|| {
            let known = (0..).take_while(|&index| with_writer(index).is_some());
            UsageError::Variant(index.to_string(), known.map(|index| index.to_string()).collect())
        })?;
        if !options.uses_aliases() {
            printer = printer.without_aliases();
        }
        if options.is_numeric() {
            printer = printer.name_style(None);
        }
        Ok(printer)
    }
}
