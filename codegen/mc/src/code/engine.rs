//! Encodes an instruction in its shortest form, or as the chain that it stands for.

use tdgen_runtime::{
    EncodeError, Encoded, Encoder, ExpandContext, ExpandWith, Instruction, Modifier,
    OperandProblem, Rule, Subtarget,
    tables::{HookRole, ModifierInput, RuleKind, Source},
};

/// The encoder of one subtarget.
pub(crate) struct Engine<T: ExpandWith<H>, H> {
    encoder: Encoder<T, H>,
    hooks: H,
}

/// An operand of a step that comes from the instruction that is rewritten.
#[derive(Clone, Copy)]
pub(super) struct Transfer {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) modifier: Option<Modifier>,
    /// Where the step starts in its chain.
    pub(super) offset: usize,
}

/// Takes each instruction that is made, with its bytes.
pub(crate) trait Out<T: tdgen_runtime::HasInstructions>:
    FnMut(&Instruction<T>, &[u8])
{
}

impl<T: tdgen_runtime::HasInstructions, F: FnMut(&Instruction<T>, &[u8])> Out<T> for F {}

impl<T: ExpandWith<H>, H: Clone> Engine<T, H> {
    pub(crate) fn new(subtarget: Subtarget<T>, hooks: H) -> Self {
        Self { encoder: Encoder::new(subtarget, hooks.clone()), hooks }
    }

    #[cfg(feature = "toolchain")]
    pub(super) fn on(&self, subtarget: Subtarget<T>) -> Self {
        Self::new(subtarget, self.hooks.clone())
    }

    #[inline]
    pub(crate) fn subtarget(&self) -> &Subtarget<T> {
        self.encoder.subtarget()
    }

    /// Encodes an instruction whose operands are all known, and gives its size. After an error,
    /// `out` may have had a part of a chain.
    #[inline]
    pub(crate) fn encode(
        &self,
        instruction: &Instruction<T>,
        out: &mut impl FnMut(&Instruction<T>, &[u8]),
    ) -> Result<usize, EncodeError<T>> {
        if !instruction.opcode().is_pseudo() {
            return self.put_shortest(instruction, out);
        }
        let mut rules = self.rules(instruction.opcode()).filter(|rule| is_expansion(rule.kind()));
        let rule = rules.find(|rule| rule.matches(instruction));
        let rule = rule.ok_or(EncodeError::NoEncoding(instruction.opcode()))?;
        self.chain(rule, instruction, true, &mut |_, _| Ok(false), out)
    }

    #[inline]
    pub(super) fn rules(
        &self,
        opcode: tdgen_runtime::Opcode<T>,
    ) -> impl Iterator<Item = Rule<T>> + Clone {
        Rule::all_of(opcode).filter(|rule| rule.exists_on(self.subtarget()))
    }

    /// The shortest form of an instruction that is no pseudo, with its bytes.
    #[inline]
    pub(crate) fn shortest(
        &self,
        instruction: &Instruction<T>,
    ) -> Result<(Instruction<T>, Encoded<T>), EncodeError<T>> {
        self.encoder
            .shorten(instruction)
            .map_or_else(|| Ok((*instruction, self.encoder.encode(instruction)?)), Ok)
    }

    #[inline]
    fn put_shortest(
        &self,
        instruction: &Instruction<T>,
        out: &mut impl Out<T>,
    ) -> Result<usize, EncodeError<T>> {
        let (short, bytes) = &self.shortest(instruction)?;
        out(short, bytes);
        Ok(bytes.len())
    }

    /// Encodes `instruction` as it is.
    #[inline]
    pub(super) fn exactly(
        &self,
        instruction: &Instruction<T>,
        address: Option<u64>,
        out: &mut impl Out<T>,
    ) -> Result<usize, EncodeError<T>> {
        let bytes = match address {
            Some(address) => self.encoder.encode_at(instruction, address),
            None => self.encoder.encode(instruction),
        };
        let bytes = bytes.as_ref().map_err(|&error| error)?;
        out(instruction, bytes);
        Ok(bytes.len())
    }

    /// Encodes what `rule` makes of `input`. `fill` sets each operand that comes from one that was not
    /// known, and tells whether it did. Only a step that has no such operand and no modifier is
    /// ever shortened, so that the size of a chain does not depend on the layout.
    pub(super) fn chain<E: From<EncodeError<T>>>(
        &self,
        rule: Rule<T>,
        input: &Instruction<T>,
        shortens: bool,
        fill: &mut impl FnMut(&mut Instruction<T>, Transfer) -> Result<bool, E>,
        out: &mut impl Out<T>,
    ) -> Result<usize, E> {
        let opcode = input.opcode();
        if let Some(needs) =
            opcode.requirements().iter().find(|&one| !self.subtarget().satisfies(one))
        {
            return Err(EncodeError::Unavailable { opcode, needs }.into());
        }
        if let RuleKind::ExpandBy(hook) = rule.kind() {
            return Ok(self.computed(hook, input, shortens, out)?);
        }
        let mut offset = 0;
        for step in rule.steps() {
            let (mut instruction, mut is_plain) = (step.instantiate(input), shortens);
            for (to, &source) in step.sources().iter().enumerate() {
                let (from, modifier) = match source {
                    Source::Operand(from) => (from.into(), None),
                    Source::Modified(from, modifier) => (from.into(), Some(modifier)),
                    Source::Register(_) | Source::Immediate(_) => continue,
                };
                let is_filled = fill(&mut instruction, Transfer { from, to, modifier, offset })?;
                if let (false, Some(modifier)) = (is_filled, modifier) {
                    // A step has the operands that its sources list.
                    _ = instruction.set(to, modified(input, from, modifier)?);
                }
                is_plain &= !is_filled && modifier.is_none();
            }
            offset += if is_plain {
                self.put_shortest(&instruction, out)
            } else {
                self.exactly(&instruction, None, out)
            }?;
        }
        Ok(offset)
    }

    fn computed(
        &self,
        hook: u16,
        instruction: &Instruction<T>,
        shortens: bool,
        out: &mut impl Out<T>,
    ) -> Result<usize, EncodeError<T>> {
        let (opcode, mut size) = (instruction.opcode(), Ok(0));
        if T::LACKS_HOOKS {
            return Err(EncodeError::NeedsHook(
                opcode.target().hook_name(HookRole::Expander, hook),
            ));
        }
        let chain = &mut |step: &Instruction<T>| {
            let own =
                if shortens { self.put_shortest(step, out) } else { self.exactly(step, None, out) };
            size = size.and_then(|size| Ok(size + own?));
        };
        let context = &mut ExpandContext { instruction, subtarget: self.subtarget(), chain };
        T::expand(&self.hooks, hook, context)
            .map_err(|reason| EncodeError::Rejected { opcode, reason })?;
        size
    }
}

pub(super) fn is_expansion(kind: RuleKind) -> bool {
    matches!(kind, RuleKind::Expand | RuleKind::ExpandBy(_))
}

/// The operand at `index`, under `modifier`.
fn modified<T: tdgen_runtime::HasProgram>(
    instruction: &Instruction<T>,
    index: usize,
    modifier: Modifier,
) -> Result<i64, EncodeError<T>> {
    let (opcode, row) =
        (instruction.opcode(), instruction.opcode().target().program_table().modifier(modifier));
    let number = match (instruction.operand(index).immediate(), row.input) {
        (Some(number), ModifierInput::Value) => {
            row.apply(number).ok_or(OperandProblem::OutOfRange { min: row.min, max: row.max })
        }
        (Some(_), _) => Err(OperandProblem::Rejected("it must be a symbol")),
        (None, _) => Err(OperandProblem::NotAnImmediate),
    };
    number.map_err(|problem| EncodeError::Operand { opcode, index, problem })
}
