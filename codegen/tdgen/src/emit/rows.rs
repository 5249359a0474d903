//! The runtime's tables and rows as Rust expressions.
//!
//! Each type is taken apart by a pattern, so a field that is missing here does not compile.

use tdgen_runtime::tables::*;
use tdgen_runtime::{ByteOrder, Distance, Flow, Modifier, Reach};

use super::literal::{Emit, INDENT, new_line};

/// Writes each field on a line of its own.
macro_rules! emit_tables {
    ($($table:ident $(<$element:ident>)? { $($field:ident),* })*) => {$(
        impl $(<$element: Emit>)? Emit for $table $(<$element>)? {
            const IS_ROW: bool = true;

            fn write(&self, source: &mut String) {
                let (Self { $($field),* }, new_line) = (self, new_line(source));
                source.push_str(concat!("tables::", stringify!($table), " {"));
                $(
                    source.extend([&new_line, INDENT, concat!(stringify!($field), ": ")]);
                    $field.write(source);
                    source.push(',');
                )*
                source.extend([&new_line, "}"]);
            }
        }
    )*};
}

/// Writes `{ field: value }` or `(value)` on one line, given variables with the fields' names.
macro_rules! write_fields {
    ($source:ident) => {};
    ($source:ident { $first:ident $(, $field:ident)* }) => {
        $source.push_str(concat!(" { ", stringify!($first), ": "));
        $first.write($source);
        $($source.push_str(concat!(", ", stringify!($field), ": ")); $field.write($source);)*
        $source.push_str(" }");
    };
    ($source:ident ($first:ident $(, $field:ident)*)) => {
        $source.push('(');
        $first.write($source);
        $($source.push_str(", "); $field.write($source);)*
        $source.push(')');
    };
}

macro_rules! emit_rows {
    ($($row:ident $(<$element:ident>)? { $($field:ident),* })*) => {$(
        impl $(<$element: Emit>)? Emit for $row $(<$element>)? {
            const IS_ROW: bool = true;

            fn write(&self, source: &mut String) {
                let Self { $($field),* } = self;
                source.push_str(concat!("tables::", stringify!($row)));
                write_fields!(source { $($field),* });
            }
        }
    )*};
}

macro_rules! emit_enums {
    ($($module:ident::$name:ident { $($variant:ident $(: $fields:tt)?),* })*) => {$(
        impl Emit for $name {
            fn write(&self, source: &mut String) {
                match self {
                    $(Self::$variant $($fields)? => {
                        source.push_str(concat!(stringify!($module), "::", stringify!($name), "::", stringify!($variant)));
                        write_fields!(source $($fields)?);
                    })*
                }
            }
        }
    )*};
}

emit_tables! {
    Dictionary { strings, slots }
    EncodingTable { byte_order, layout_of, fixed_bits, alternatives, layouts, masks,
        field_lists, fields, shortcuts, field_names, segment_lists, maps, gates, choice_lists,
        renumberings, escapes, rule_lists, verdicts, refusals, reasons, check_lists }
    DecoderTable { namespace_names, namespace_order, trees, witnesses, switches, children,
        leaves, lengths, length_root, length_requirements }
    FeatureTable { feature_names, feature_keys, feature_descriptions, implications,
        processor_names, alias_names, alias_processors, processors, feature_lists,
        predicate_names, predicate_descriptions, conditions, mode_names, mode_conditions,
        register_modes, encoding_modes }
    InstructionTable { names, descriptor_of, requirements_of, pseudo_of, reals, requirements,
        descriptors, operand_lists, operands, register_lists, class_lists, reaches, operand_names,
        operand_type_names, sched_class_names }
    MatcherTable { mnemonics, longest_mnemonic, has_mnemonic_first, first_rows, aliases, groups,
        grouped_rows, tries, opcode_of, form_of, guard_of, forms, guards, requirements,
        class_names, class_diagnostics, elements, element_lists, register_sets, notations,
        spellings, converter_names, converters, registers_by_mode, words, word_rows,
        registers_of_word, word_lists, variant_names, variants, dialect }
    Strings { text, starts }
    Names { strings, sorted }
    Lists<E> { items, starts }
    PrinterTable { writers, templates, tests, requirements, formats, spellings, phrases, texts,
        name_style, hex_prefix }
    WriterRow { head_of, template_of, aliases, register_prefix }
    RegisterTable { names, asm_names, encodings, row_of, registers, relatives, unit_roots,
        index_lists, dwarf_lists, requirements, alt_name_lists, alt_names, style_names,
        style_fallbacks, index_names, ranges, by_mode_names, by_mode, class_names, classes,
        member_lists, member_sets, width_lists }
    MappingColumn { keys, values }
    DialectRow { comment_markers, optional_commas, register_ranges, any_case,
        character_literals, decimal_zeros, reserves_parentheses, number_prefixes, any_order, joiners, negatable, negation_prefix,
        encoding_suffixes, has_addresses, has_keys, name_characters, longest_name }
    ProgramTable { rules_of, rules, no_operations, requirements, tests, chains, sources, modifiers,
        statement_separator, has_assignments, here_symbols, scoped_label_prefix, directives, elf }
    ElfRow { machine, address_bytes, os_abi, abi_version, name, listed_bytes, plt_header_bytes,
        plt_entry_bytes, flags, relocations, frames }
}

emit_rows! {
    AlternativeRow { opcode, encoding_modes, register_modes }
    RenumberedRow { register, number }
    EscapeRow { value, size, sign }
    LayoutRow { size, fields, rules, checks, has_early_clobber, post_encoder, decoder }
    FieldRow { name, operand, first, rest, placed, known, constant, codec, escape, encoder,
        decoder }
    ShortcutRow { piece, flip, bias, last, mapped, least, map, operand, is_register }
    Segment<M> { word, rotation, mask }
    LengthRow { mask, bits, size, requirements }
    TreeRow { namespace, size, mask, bits, root }
    SwitchRow { runs, choices }
    ProcessorRow { features, tune_features }
    DescriptorRow { operands, defs, size, sched_class, flags, ts_flags, uses, clobbers, atomic }
    OperandRow { name, class, classes_by_mode, ty, tied_to, early_clobber, predicate,
        optional_def, branch_target, pc_relative, reach }
    MnemonicAliasRow { to, guard }
    GroupRow { guard, start, trie }
    BranchRow { element, rows, rest }
    FormRow { elements, closing, converter, size, breadth }
    GuardRow { variant, requirements }
    PieceRow { index, format, hook, confusable, after }
    FormatRow { prefix, suffix, spellings, phrases, hex, default, hides_default, reference }
    PrintAliasRow { opcode, requirements, modes, tests, head, template }
    RegisterRow { parts, subs, sub_indices, supers, aliases, units, dwarf, alt_names,
        requirements, constant, artificial }
    AltNameRow { name, style }
    SubRegRangeRow { offset, bits }
    ClassRow { members, set, first, widths, allocatable }
    ElementRow { class, gap, separator, extent, optional, initials, accepts }
    NotationRow { keys, after_key, after_value, spellings, offered, min, max, default, reference }
    SpellingRow { word, value }
    WordRow { longest, key_mark }
    VariantRow { word_characters, register_prefix }
    NumberPrefixRow { text, radix }
    RuleRow { kind, requirements, tests, chain }
    StepRow { opcode, sources }
    ModifierRow { text, position, input, min, max, bias, shift, width, signed, thread_local }
    DirectiveRow { words, effect }
    ElfFlagsRow { mask, value, features }
    RelocationRow { site, modifier, number, offset, name }
    FrameRow { return_address, stack_pointer, data_alignment, initial_offset }
}

emit_enums! {
    runtime::ByteOrder { Little, Big, LittleHalfwords, BigHalfwords }
    tables::Accepts {
        Token: (word), Numeral: (word), Registers: { first, set }, ByMode: (list),
        Number: (notation), Hook: (hook)
    }
    tables::AliasTest {
        Register: (operand, register), InClass: (operand, class), InRange: (operand, min, max),
        SameAs: (operand, other)
    }
    tables::Codec {
        Immediate: { min, max, sign, choices, default },
        Register: { class, map, length, base, renumbered }, Tied: (operand), Opaque
    }
    tables::Condition { Feature: (feature), Not, AllOf: (count), AnyOf: (count) }
    tables::ConvertStep {
        Slot: (slot), Copy: (operand), Immediate: (number), Register: (register),
        RegisterByMode: (list), RequireEqual: (one, other), Hook: (hook)
    }
    tables::Extent { Whole, BeforeSign, Term, PartOfName, PartOfWord }
    tables::Gap { Glued, Open, Blank, Comma, Marks: (marks) }
    tables::Reference { None, Distance, Address, Constant }
    runtime::Reach { Number, Address, Distance: (distance), Unknown }
    runtime::Flow { FallsThrough, Jumps, Branches, Calls, Returns }
    tables::RuleKind { Shorten, Expand, ExpandBy: (hook), Far, Lengthen, Leaves: (flow) }
    tables::Source { Operand: (from), Modified: (from, modifier), Register: (register), Immediate: (number) }
    tables::Position { BeforeTerm, BeforeExpression, AfterSymbol }
    tables::ModifierInput { Value, Distance, PairedDistance, Linked }
    tables::Effect {
        Ignored, Alias: (meaning), Features: { on, off }, Push, Pop,
        Attribute: { section, section_type, vendor, tags }
    }
    tables::Site { Operand: (opcode, position), Data: (size, effect) }
    tables::DataEffect { Address, Distance, Add, Subtract }
}

impl Emit for Distance {
    fn write(&self, source: &mut String) {
        let Self { is_from_end, offset, alignment, unit, is_written_as_address } = self;
        source.push_str("runtime::Distance");
        write_fields!(source { is_from_end, offset, alignment, unit, is_written_as_address });
    }
}

impl Emit for Modifier {
    fn write(&self, source: &mut String) {
        let Self(position) = self;
        source.push_str("runtime::Modifier");
        write_fields!(source(position));
    }
}

impl Emit for ByteSet {
    fn write(&self, source: &mut String) {
        let members =
            String::from_iter((0..128).filter(|&byte| self.contains(byte)).map(char::from));
        source.extend(["tables::ByteSet::of(\"", &members.escape_default().to_string(), "\")"]);
    }
}
