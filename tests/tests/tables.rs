//! What the tables of the targets in `targets/` say.

use tdgen_runtime::{InstrFlags, OperandError};
use tdgen_tests::{
    awkward, bare,
    toy::{registers::*, *},
};

#[test]
fn ids_are_found_by_name() {
    assert!(Opcode::all().all(|opcode| Opcode::from_name(opcode.name()) == Some(opcode)));
    assert!(Register::all().all(|register| Register::from_name(register.name()) == Some(register)));
    assert_eq!(Opcode::from_name("ADD"), None);
    assert_eq!(Opcode::from_index(Opcode::all().len()), None);
    assert_eq!(Feature::from_key("mul"), Some(features::FeatureMul));
    assert_eq!(Processor::from_name("pro"), Some(processors::pro));
}

#[test]
fn features_imply_each_other_both_on_and_off() {
    let pro = processors::pro.subtarget();
    assert!(pro.has(features::FeatureMul) && pro.satisfies(predicates::HasBank));
    assert_eq!(processors::base.subtarget().with(features::FeaturePro), pro);

    let less = pro.without(features::FeatureBank);
    assert_eq!(Vec::from_iter(less.features().iter()), [features::FeatureMul]);
    assert!(less.satisfies(predicates::NoBank) && !less.satisfies(predicates::HasBank));
    assert_eq!(Vec::from_iter(opcodes::MULW.requirements().processors()), [processors::pro]);
}

#[test]
fn registers_know_their_names_and_parts() {
    assert_eq!((R7.asm_name(), R7.name_in(name_styles::abi)), ("r7", "sp"));
    assert_eq!(R6.name_in(name_styles::abi), "r6");
    assert_eq!((R6.dwarf_number(0), FLAGS.dwarf_number(0)), (Some(6), None));

    assert_eq!(Vec::from_iter(R2_R3.parts()), [R2, R3]);
    assert_eq!(
        (R2_R3.sub_register(sub_registers::hi), R2.sub_register(sub_registers::hi)),
        (Some(R3), None)
    );
    assert_eq!(Vec::from_iter(R3.super_registers()), [R2_R3]);
    assert_eq!((sub_registers::hi.offset(), classes::Pair.bits()), (Some(32), 64));
}

#[test]
fn registers_overlap_through_parts_and_aliases() {
    for (one, other, overlaps) in [
        (R2, R2, true),
        (R2_R3, R3, true),
        (CARRY, FLAGS, true),
        (R2, R3, false),
        (R0_R1, R2_R3, false),
    ] {
        assert_eq!(
            (one.overlaps(other), other.overlaps(one)),
            (overlaps, overlaps),
            "{one} {other}"
        );
    }
}

#[test]
fn a_class_contains_just_its_members() {
    assert_eq!(Vec::from_iter(classes::Pair.members()), [R0_R1, R2_R3, R4_R5]);
    for class in RegisterClass::all() {
        for register in Register::all() {
            assert_eq!(class.contains(register), class.members().any(|member| member == register));
        }
    }
}

#[test]
fn descriptors_hold_constraints_and_flags() {
    let (inc, mulw) = (opcodes::INC.descriptor(), opcodes::MULW.descriptor());
    assert_eq!(Vec::from_iter(inc.operands().map(|operand| operand.tied_to())), [None, Some(0)]);
    assert_eq!(Vec::from_iter(inc.implicit_defs()), [FLAGS]);
    assert!(mulw.operand(0).unwrap().is_early_clobber());
    assert_eq!((mulw.ts_flags().slow(), mulw.ts_flags().unit()), (true, 5));
    assert_eq!(format!("{:?}", mulw.ts_flags()), "TsFlags(0x51, Slow, Unit = 5)");

    assert_eq!(opcodes::LDW.descriptor().flags(), InstrFlags::empty());
    assert_eq!(opcodes::LDW.flags(), InstrFlags::MayLoad);
    assert_eq!(Vec::from_iter(opcodes::LOAD.reals()), [opcodes::LDD, opcodes::LDW]);
    assert_eq!(opcodes::LOAD.real_on(&processors::base.subtarget()), Some(opcodes::LDW));
}

#[test]
fn an_instruction_takes_just_its_own_operands() {
    let opcode = opcodes::INC;
    let inc = Instruction::new(opcode).with(operands::rd, R1).unwrap();
    assert_eq!(format!("{inc:?}"), "INC(R1, R1)");
    assert_eq!(
        inc.with(operands::imm, 1),
        Err(OperandError::Unknown { opcode, name: operands::imm })
    );
    assert_eq!(
        Instruction::from_operands(opcode, [R1.into(); 3]),
        Err(OperandError::TooMany { opcode })
    );
    assert_eq!(size_of::<Instruction>(), 40);
}

#[test]
fn mappings_and_searchable_tables_find_rows() {
    assert_eq!(mappings::get_wider(opcodes::LDW), Some(opcodes::LDD));
    assert_eq!(mappings::get_wider(opcodes::MOV), None);

    assert_eq!(searchable::get_access(opcodes::LDD).map(|row| row.bytes()), Some(8));
    assert_eq!(searchable::get_access(opcodes::MOV), None);
    assert_eq!(
        searchable::get_access_by_size("LOAD", 4).map(|row| row.opcode()),
        Some(opcodes::LDW)
    );
    assert_eq!(searchable::get_access_by_size("load", 5), None);
}

#[test]
fn lookups_give_ranges_and_mappings_columns() {
    use bare::{mappings::*, opcodes::*, searchable::*};
    assert_eq!(Vec::from_iter(get_family("all").map(|row| row.shade())), ["dark", "light"]);
    assert_eq!(get_family("none").count() + NoMembers::all().len(), 0);
    assert_eq!(get_shade(DARK, GetShade::light), Some(LIGHT));
    assert_eq!(get_shade(DARK, GetShade::no_such_shade), None);
}

#[test]
fn names_that_collide_in_rust_stay_apart() {
    use awkward::{opcodes::*, processors::*};
    let names = [add_w, add_w_2, add_w_3, crate_, Opcode].map(|opcode| opcode.name());
    assert_eq!(names, ["add_w", "add-w", "add.w", "crate", "Opcode"]);
    let names = [cortex_a53, cortex_a53_2, _64, self_, unnamed].map(|processor| processor.name());
    assert_eq!(names, ["cortex-a53", "cortex.a53", "64", "self", "_"]);
    assert!(awkward::Opcode::from_name("ünï code").is_some());
}

#[test]
fn strings_stay_text() {
    let text = "*/ \"quoted\" \\ it's <b>[link]</b> http://example.com é\n```\npanic!(\"not a doctest\");\n```\n    indented";
    assert_eq!(awkward::features::r#fn.description(), text);
    assert_eq!(awkward::searchable::r#impl("crate").map(|row| row.all_2()), Some(text));
    assert_eq!(awkward::features::a_b_2.key(), "  two  blanks");
    assert_eq!(awkward::registers::r#match.asm_name(), "*/");
    assert_eq!(awkward::registers::Self_.asm_name(), "\"");
}
