//! Labels, expressions, and the directives that define and describe symbols.

use std::ops::{Range, RangeInclusive};

use object::elf;
use tdgen_runtime::{Modifier, Operator, Scope, Terms};

use super::arguments::{Arguments, Mistake};
use super::names::{Name, Names, TEMPORARY_PREFIX};
use super::origins::Location;
use super::{Isa, Unit};
use crate::code::{Assembly, Definition, Expr, Filler, Placement, Problem, Symbol};

/// Makes the expressions of one statement.
struct Builder<'a, T: Isa<H>, H> {
    target: T,
    assembly: &'a mut Assembly<T, H, Location>,
    names: &'a mut Names,
    location: Location,
}

impl<T: Isa<H>, H: Clone> Builder<'_, T, H> {
    fn is_here(&self, written: &str) -> bool {
        written == "." || self.target.program_table().here_symbols.contains(&written)
    }

    #[inline]
    fn intern(&mut self, written: &str) -> Name {
        let text = self.names.resolve(written, self.target.program_table());
        let known = self.names.get(&text);
        known.unwrap_or_else(|| {
            self.names.add(&text, self.assembly.new_symbol(Definition::Undefined), self.location)
        })
    }

    /// `1b` or `1f`.
    fn numbered(&mut self, written: &str) -> Result<Symbol, &'static str> {
        let (digits, direction) = written.split_at(written.len() - 1);
        let number = digits.parse().map_err(|_| "this number is too large for a label")?;
        match (direction, *self.names.numbered.entry(number).or_default()) {
            ("b", (last, _)) => last.ok_or("no label of this number comes before"),
            (_, (_, Some(next))) => Ok(next),
            (_, (last, None)) => {
                let next = self.assembly.new_symbol(Definition::Undefined);
                self.names.add_unlisted(written, next, self.location);
                self.names.numbered.insert(number, (last, Some(next)));
                Ok(next)
            }
        }
    }
}

impl<T: Isa<H>, H: Clone> Terms for Builder<'_, T, H> {
    type Value = Expr;

    #[inline]
    fn number(&mut self, number: i64) -> Expr {
        number.into()
    }

    #[inline]
    fn symbol(&mut self, written: &str) -> Result<Expr, &'static str> {
        if self.is_here(written) {
            return Ok(self.assembly.new_symbol(Definition::Label(self.assembly.here())).into());
        } else if written.starts_with(|c: char| c.is_ascii_digit()) {
            return self.numbered(written).map(Expr::from);
        }
        let name = self.intern(written);
        Ok(self.assembly.reference(self.names.symbol(name)))
    }

    fn modify(&mut self, modifier: Modifier, value: Expr) -> Result<Expr, &'static str> {
        Ok(self.assembly.modify(modifier, value))
    }

    fn apply(&mut self, operator: Operator, left: Expr, right: Expr) -> Result<Expr, &'static str> {
        self.assembly.combine(operator, left, right)
    }
}

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    fn builder(&mut self, location: Location) -> Builder<'_, T, H> {
        Builder {
            target: self.target(),
            assembly: &mut self.assembly,
            names: &mut self.names,
            location,
        }
    }

    pub(super) fn expression(&mut self, arguments: &mut Arguments) -> Result<Expr, Mistake> {
        let (target, start, location) = (self.target(), arguments.position(), arguments.location());
        let mut builder =
            Builder { target, assembly: &mut self.assembly, names: &mut self.names, location };
        let text = arguments.rest();
        // Nearly all of a compiler's expressions are this simple.
        if text.starts_with(TEMPORARY_PREFIX)
            && target.program_table().symbol_length(text.as_bytes()) == Some(text.len())
        {
            let name = builder.intern(arguments.take_rest());
            return Ok(self.assembly.reference(self.names.symbol(name)));
        }
        let read = self.assembler.matcher().expression(
            text,
            0,
            Scope::new(target, &|_| None),
            &mut builder,
        );
        let (expr, length) = read.map_err(|error| {
            let (span, rest) = (error.span(), arguments.rest().len());
            Mistake::new(start + span.start.min(rest)..start + span.end.min(rest), error)
        })?;
        arguments.advance(length);
        Ok(expr)
    }

    /// An expression whose value is needed at once.
    pub(super) fn number(&mut self, arguments: &mut Arguments) -> Result<i64, Mistake> {
        let (start, expr) = (arguments.position(), self.expression(arguments)?);
        self.assembly.number(expr).map_err(|problem| {
            let mistake = self.mistake(arguments.since(start), &problem);
            let is_early = matches!(problem, Problem::NotANumber(_));
            mistake.with_note(
                is_early
                    .then(|| "this value is needed before the lines after it are read".to_owned()),
            )
        })
    }

    pub(super) fn number_in(
        &mut self,
        range: RangeInclusive<i64>,
        arguments: &mut Arguments,
    ) -> Result<i64, Mistake> {
        let (start, number) = (arguments.position(), self.number(arguments)?);
        let outside =
            || self.mistake(arguments.since(start), &Problem::OutOfRange(number, range.clone()));
        range.contains(&number).then_some(number).ok_or_else(outside)
    }

    /// Whether some name in the expression `text` is known to be a number.
    pub(super) fn mentions_constant(&self, text: &str) -> bool {
        let (table, mut at) = (self.target().program_table(), 0);
        while at < text.len() {
            let length = table.symbol_length(&text.as_bytes()[at..]);
            let symbol =
                length.and_then(|length| self.names.find(text.get(at..at + length)?, table));
            if symbol.is_some_and(|symbol| self.assembly.constant(symbol).is_some()) {
                return true;
            }
            at += length.unwrap_or(1).max(1);
        }
        false
    }

    #[cold]
    pub(super) fn mistake(&self, span: Range<usize>, problem: &Problem<T>) -> Mistake {
        Mistake::new(span, self.describe(problem))
    }

    pub(super) fn describe(&self, problem: &Problem<T>) -> String {
        problem.describe(|symbol| {
            let name = self.names.name_of(symbol).map_or(".", |name| self.names.text(name));
            (
                format!("`{name}`"),
                !matches!(self.assembly.definition(symbol), Definition::Undefined),
            )
        })
    }

    /// The symbol that `arguments` go on with.
    pub(super) fn symbol_name(&mut self, arguments: &mut Arguments) -> Result<Name, Mistake> {
        let (before, mut builder) = (*arguments, self.builder(arguments.location()));
        let written = arguments
            .name(builder.target.program_table())
            .filter(|written| !builder.is_here(written));
        Ok(builder.intern(written.ok_or_else(|| before.expected("a symbol"))?))
    }

    pub(super) fn label(
        &mut self,
        written: &str,
        span: Range<usize>,
        line: &Arguments,
    ) -> Result<(), Mistake> {
        let (here, location) =
            (Definition::Label(self.assembly.here()), line.location_of(span.start));
        self.transcript.iter_mut().for_each(|transcript| transcript.text.extend([written, ":\n"]));
        if written.starts_with(|c: char| c.is_ascii_digit()) {
            let symbol = self
                .builder(location)
                .numbered(&format!("{written}f"))
                .map_err(|why| Mistake::new(span, why))?;
            self.assembly.define(symbol, here);
            self.names
                .numbered
                .extend(written.parse().ok().map(|number| (number, (Some(symbol), None))));
            return Ok(());
        } else if self.builder(location).is_here(written) {
            return Err(Mistake::new(span, format_args!("`{written}` cannot be a label")));
        }
        let name = self.builder(location).intern(written);
        self.define(name, here, location).map_err(|mistake| Mistake { span, ..mistake })?;
        let prefix = self.target().program_table().scoped_label_prefix;
        if !prefix.is_empty() && !written.starts_with(prefix) && !self.names.is_temporary(name) {
            self.names.scope = Some(name);
        }
        Ok(())
    }

    /// Gives a symbol its first definition.
    #[inline]
    pub(super) fn define(
        &mut self,
        name: Name,
        definition: Definition,
        location: Location,
    ) -> Result<(), Mistake> {
        let symbol = self.names.symbol(name);
        if !matches!(self.assembly.definition(symbol), Definition::Undefined) {
            let first =
                format!("it is first defined at {}", self.origins.name(self.names.location(name)));
            return Err(Mistake::new(
                0..0,
                format_args!("`{}` is defined twice", self.names.text(name)),
            )
            .with_note(Some(first)));
        }
        self.assembly.define(symbol, definition);
        self.names.rebind(name, symbol, location);
        Ok(())
    }

    /// Earlier uses keep the value that the symbol had.
    pub(super) fn set(
        &mut self,
        written: &str,
        mut value: Expr,
        location: Location,
    ) -> Result<(), Mistake> {
        let name = self.builder(location).intern(written);
        if let Definition::Equal(old) = self.assembly.definition(self.names.symbol(name)) {
            // So that `.set x, x + 4` never makes a chain.
            if value.symbol == Some(self.names.symbol(name))
                && value.modifier.or(old.modifier).is_none()
            {
                value = old
                    .addend
                    .checked_add(value.addend)
                    .map_or(value, |addend| Expr { addend, ..old });
            }
            let symbol = self.assembly.new_symbol(Definition::Undefined);
            self.assembly.set_preemptible(symbol, self.names.properties(name).is_global());
            self.names.rebind(name, symbol, location);
        }
        let value = self.assembly.number(value).map_or(value, Expr::from);
        // Another name for a place is no number. If its symbol is set later, that says so then.
        let is_place = |symbol| {
            matches!(self.assembly.definition(symbol), Definition::Undefined | Definition::Label(_))
        };
        self.names.has_constants |= !value.symbol.is_some_and(is_place);
        self.define(name, Definition::Equal(value), location)
    }

    /// `name = value`.
    pub(super) fn assignment(
        &mut self,
        name: &str,
        rest: &mut Arguments,
        whole: &Arguments,
    ) -> Result<(), Mistake> {
        rest.expect('=')?;
        self.assign(name, rest, whole)?;
        self.transcript
            .iter_mut()
            .for_each(|transcript| transcript.text.extend([whole.rest(), "\n"]));
        rest.expect_end()
    }

    /// `at_name` starts with the name.
    fn assign(
        &mut self,
        name: &str,
        value: &mut Arguments,
        at_name: &Arguments,
    ) -> Result<(), Mistake> {
        let (value, location) = (self.expression(value)?, at_name.location());
        let span = at_name.position()..at_name.position() + name.len();
        if self.builder(location).is_here(name) {
            return self.filler(Filler::Origin { address: value, fill: 0 }, at_name);
        }
        self.set(name, value, location).map_err(|mistake| Mistake { span, ..mistake })
    }

    /// Tells whether `directive` is one of this file's.
    pub(super) fn symbol_directive(
        &mut self,
        directive: &str,
        arguments: &mut Arguments,
    ) -> Result<bool, Mistake> {
        let binding = |binding| move |unit: &mut Self, name| unit.bind(name, binding);
        let visibility = |visibility| {
            move |unit: &mut Self, name| unit.names.properties_mut(name).visibility = visibility
        };
        match directive {
            ".set" | ".equ" | ".equiv" => self.set_directive(directive == ".equiv", arguments)?,
            ".globl" | ".global" => self.each_symbol(arguments, binding(elf::STB_GLOBAL))?,
            ".weak" => self.each_symbol(arguments, binding(elf::STB_WEAK))?,
            ".local" => self.each_symbol(arguments, binding(elf::STB_LOCAL))?,
            ".hidden" => self.each_symbol(arguments, visibility(elf::STV_HIDDEN))?,
            ".protected" => self.each_symbol(arguments, visibility(elf::STV_PROTECTED))?,
            ".internal" => self.each_symbol(arguments, visibility(elf::STV_INTERNAL))?,
            ".extern" => self.each_symbol(arguments, |_, _| {})?,
            ".type" => self.type_directive(arguments)?,
            ".size" => {
                let name = self.symbol_name(arguments)?;
                arguments.expect(',')?;
                let location = arguments.location();
                self.names.properties_mut(name).size =
                    Some((self.expression(arguments)?, location));
            }
            ".comm" | ".common" | ".lcomm" => self.common(directive == ".lcomm", arguments)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn each_symbol(
        &mut self,
        arguments: &mut Arguments,
        change: impl Fn(&mut Self, Name),
    ) -> Result<(), Mistake> {
        arguments.list(|arguments| self.symbol_name(arguments).map(|name| change(self, name)))
    }

    fn bind(&mut self, name: Name, binding: elf::SymbolBind) {
        let properties = self.names.properties_mut(name);
        // A weak symbol is global already.
        if binding != elf::STB_GLOBAL || !properties.is_global() {
            properties.binding = Some(binding);
        }
        let is_preemptible = properties.is_global() || properties.kind == elf::STT_GNU_IFUNC;
        self.assembly.set_preemptible(self.names.symbol(name), is_preemptible);
    }

    fn set_directive(
        &mut self,
        must_be_new: bool,
        arguments: &mut Arguments,
    ) -> Result<(), Mistake> {
        let at_name = *arguments;
        let written = arguments
            .name(self.target().program_table())
            .ok_or_else(|| at_name.expected("a symbol"))?;
        let span = arguments.since(at_name.position());
        arguments.expect(',')?;
        if !must_be_new {
            return self.assign(written, arguments, &at_name);
        }
        let (name, value) = (self.symbol_name(&mut { at_name })?, self.expression(arguments)?);
        self.names.has_constants = true;
        self.define(name, Definition::Equal(value), at_name.location())
            .map_err(|mistake| Mistake { span, ..mistake })
    }

    fn type_directive(&mut self, arguments: &mut Arguments) -> Result<(), Mistake> {
        let name = self.symbol_name(arguments)?;
        arguments.eat(',');
        let before = *arguments;
        let kind = match arguments.text_or_word("a type")?.trim_start_matches(['@', '%', '#']) {
            "function" | "STT_FUNC" => elf::STT_FUNC,
            "object" | "STT_OBJECT" => elf::STT_OBJECT,
            "tls_object" | "STT_TLS" => elf::STT_TLS,
            "common" | "STT_COMMON" => elf::STT_COMMON,
            "notype" | "STT_NOTYPE" => elf::STT_NOTYPE,
            "gnu_indirect_function" | "STT_GNU_IFUNC" => {
                self.assembly.set_preemptible(self.names.symbol(name), true);
                elf::STT_GNU_IFUNC
            }
            "gnu_unique_object" => {
                self.bind(name, elf::STB_GNU_UNIQUE);
                elf::STT_OBJECT
            }
            _ => return Err(before.expected("a type, such as @function or @object")),
        };
        self.names.properties_mut(name).kind = kind;
        Ok(())
    }

    /// Room that a linker gives a symbol. A local one, or one of a flat image, gets it in `.bss`.
    fn common(&mut self, is_local: bool, arguments: &mut Arguments) -> Result<(), Mistake> {
        let (at_name, name) = (*arguments, self.symbol_name(arguments)?);
        let (span, location) = (arguments.since(at_name.position()), at_name.location());
        arguments.expect(',')?;
        let size = self.number_in(0..=i64::MAX, arguments)?;
        let alignment = if arguments.eat(',') { self.alignment(arguments)? } else { 1 };
        let properties = self.names.properties_mut(name);
        (properties.kind, properties.size) = (elf::STT_OBJECT, Some((size.into(), location)));
        let is_local = is_local || properties.binding == Some(elf::STB_LOCAL);
        if !is_local && self.placement == Placement::Relocatable {
            properties.common = Some(alignment);
            self.bind(name, elf::STB_GLOBAL);
            return self
                .define(name, Definition::Undefined, location)
                .map_err(|mistake| Mistake { span, ..mistake });
        }
        self.within_section(".bss", |unit| {
            unit.filler(Filler::Align { alignment, limit: u64::MAX, pattern: None }, &at_name)?;
            let here = Definition::Label(unit.assembly.here());
            unit.define(name, here, location).map_err(|mistake| Mistake { span, ..mistake })?;
            unit.filler(Filler::Repeat { count: size.into(), pattern: vec![0] }, &at_name)
        })
    }
}
