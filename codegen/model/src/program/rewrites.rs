//! Short forms, expansions, far forms and other defs that start from a pattern.

use tdgen_records::{Dag, Record, Records, Span};
use tdgen_runtime::Flow;

use super::pattern::{Pattern, Reader};
use crate::fields::{Fields, Result};
use crate::ids::in_definition_order;
use crate::{
    AliasTest, ConvertStep, Fixed, Hook, InstructionFlags, Matcher, Mistakes, ModifierId, Opcode,
    PredicateId, Prelude, RegisterId, limits,
};

/// What some instructions of one opcode may become.
#[derive(Clone, Debug)]
pub struct Rewrite {
    /// Where it is defined.
    pub span: Span,
    /// The opcode.
    pub opcode: Opcode,
    /// What it is for.
    pub kind: RewriteKind,
    /// What a subtarget must satisfy, sorted.
    pub predicates: Vec<PredicateId>,
    /// Flat operands of the instruction, each with a test that it must pass.
    pub tests: Vec<(usize, AliasTest)>,
    /// What it becomes.
    pub chain: Vec<Step>,
}

/// What a [`Rewrite`] is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RewriteKind {
    /// It gives a shorter encoding.
    Shorten,
    /// It gives what a pseudo instruction stands for, unless this hook does.
    Expand(Option<Hook>),
    /// It reaches further.
    Far,
    /// It gives what a short form stands for.
    Lengthen,
    /// It has no chain, and tells how control leaves.
    Leaves(Flow),
}

/// One instruction of a chain.
#[derive(Clone, Debug)]
pub struct Step {
    /// Its opcode.
    pub opcode: Opcode,
    /// Each of its flat operands.
    pub sources: Vec<Source>,
}

/// Where an operand of a [`Step`] comes from.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// This flat operand of the instruction that is rewritten, under a modifier if there is one.
    Operand(usize, Option<ModifierId>),
    /// This register, or no register.
    Register(Option<RegisterId>),
    /// This number.
    Immediate(i64),
}

/// The rewrites, and the instructions that pad code.
pub(super) fn read_all<'r>(
    records: &'r Records,
    reader: &mut Reader<'_, '_, 'r>,
) -> Result<(Vec<Rewrite>, Vec<Rewrite>), Mistakes> {
    let defs = |class, field| {
        in_definition_order(records.defs_of(class))
            .into_iter()
            .filter(move |def| def.field(field).is_some())
    };
    // One of LLVM's short forms that cannot be read is just not used.
    let is_strict = reader.target.prelude == Prelude::Tdgen;
    let short = defs("CompressPat", "Output").map(|def| reader.short_form(def));
    let short: Vec<_> = Mistakes::gather(short.filter(|outcome| is_strict || outcome.is_ok()))?;
    let others =
        defs("Rewrite", "Chain").map(|def| Ok((def.is_a("NoOperation"), reader.rewrite(def)?)));
    let others: Vec<_> = Mistakes::gather(others)?;
    let (padding, others): (Vec<_>, Vec<_>) = others.into_iter().partition(|&(pads, _)| pads);
    let present = |list: Vec<(bool, Option<Rewrite>)>| list.into_iter().filter_map(|(_, one)| one);

    let mut rewrites = Vec::from_iter(short.into_iter().flatten().chain(present(others)));
    rewrites.sort_by_key(|one| (one.opcode, one.kind.rank()));
    for own in rewrites.chunk_by(|one, next| one.opcode == next.opcode) {
        let instruction = records.record(reader.target.instructions[own[0].opcode].record);
        limits::REWRITES_OF_ONE.check(own.len(), instruction)?;
    }
    Ok((rewrites, present(padding).collect()))
}

impl RewriteKind {
    fn rank(&self) -> u8 {
        match self {
            Self::Shorten => 0,
            Self::Expand(_) => 1,
            Self::Far => 2,
            Self::Lengthen => 3,
            Self::Leaves(_) => 4,
        }
    }
}

impl<'r> Reader<'_, '_, 'r> {
    /// A `CompressPat`, in each of its directions.
    fn short_form(&mut self, def: Record<'r>) -> Result<Vec<Rewrite>> {
        let (long, short) =
            (self.pattern(def, def.get("Input")?)?, self.pattern(def, def.get("Output")?)?);
        let Some((long, short)) = long.zip(short) else { return Ok(Vec::new()) };
        let short = self.with_own_kinds(short);
        let size = |pattern: &Pattern| self.target.instructions[pattern.opcode].size;
        if size(&short) >= size(&long) || long.has_modifier() || short.has_modifier() {
            return Err(def.error(
                "a short form must be shorter than what it stands for, and have no modifier",
            ));
        }
        // Making both also shows that no operand is lost.
        let mut both = vec![
            self.rule(def, RewriteKind::Shorten, &long, &[&short])?,
            self.rule(def, RewriteKind::Lengthen, &short, &[&long])?,
        ];
        both.truncate(if def.flag("isCompressOnly")? { 1 } else { 2 });
        Ok(both)
    }

    /// `None` if one of its instructions has been narrowed away.
    fn rewrite(&mut self, def: Record<'r>) -> Result<Option<Rewrite>> {
        let chain = def.get::<Vec<Dag>>("Chain")?.into_iter().map(|dag| self.pattern(def, dag));
        let Some(chain) = chain.collect::<Result<Option<Vec<_>>>>()? else { return Ok(None) };
        if let (true, [only]) = (def.is_a("NoOperation"), &chain[..]) {
            let predicates = self.target.subtargets.predicates_of(def)?;
            return Ok(Some(padding(
                def.span(),
                predicates,
                self.encodable(def, only.step(None)?)?,
            )));
        }
        let Some(input) = self.pattern(def, def.get("Input")?)? else { return Ok(None) };
        let kind = match def.optional::<Record>("Flow")? {
            Some(flow) => RewriteKind::Leaves(read_flow(flow)?),
            None if def.is_a("FarForm") => RewriteKind::Far,
            None => RewriteKind::Expand(def.non_empty("ExpanderMethod")?.map(Hook::from)),
        };
        let instruction = &self.target.instructions[input.opcode];
        if matches!(kind, RewriteKind::Expand(_))
            && !instruction.flags.contains(InstructionFlags::Pseudo)
        {
            return Err(
                def.error(format!("`{}` must be `isPseudo` to be expanded", instruction.name))
            );
        }
        self.rule(def, kind, &input, &Vec::from_iter(&chain)).map(Some)
    }

    fn rule(
        &self,
        def: Record<'r>,
        kind: RewriteKind,
        matched: &Pattern,
        chain: &[&Pattern],
    ) -> Result<Rewrite> {
        let steps = chain.iter().map(|one| self.encodable(def, one.step(Some(matched))?));
        let steps = steps.collect::<Result<_>>()?;
        let untestable = || {
            let error = def.error("the pattern names a kind of operand that cannot be tested");
            error.help("use a register class, a range of numbers, or the operand's own kind")
        };
        Ok(Rewrite {
            span: def.span(),
            opcode: matched.opcode,
            kind,
            predicates: self.target.subtargets.predicates_of(def)?,
            tests: self.tests(matched, chain).ok_or_else(untestable)?,
            chain: steps,
        })
    }

    fn encodable(&self, def: Record<'r>, step: Step) -> Result<Step> {
        let instruction = &self.target.instructions[step.opcode];
        match instruction.flags.contains(InstructionFlags::Pseudo) {
            true => Err(def.error(format!(
                "`{}` is a pseudo instruction, so a chain cannot have it",
                instruction.name
            ))),
            false => Ok(step),
        }
    }
}

fn read_flow(def: Record<'_>) -> Result<Flow> {
    Ok(match def.name() {
        "FlowFallsThrough" => Flow::FallsThrough,
        "FlowJumps" => Flow::Jumps,
        "FlowBranches" => Flow::Branches,
        "FlowCalls" => Flow::Calls,
        "FlowReturns" => Flow::Returns,
        other => {
            return Err(
                def.error(format!("`{other}` is none of the prelude's kinds of control flow"))
            );
        }
    })
}

fn padding(span: Span, predicates: Vec<PredicateId>, step: Step) -> Rewrite {
    let kind = RewriteKind::Expand(None);
    Rewrite { span, opcode: step.opcode, kind, predicates, tests: Vec::new(), chain: vec![step] }
}

/// The instructions that are written as just `nop`.
pub(super) fn written_nop(matcher: &Matcher) -> impl Iterator<Item = Rewrite> {
    let rows = matcher.variants.iter().take(1).flat_map(|variant| &variant.rows);
    let own_elements = usize::from(!matcher.has_mnemonic_first);
    rows.filter(move |row| row.mnemonic == "nop" && row.elements.len() == own_elements).filter_map(
        |row| {
            let mut sources = Vec::new();
            for step in &matcher.converters[row.converter].steps {
                sources.push(match *step {
                    ConvertStep::Fixed(Fixed::Immediate(number)) => Source::Immediate(number),
                    ConvertStep::Fixed(Fixed::Register(register)) => Source::Register(register),
                    ConvertStep::Unwritten => Source::Immediate(0),
                    ConvertStep::Repeat(earlier) => *sources.get(earlier)?,
                    _ => return None,
                });
            }
            Some(padding(row.span, row.predicates.clone(), Step { opcode: row.opcode, sources }))
        },
    )
}
