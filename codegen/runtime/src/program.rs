//! What whole programs ask of an instruction: how control leaves it, and what it may become.
//!
//! `tdgen-mc` builds labels, relaxation and objects on this.

use crate::{
    ByteOrder, EncodeWith, Encoded, Encoder, HasEncodings, InstrFlags, Instruction, Opcode,
    Operand, Register, Subtarget,
    tables::{AliasTest, ModifierRow, ProgramTable, RuleKind, RuleRow, Source, StepRow},
};

/// A target with a table of what whole programs need.
pub trait HasProgram: HasEncodings {
    /// The table.
    #[doc(hidden)]
    fn program_table(self) -> &'static ProgramTable;

    /// Whether the most significant byte of data comes first.
    fn is_big_endian(self) -> bool {
        matches!(self.encoding_table().byte_order, ByteOrder::Big | ByteOrder::BigHalfwords)
    }
}

/// A target whose expansion hooks `H` implements.
pub trait ExpandWith<H>: HasProgram + EncodeWith<H> {
    #[doc(hidden)]
    fn expand(hooks: &H, hook: u16, context: &mut ExpandContext<Self>) -> Result<(), &'static str>;
}

/// The input and the output of the hook of a `ComputedExpansion`.
pub struct ExpandContext<'a, T: HasProgram> {
    /// The pseudo instruction. Each of its numbers is known.
    pub instruction: &'a Instruction<T>,
    /// The subtarget that it is for.
    pub subtarget: &'a Subtarget<T>,
    #[doc(hidden)]
    pub chain: &'a mut dyn FnMut(&Instruction<T>),
}

impl<T: HasProgram> ExpandContext<'_, T> {
    /// Adds an instruction with these operands, in the descriptor's order, to the chain.
    ///
    /// # Errors
    /// If it takes fewer.
    pub fn push(&mut self, opcode: Opcode<T>, operands: &[Operand<T>]) -> Result<(), &'static str> {
        let step = Instruction::from_operands(opcode, operands.iter().copied());
        (self.chain)(&step.map_err(|_| "its hook gave an instruction too many operands")?);
        Ok(())
    }
}

/// How control leaves an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Flow {
    /// To the next one.
    FallsThrough,
    /// Always to another place.
    Jumps,
    /// To another place, or to the next one.
    Branches,
    /// To a function, which comes back to the next one.
    Calls,
    /// To the caller.
    Returns,
}

/// An operand modifier, such as `%hi`, by its position in the target's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Modifier(pub u16);

impl ProgramTable {
    /// The row of `modifier`.
    #[inline]
    pub fn modifier(&self, modifier: Modifier) -> &'static ModifierRow {
        &self.modifiers[usize::from(modifier.0)]
    }
}

impl ModifierRow {
    /// The bits that it takes of `input`, unless that is out of its range.
    pub fn apply(&self, input: i64) -> Option<i64> {
        let spare = i64::BITS - u32::from(self.width);
        let high = input.wrapping_add(self.bias) >> self.shift << spare;
        let bits =
            if self.signed { high >> spare } else { (high.cast_unsigned() >> spare).cast_signed() };
        (self.min..=self.max).contains(&input).then_some(bits)
    }
}

/// What some instructions of one opcode may become.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Rule<T>(&'static RuleRow, T);

impl<T: HasProgram> Rule<T> {
    /// The rules of `opcode`, in the order of their kinds and then of trying.
    #[inline]
    pub fn all_of(opcode: Opcode<T>) -> impl Iterator<Item = Self> + Clone {
        let table = opcode.target().program_table();
        let list = table.rules_of.get(opcode.index());
        let rows = list.map_or(&[][..], |&list| table.rules.get(list.into()));
        rows.iter().map(move |row| Self(row, opcode.target()))
    }

    /// The instructions that pad code on `subtarget`, the longest first.
    pub fn no_operations(subtarget: &Subtarget<T>) -> impl Iterator<Item = Instruction<T>> {
        let target = subtarget.target();
        let rules = target.program_table().no_operations.iter().map(move |row| Self(row, target));
        let steps = rules.filter(|rule| rule.exists_on(subtarget)).flat_map(Self::steps);
        steps.map(|step| step.instantiate(&Instruction::new(step.opcode())))
    }

    /// What it is for.
    #[inline]
    pub fn kind(self) -> RuleKind {
        self.0.kind
    }

    /// Whether `subtarget` has it.
    #[inline]
    pub fn exists_on(self, subtarget: &Subtarget<T>) -> bool {
        subtarget.holds(self.1.program_table().requirements.get(self.0.requirements.into()))
    }

    /// Whether the operands of `instruction` fit its pattern. A number that is not known yet, and so
    /// is unset, fits any range of several.
    #[inline]
    pub fn matches(self, instruction: &Instruction<T>) -> bool {
        self.1.program_table().tests.get(self.0.tests.into()).iter().all(|&test| match test {
            AliasTest::InRange(index, min, max)
                if instruction.operand(index.into()) == Operand::Unset =>
            {
                min < max
            }
            _ => instruction.passes(test),
        })
    }

    /// Its chain.
    #[inline]
    pub fn steps(self) -> impl Iterator<Item = Step<T>> + Clone {
        let rows = self.1.program_table().chains.get(self.0.chain.into());
        rows.iter().map(move |row| Step(row, self.1))
    }
}

/// One instruction of a chain.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Step<T>(&'static StepRow, T);

impl<T: HasProgram> Step<T> {
    /// Its opcode.
    #[inline]
    pub fn opcode(self) -> Opcode<T> {
        Opcode::of(self.1, self.0.opcode)
    }

    /// Where each of its operands comes from.
    #[inline]
    pub fn sources(self) -> &'static [Source] {
        self.1.program_table().sources.get(self.0.sources.into())
    }

    /// What it is in the chain of `input`. Modifiers are left to the caller.
    #[inline]
    pub fn instantiate(self, input: &Instruction<T>) -> Instruction<T> {
        let mut step = Instruction::new(self.opcode());
        for (index, &source) in self.sources().iter().enumerate() {
            let operand = match source {
                Source::Operand(from) | Source::Modified(from, _) => input.operand(from.into()),
                Source::Register(None) => Operand::Unset,
                Source::Register(Some(register)) => Register::of(self.1, register).into(),
                Source::Immediate(number) => number.into(),
            };
            step.store(index, operand);
        }
        step
    }
}

impl<T: HasProgram> Instruction<T> {
    /// How control leaves it. [`destination`](Self::destination) tells where to.
    pub fn flow(&self) -> Flow {
        let own = self.rewritten(RuleKind::Lengthen, |_| true).next().unwrap_or(*self);
        let declared = Rule::all_of(own.opcode()).find_map(|rule| match rule.kind() {
            RuleKind::Leaves(flow) if rule.matches(&own) => Some(flow),
            _ => None,
        });
        let has = |flags| own.opcode().flags().intersects(flags);
        declared.unwrap_or(match () {
            () if has(InstrFlags::Return) => Flow::Returns,
            () if has(InstrFlags::Call) => Flow::Calls,
            () if !has(InstrFlags::Branch | InstrFlags::IndirectBranch) => Flow::FallsThrough,
            () if has(InstrFlags::Barrier) => Flow::Jumps,
            () => Flow::Branches,
        })
    }

    /// What it is a short form of on `subtarget`, if it is one.
    #[inline]
    pub fn lengthened(&self, subtarget: &Subtarget<T>) -> Option<Self> {
        self.rewritten(RuleKind::Lengthen, |rule| rule.exists_on(subtarget)).next()
    }

    /// What each rule of `kind` makes of it. Those have one step.
    #[inline]
    fn rewritten(
        &self,
        kind: RuleKind,
        is_usable: impl Fn(Rule<T>) -> bool,
    ) -> impl Iterator<Item = Self> {
        let rules = Rule::all_of(self.opcode());
        let rules =
            rules.filter(move |&rule| rule.kind() == kind && rule.matches(self) && is_usable(rule));
        rules.filter_map(|rule| Some(rule.steps().next()?.instantiate(self)))
    }
}

impl<T: HasProgram + EncodeWith<H>, H> Encoder<T, H> {
    /// The first short form of `instruction` that can be encoded, with its bytes.
    #[inline]
    pub fn shorten(&self, instruction: &Instruction<T>) -> Option<(Instruction<T>, Encoded<T>)> {
        let mut forms =
            instruction.rewritten(RuleKind::Shorten, |rule| rule.exists_on(self.subtarget()));
        forms.find_map(|short| Some((short, self.encode(&short).ok()?)))
    }
}
