//! Hardware modes, processor aliases and register units, on `targets/Modes.td`.

use tdgen_tests::modes::{hw_modes::*, registers::*, *};

#[test]
fn a_subtarget_knows_its_mode() {
    let base = processors::base.subtarget();
    assert_eq!(base.hw_mode(), DefaultMode);
    assert_eq!(base.with(features::FeatureWide).hw_mode(), Wide);
    assert_eq!(processors::tiny.subtarget().hw_mode(), Tiny);
    assert_eq!(processors::wide.subtarget().encoding_mode(), DefaultMode);
}

#[test]
fn a_mode_selects_classes_registers_and_ranges() {
    let modes = [DefaultMode, Wide, Tiny];
    let address = opcodes::JUMP.descriptor().operand(0).unwrap();
    let expected = [Some(classes::GPR), Some(classes::AR), None];
    assert_eq!(modes.map(|mode| address.reg_class_in(mode)), expected);
    let link = modes.map(|mode| registers_by_mode::Link.register_in(mode));
    assert_eq!(link, [Some(R1), Some(A1), None]);
    let high = sub_registers::hi;
    assert_eq!(modes.map(|mode| high.offset_in(mode)), [Some(32), Some(32), Some(16)]);
    assert_eq!((high.bits(), high.bits_in(Tiny)), (Some(32), Some(16)));
}

#[test]
fn a_processor_is_found_by_its_alias() {
    let found = ["broad", "wide", "narrow"].map(Processor::from_name_or_alias);
    assert_eq!(found, [Some(processors::wide), Some(processors::wide), None]);
    assert_eq!(Vec::from_iter(processors::wide.aliases()), ["broad"]);
    assert_eq!(processors::base.aliases().count(), 0);
}

#[test]
fn a_tuple_has_the_units_of_its_parts() {
    assert_eq!(Vec::from_iter(R0_R1.units().flat_map(RegisterUnit::roots)), [R0, R1]);
    assert!(R0_R1.units().eq(R0.units().chain(R1.units())));
    assert_eq!(RegisterUnit::count(), 4);
}
