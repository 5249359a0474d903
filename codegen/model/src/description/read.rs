//! Resolves an operand's def, its bindings and the target's conventions into one description.

use index_vec::IndexVec;
use tdgen_records::{Record, Records};

use super::{
    Description, Descriptions, Escape, Hook, Notation, Numbers, OperandHooks, Representation, Sign,
    Values,
};
use crate::bindings::{Binding, Bindings, PLAIN_ENCODER, PLAIN_PRINTER};
use crate::fields::{Fields, Result};
use crate::ids::ByRecord;
use crate::{DescriptionId, Mistakes, Prelude, RegisterConstraint, Target};

/// The most that an operand can be `Scaled` by, which leaves it one bit.
const MAX_SHIFT: u32 = 63;

pub(crate) struct DescriptionReader<'a, 'r> {
    target: &'a Target,
    bindings: &'a Bindings<'r>,
    descriptions: Descriptions,
    ids: ByRecord<DescriptionId>,
}

/// The hand-written code that a def names, for each thing that is done with an operand.
#[derive(Clone, Default)]
struct Methods {
    /// The hook for its `ParserMatchClass`, and the C++ methods that it stands for.
    matcher: Option<(Hook, Vec<Hook>)>,
    printer: Option<Hook>,
    encoder: Option<Hook>,
    decoder: Option<Hook>,
}

impl<'a, 'r> DescriptionReader<'a, 'r> {
    /// Starts with the operands of the target's instructions.
    pub(crate) fn new(
        records: &'r Records,
        target: &'a Target,
        bindings: &'a Bindings<'r>,
    ) -> Result<Self, Mistakes> {
        let mut reader = Self {
            target,
            bindings,
            descriptions: Descriptions::default(),
            ids: ByRecord::default(),
        };
        let kinds =
            target.operand_kinds.iter().map(|kind| reader.describe(records.record(kind.record)));
        reader.descriptions.by_kind = Mistakes::gather::<_, IndexVec<_, _>>(kinds)?;
        Ok(reader)
    }

    pub(crate) fn descriptions(&self) -> &Descriptions {
        &self.descriptions
    }

    pub(crate) fn finish(self) -> Descriptions {
        self.descriptions
    }

    pub(crate) fn describe(&mut self, def: Record<'r>) -> Result<DescriptionId> {
        if let Some(&id) = self.ids.get(&def.id()) {
            return Ok(id);
        }
        let description = match parts_of(def)?[..] {
            [] => self.read(def, def)?,
            // A compound operand of one part is that part, unless it says otherwise.
            [only] => self.read(def, only)?,
            ref parts => self.compound(def, parts)?,
        };
        let id = self.descriptions.all.push(description);
        self.ids.insert(def.id(), id);
        Ok(id)
    }

    fn compound(&mut self, def: Record<'r>, parts: &[Record<'r>]) -> Result<Description> {
        let mut description = self.read(def, def)?;
        // A part is one flat operand, whatever its own def consists of.
        let mut part = |&part: &Record<'r>| match parts_of(part)?.len() {
            0 | 1 => self.describe(part),
            _ => Ok(self.descriptions.all.push(self.read(part, part)?)),
        };
        description.values = Values::Parts(parts.iter().map(&mut part).collect::<Result<_>>()?);
        Ok(description)
    }

    /// `inner` gives the values, and the methods that `def` does not name.
    fn read(&self, def: Record<'r>, inner: Record<'r>) -> Result<Description> {
        let (own, is_compound) = (Methods::read(def)?, parts_of(inner)?.len() > 1);
        let named = if inner.id() == def.id() { own } else { own.or(Methods::read(inner)?) };
        let binding = self.bindings.of_operand(def, named.names())?;
        let mut methods = named.clone().without(|method| binding.covers(self.bindings, method));
        let has_own_values = inner.id() != def.id() && Numbers::read(def)?.is_limited();
        let source = binding.description.unwrap_or(if has_own_values { def } else { inner });
        if binding.description.is_some() {
            methods = methods.or(Methods::read(source)?);
        }

        let registers =
            RegisterConstraint::read(inner, &self.target.register_file, &self.target.subtargets)?;
        let declared = [Some(source), def.optional("ParserMatchClass")?].into_iter().flatten();
        let declared = declared.into_iter().find(|def| def.is_a("DeclaredOperand"));
        let values = match registers {
            Some(_) if declared.is_some() && binding.description.is_some() => {
                return Err(source.error(format!(
                    "`{}` is a register, and cannot be bound to a number",
                    def.name()
                )));
            }
            Some(RegisterConstraint::Pointer(_)) => Values::Unknown,
            Some(registers) => Values::Registers(registers),
            None if inner.is_a("Operand") && !is_compound => {
                Values::Numbers(numbers(source, declared)?)
            }
            None => Values::Unknown,
        };
        let notation = match (&values, declared) {
            (Values::Numbers(numbers), Some(declared)) => Notation::read(declared, numbers)?,
            _ => Notation::plain(methods.matcher.is_some() && is_optional(def)?),
        };
        let mut description = Description {
            name: def.name().to_owned(),
            record: def.id(),
            span: def.span(),
            representation: self.representation(source, &values)?,
            reach: super::reach::read(def, source, self.target.prelude)?,
            needs_constant: def.is_a("KnownAtOnce"),
            unbound_methods: methods.names().cloned().collect(),
            hooks: methods.clone().into_hooks(),
            values,
            notation,
        };
        if self.target.prelude == Prelude::Llvm {
            self.leave_unknown_to_hooks(&mut description, &named, binding, is_compound);
        }
        Ok(description)
    }

    /// Where one of LLVM's defs names no method, C++ still decides what happens. A binding must say
    /// that this is the plain thing.
    fn leave_unknown_to_hooks(
        &self,
        description: &mut Description,
        named: &Methods,
        binding: Binding,
        is_compound: bool,
    ) {
        let (conventions, hooks) = (&self.bindings.conventions, &mut description.hooks);
        let is_described = binding.description.is_some() || description.notation.is_declared;
        let is_unknown = matches!(description.values, Values::Unknown) && !is_compound;
        let is_register = matches!(description.values, Values::Registers(_));
        if is_unknown || !(conventions.has_plain_text || is_described || binding.is_whole) {
            hooks.printer.get_or_insert_with(|| PLAIN_PRINTER.into());
            if !is_compound {
                hooks.matcher.get_or_insert_with(|| {
                    if is_register { "match_Reg" } else { "match_Imm" }.into()
                });
            }
        }
        let is_certain = match &description.values {
            Values::Registers(_) => {
                conventions.has_plain_registers || is_described || binding.is_whole
            }
            Values::Numbers(numbers) if is_described || numbers.is_limited() => true,
            Values::Numbers(_) if description.representation.sign == Sign::Signed => true,
            Values::Numbers(_) => {
                // A method of its own may well give the number a sign or a scale.
                let is_plain =
                    hooks.decoder.is_none() && (named.matcher.is_none() || hooks.matcher.is_none());
                description.representation.sign = Sign::PresumedUnsigned;
                conventions.has_unsigned_numbers && is_plain
            }
            Values::Parts(_) | Values::Unknown => false,
        };
        if !is_certain {
            hooks.encoder.get_or_insert_with(|| PLAIN_ENCODER.into());
        }
        // With no `DecoderMethod`, a number is the bits of its field in LLVM too.
        if hooks.encoder.is_some() && description.numbers().is_none() {
            let name = &description.name;
            description.hooks.decoder.get_or_insert_with(|| format!("Decode{name}").into());
        }
    }

    fn representation(&self, def: Record<'r>, values: &Values) -> Result<Representation> {
        let name = def.name();
        let shift = if def.is_a("Scaled") { def.get::<i64>("ScaleShift")? } else { 0 };
        let shift = u32::try_from(shift).ok().filter(|&shift| shift <= MAX_SHIFT);
        let is_negative = |numbers: &Numbers| {
            numbers
                .bounds()
                .is_some_and(|(min, _)| min < 0 && (min > i64::MIN || def.is_a("InRange")))
        };
        let sign = match values {
            _ if def.flag("TakesEitherSign")? => Sign::Either,
            Values::Numbers(numbers) if is_negative(numbers) => Sign::Signed,
            _ if def.is_a("Signed") => Sign::Signed,
            _ => Sign::Unsigned,
        };
        let escape = def.optional::<i64>("ExtensionBytes")?.map(|size| {
            let size = u8::try_from(size).ok().filter(|size| (1..=8).contains(size));
            let size =
                size.ok_or_else(|| def.error(format!("`{name}` must extend by 1 to 8 bytes")))?;
            Ok::<_, tdgen_records::Diagnostic>(Escape {
                value: def.get::<i64>("ExtensionEscape")?.cast_unsigned(),
                size,
            })
        });
        let registers = def.resolve_all(
            "RenumberedRegisters",
            &self.target.register_file.register_ids,
            "a register",
        )?;
        let numbers: Vec<u16> = def.or_default("RegisterFieldNumbers")?;
        if registers.len() != numbers.len() {
            return Err(def.error(format!("`{name}` must give one number for each register")));
        }
        Ok(Representation {
            sign,
            shift: shift.ok_or_else(|| {
                def.error(format!("`{name}` must be `Scaled` by 0 to {MAX_SHIFT} bits"))
            })?,
            escape: escape.transpose()?,
            renumbered: crate::ids::sorted(registers.into_iter().zip(numbers)),
        })
    }
}

/// The numbers of `source` that the operand which is `declared` to read it takes too.
fn numbers(source: Record<'_>, declared: Option<Record<'_>>) -> Result<Numbers> {
    let mut numbers = Numbers::read(source)?;
    if let Some(declared) = declared.filter(|declared| declared.id() != source.id()) {
        let others = Numbers::read(declared)?.within((numbers.min, numbers.max));
        numbers = Numbers {
            choices: numbers.choices.or(others.choices),
            default: numbers.default.or(others.default),
            ..others
        };
    }
    match numbers
        .default
        .filter(|&default| !numbers.contains(default) && numbers.bounds().is_some())
    {
        Some(default) => {
            let error = source.error(format!(
                "the default of `{}`, {default}, is not one of its values",
                source.name()
            ));
            Err(error.help("give it another default, or a range that has this one"))
        }
        None => Ok(numbers),
    }
}

/// The defs that `MIOperandInfo` lists.
fn parts_of(def: Record<'_>) -> Result<Vec<Record<'_>>> {
    let info = def.optional::<tdgen_records::Dag>("MIOperandInfo")?;
    Ok(info.iter().flat_map(|info| info.args()).filter_map(|part| part.value.get()).collect())
}

fn is_optional(def: Record<'_>) -> Result<bool> {
    def.optional::<Record>("ParserMatchClass")?.map_or(Ok(false), |class| class.flag("IsOptional"))
}

impl Methods {
    fn read(def: Record<'_>) -> Result<Self> {
        let method =
            |field| Ok::<_, tdgen_records::Diagnostic>(def.non_empty(field)?.map(Hook::from));
        let class = def.optional::<Record>("ParserMatchClass")?;
        let class =
            class.filter(|class| class.name() != "ImmAsmOperand" && !class.is_a("DeclaredOperand"));
        let matcher = class.map(|class| {
            let name: &str = class.get("Name")?;
            let predicate =
                class.non_empty("PredicateMethod")?.unwrap_or_else(|| format!("is{name}"));
            let methods = [Some(predicate), class.non_empty("ParserMethod")?].into_iter().flatten();
            Ok::<_, tdgen_records::Diagnostic>((
                format!("match_{name}").into(),
                methods.map(Hook::from).collect(),
            ))
        });
        Ok(Self {
            matcher: matcher.transpose()?,
            printer: method("PrintMethod")?.filter(|method| **method != *PLAIN_PRINTER),
            encoder: method("EncoderMethod")?,
            decoder: method("DecoderMethod")?,
        })
    }

    fn names(&self) -> impl Iterator<Item = &Hook> {
        let matchers = self.matcher.iter().flat_map(|(_, methods)| methods);
        matchers.chain(&self.printer).chain(&self.encoder).chain(&self.decoder)
    }

    fn or(self, other: Self) -> Self {
        Self {
            matcher: self.matcher.or(other.matcher),
            printer: self.printer.or(other.printer),
            encoder: self.encoder.or(other.encoder),
            decoder: self.decoder.or(other.decoder),
        }
    }

    fn without(self, is_bound: impl Fn(&str) -> bool) -> Self {
        let keep = |method: Option<Hook>| method.filter(|method| !is_bound(method));
        Self {
            matcher: self
                .matcher
                .filter(|(_, methods)| !methods.iter().all(|method| is_bound(method))),
            printer: keep(self.printer),
            encoder: keep(self.encoder),
            decoder: keep(self.decoder),
        }
    }

    fn into_hooks(self) -> OperandHooks {
        let Self { matcher, printer, encoder, decoder } = self;
        OperandHooks { matcher: matcher.map(|(hook, _)| hook), printer, encoder, decoder }
    }
}
