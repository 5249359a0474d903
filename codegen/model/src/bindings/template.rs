//! A bindings file to start from.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use tdgen_records::Records;

use super::Bindings;
use crate::description::DescriptionReader;
use crate::fields::Fields;
use crate::{Hook, InstAlias, InstructionFlags, Mistakes, Opcode, Prelude, Target, Values};

/// The fields of an instruction that name a method.
const INSTRUCTION_METHODS: [&str; 3] = ["AsmMatchConverter", "DecoderMethod", "PostEncoderMethod"];

/// What must be stated about a target, and the methods that are still unbound. It prints as TableGen.
#[derive(Debug)]
pub struct BindingsTemplate {
    target: String,
    namespaces: BTreeSet<String>,
    /// Each with the number of instructions that wait on it, the most first.
    methods: Vec<(Hook, usize)>,
}

impl BindingsTemplate {
    /// Lists what the bindings among `records`, if there are any, leave open.
    pub fn read(records: &Records, target: &Target) -> Result<Self, Mistakes> {
        if target.prelude == Prelude::Tdgen {
            let message = "a target on tdgen's prelude needs no bindings: its defs say everything";
            return Err(records.record(target.record).error(message).into());
        }
        let bindings = Bindings::read(records, target)?;
        let mut reader = DescriptionReader::new(records, target, &bindings)?;
        let aliases = InstAlias::read_all(records, target, &mut reader).unwrap_or_default();
        let descriptions = reader.finish();

        let mut waiting = BTreeMap::<Hook, BTreeSet<Opcode>>::new();
        let mut namespaces = BTreeSet::new();
        let mut operands = Vec::from_iter(
            aliases.iter().flat_map(|alias| alias.operands().map(|one| (alias.opcode, one))),
        );
        for (opcode, instruction) in target.instructions.iter_enumerated() {
            let is_pseudo = instruction.flags.contains(InstructionFlags::Pseudo);
            if instruction.is_target_independent || is_pseudo && instruction.is_codegen_only {
                continue;
            }
            let def = records.record(instruction.record);
            for field in INSTRUCTION_METHODS {
                if let Some(method) = bindings.hook(def, field)? {
                    waiting.entry(method).or_default().insert(opcode);
                }
            }
            if !is_pseudo && !instruction.is_codegen_only && !instruction.is_asm_parser_only {
                namespaces.insert(def.or_default("DecoderNamespace")?);
            }
            operands.extend(
                instruction
                    .operands
                    .declared
                    .iter()
                    .map(|whole| (opcode, descriptions.of(whole.kind))),
            );
        }
        while let Some((opcode, operand)) = operands.pop() {
            if let Values::Parts(parts) = &descriptions[operand].values {
                operands.extend(parts.iter().map(|&part| (opcode, part)));
            }
            for method in &descriptions[operand].unbound_methods {
                waiting.entry(method.clone()).or_default().insert(opcode);
            }
        }
        let mut methods =
            Vec::from_iter(waiting.into_iter().map(|(method, opcodes)| (method, opcodes.len())));
        methods.sort_by_key(|&(_, count)| Reverse(count));
        Ok(Self { target: target.name.clone(), namespaces, methods })
    }
}

const STATEMENTS: &str = "
  // An operand that names no method is a register by its name, or a number in decimal.
  // let OperandsAreWrittenPlainly = true;

  // The field of a register that names no method holds its HWEncoding.
  // let RegistersAreTheirHWEncoding = true;

  // The field of a number that names no method holds that number, unsigned.
  // let NumbersAreUnsigned = true;

  // The bits that an instruction leaves unset in Inst are zero.
  // let UnsetBitsAreZero = true;
}
";

impl fmt::Display for BindingsTemplate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let namespaces = Vec::from_iter(self.namespaces.iter().map(|name| quoted(name)));
        writeln!(
            f,
            "// Bindings for {}: what LLVM's C++ knows and its .td files do not.",
            quoted(&self.target)
        )?;
        writeln!(
            f,
            "// Take the `//` from each `let` that is true. What is not stated becomes a hook.\n"
        )?;
        writeln!(f, "include \"tdgen/Bindings.td\"\n\ndef : TargetBindings {{")?;
        writeln!(f, "  // The encoder and the decoder need this. The others are BigEndianBytes,")?;
        writeln!(f, "  // LittleEndianHalfwords and BigEndianHalfwords.")?;
        writeln!(f, "  // let ByteOrder = LittleEndianBytes;\n")?;
        writeln!(
            f,
            "  // The namespaces to decode, in the order of trying. If there are several, the decoder"
        )?;
        writeln!(
            f,
            "  // needs this. They are listed here by name, which need not be that order."
        )?;
        writeln!(f, "  // let DecoderNamespaces = [{}];", namespaces.join(", "))?;
        f.write_str(STATEMENTS)?;
        if !self.methods.is_empty() {
            writeln!(
                f,
                "\n// Each of these methods is a hook until it is bound. In place of the `?`, describe its operand,"
            )?;
            writeln!(
                f,
                "// as in TwosComplement<12>, or write AsPlainOperand if the method does nothing special."
            )?;
        }
        self.methods.iter().try_for_each(|(method, count)| {
            let plural = if *count == 1 { "" } else { "s" };
            writeln!(
                f,
                "// def : BindMethods<[{}], ?>;  // {count} instruction{plural}",
                quoted(method)
            )
        })
    }
}

/// `text` as a TableGen string, on one line.
fn quoted(text: &str) -> String {
    let escaped =
        text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('\t', r"\t");
    format!("\"{}\"", escaped.replace(char::is_control, " "))
}
