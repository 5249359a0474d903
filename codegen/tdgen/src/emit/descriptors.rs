//! The modules for features, registers and instructions: their types, constants and table.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_target::{Instruction, Target};

use super::items::{self, Constants};
use super::literal::Emit;
use super::{Context, Module, docs, ts_flags};

/// How many operands a variadic instruction can have beyond those that it lists: enough for a list
/// of all the registers of a typical file.
const VARIADIC_OPERANDS: usize = 32;

pub(super) fn features(cx: &Context) -> Module {
    let (marker, model) = (cx.marker(), &cx.model.subtargets);
    let aliases = items::aliases(cx, &["Feature", "HwMode", "Predicate", "Processor", "Subtarget"]);
    let feature_words = items::words_for(model.features.len());
    let predicate_words = items::words_for(model.predicates.len());
    let table = items::accessor("feature_table", "FeatureTable");
    let items = quote! {
        #aliases
        impl runtime::HasFeatures for #marker {
            type FeatureWords = #feature_words;
            type PredicateWords = #predicate_words;
            #table
        }
    };
    let features = model.features.iter().map(|feature| {
        let (key, description) = (docs::code(&feature.key), docs::prose(&feature.description));
        (
            feature.name.as_str(),
            format!("{key}: {description}").trim_end_matches([':', ' ']).to_owned(),
        )
    });
    let constants = [
        Constants { module: "features", ty: "Feature", what: "subtarget features" }
            .described(features),
        Constants { module: "processors", ty: "Processor", what: "processors" }
            .named(model.processors.iter().map(|processor| &*processor.name)),
        Constants { module: "predicates", ty: "Predicate", what: "assembler predicates" }
            .named(model.predicates.iter().map(|predicate| &*predicate.name)),
        Constants { module: "hw_modes", ty: "HwMode", what: "hardware modes" }
            .named(model.hw_modes.iter().map(|mode| &*mode.name)),
    ];
    Module::new(items).with_text(constants).with_table("FeatureTable", &cx.tables.features)
}

pub(super) fn registers(cx: &Context) -> Module {
    let (marker, file) = (cx.marker(), &cx.model.register_file);
    let aliases = items::aliases(
        cx,
        &[
            "NameStyle",
            "Register",
            "RegisterByMode",
            "RegisterClass",
            "RegisterUnit",
            "SubRegIndex",
        ],
    );
    let table = items::accessor("register_table", "RegisterTable");
    let items = quote!(#aliases impl runtime::HasRegisters for #marker { #table });
    let registers =
        file.registers.iter().map(|register| (&*register.name, docs::syntax(&register.asm_name)));
    let constants = [
        Constants { module: "registers", ty: "Register", what: "registers" }.described(registers),
        Constants {
            module: "registers_by_mode",
            ty: "RegisterByMode",
            what: "registers that depend on the hardware mode",
        }
        .named(file.registers_by_mode.iter().map(|register| &*register.name)),
        Constants { module: "classes", ty: "RegisterClass", what: "register classes" }
            .named(file.classes.iter().map(|class| &*class.name)),
        Constants { module: "sub_registers", ty: "SubRegIndex", what: "sub-register indices" }
            .named(file.sub_reg_indices.iter().map(|index| &*index.name)),
        Constants { module: "name_styles", ty: "NameStyle", what: "styles of register name" }
            .named(file.name_styles.iter().map(|style| &*style.name)),
    ];
    Module::new(items).with_text(constants).with_table("RegisterTable", &cx.tables.registers)
}

pub(super) fn instructions(cx: &Context) -> Module {
    let (marker, target, packed) = (cx.marker(), &cx.model.target, &cx.tables.instructions);
    let aliases =
        items::aliases(cx, &["Descriptor", "Instruction", "Opcode", "Operand", "OperandName"]);
    let (room, ts_flags) = (operand_room(target).emit(), ts_flags::emit(&target.ts_flag_fields));
    let table = items::accessor("instruction_table", "InstructionTable");
    let items: TokenStream = quote! {
        #aliases
        impl runtime::HasInstructions for #marker {
            type TsFlags = TsFlags;
            type OperandWords = [i64; #room];
            type OperandBytes = [u8; #room];
            #table
        }
        #ts_flags
    };
    let operands = (0..packed.operand_names.count()).map(|index| packed.operand_names.get(index));
    let opcodes = target.instructions.iter().map(|one| (&*one.name, docs::syntax(&one.asm_string)));
    let constants = [
        Constants { module: "operands", ty: "OperandName", what: "operands" }.named(operands),
        Constants { module: "opcodes", ty: "Opcode", what: "instructions" }.described(opcodes),
    ];
    Module::new(items).with_text(constants).with_table("InstructionTable", packed)
}

/// How many operands an instruction value must hold.
fn operand_room(target: &Target) -> usize {
    let room = |instruction: &Instruction| {
        // LLVM's own variadic opcodes, such as `PHI`, never reach an assembler.
        let grows = instruction.operands.is_variadic && !instruction.is_target_independent;
        instruction.operands.flat.len() + if grows { VARIADIC_OPERANDS } else { 0 }
    };
    target.instructions.iter().map(room).max().unwrap_or(0)
}
