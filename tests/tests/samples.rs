//! The compiled AMDGPU tables against rows that LLVM generated.

use std::collections::BTreeSet;

use tdgen_amdgpu::{Opcode, classes, mappings, opcodes, processors, runtime::MatchRow};

fn rows<const COLUMNS: usize>(table: &str) -> Vec<[&str; COLUMNS]> {
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| Vec::from_iter(line.split('\t')).try_into().unwrap()).collect()
}

fn descriptor_rows() -> Vec<(Opcode, [&'static str; 6])> {
    let rows = rows::<7>(include_str!("data/descriptors.tsv"));
    assert_eq!(rows.len(), 39);
    rows.into_iter().map(|[name, rest @ ..]| (Opcode::from_name(name).expect(name), rest)).collect()
}

#[test]
fn descriptors_are_llvms() {
    for (opcode, [operands, defs, size, _, flags, ts_flags]) in descriptor_rows() {
        let row = opcode.descriptor();
        let actual = [
            row.num_operands().to_string(),
            row.num_defs().to_string(),
            row.size().to_string(),
            Vec::from_iter(row.flags().iter_names().map(|(name, _)| name)).join(" "),
            format!("{:#x}", row.ts_flags().bits()),
        ];
        assert_eq!(actual, [operands, defs, size, flags, ts_flags], "{opcode}");
        assert_eq!(row.implicit_uses().chain(row.implicit_defs()).count(), 0, "{opcode}");

        let classes = [classes::SReg_64_XEXEC, classes::SReg_128, classes::SReg_32].map(Some);
        let expected = classes.into_iter().chain([None]);
        assert!(row.operands().map(|operand| operand.reg_class()).eq(expected), "{opcode}");
        assert_eq!(row.operand(3).unwrap().ty().name(), "OPERAND_IMMEDIATE");
        assert!(
            row.operands()
                .all(|operand| operand.tied_to().is_none() && !operand.is_early_clobber())
        );
    }
}

#[test]
fn scheduling_classes_are_llvms_but_for_their_numbers() {
    let pair = |(opcode, row): (Opcode, [_; 6])| (opcode.descriptor().sched_class(), row[3]);
    let pairs: BTreeSet<_> = descriptor_rows().into_iter().map(pair).collect();
    let (ours, llvms): (BTreeSet<_>, BTreeSet<_>) = pairs.iter().copied().unzip();
    assert_eq!((ours.len(), llvms.len()), (pairs.len(), pairs.len()));
}

#[test]
fn matcher_rows_are_llvms_and_in_its_order() {
    let expected = rows::<5>(include_str!("data/matches.tsv"));
    assert_eq!(expected.len(), 104);
    let is_sampled =
        |row: &MatchRow<_>| expected.iter().any(|[_, opcode, ..]| *opcode == row.opcode().name());
    let actual = MatchRow::<tdgen_amdgpu::Amdgpu>::all().filter(is_sampled).map(|row| {
        let features =
            BTreeSet::from_iter(row.requirements().iter().map(|predicate| predicate.name()));
        let classes = Vec::from_iter(row.classes().map(|class| class.name())).join(" ");
        (row.mnemonic().name(), row.opcode().name(), row.converter().name(), features, classes)
    });
    let expected = expected.iter().map(|&[mnemonic, opcode, converter, features, classes]| {
        (mnemonic, opcode, converter, BTreeSet::from_iter(features.split(' ')), classes.to_owned())
    });
    assert_eq!(Vec::from_iter(actual), Vec::from_iter(expected));
}

#[test]
fn a_real_instruction_answers_for_its_pseudo() {
    for (opcode, _) in descriptor_rows() {
        assert!(opcode.may_load() && opcode.may_store() && opcode.is_atomic(), "{opcode}");
        let flags = opcode.ts_flags();
        assert!(flags.smrd() && flags.lgkm_cnt() && flags.scalar_store() && flags.maybe_atomic());
    }
}

#[test]
fn mappings_go_both_ways() {
    let (pseudo, real) = (opcodes::S_ATOMIC_ADD_SGPR, opcodes::S_ATOMIC_ADD_SGPR_gfx10);
    assert_eq!(pseudo.real_on(&processors::gfx1010.subtarget()), Some(real));
    assert_eq!(pseudo.real_on(&processors::gfx600.subtarget()), None);
    assert_eq!(real.pseudo(), Some(pseudo));

    let returning = opcodes::S_ATOMIC_ADD_SGPR_RTN;
    assert_eq!(mappings::get_atomic_ret_op(pseudo), Some(returning));
    assert_eq!(mappings::get_atomic_no_ret_op(returning), Some(pseudo));
    assert_eq!(mappings::get_atomic_ret_op(returning), None);
}
