//! The rules of an assembly language as a whole.

use tdgen_records::{Record, Records};

use crate::fields::{Fields, Result, at_most_one};
use crate::{NameStyleId, Target};

/// The `AsmDialect` def, and the `TokenAlias` defs.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    /// What starts a comment.
    pub comment_markers: Vec<String>,
    /// Whether blanks alone may separate operands.
    pub has_optional_commas: bool,
    /// Whether `r[4:5]` and `[r4, r5]` name the register that has those parts.
    pub has_register_ranges: bool,
    /// Whether registers and tokens may be written in either case.
    pub is_any_case: bool,
    /// Whether `'a'` is a number.
    pub has_character_literals: bool,
    /// Whether `010` is ten, and not eight.
    pub has_decimal_zeros: bool,
    /// Whether an operand that is wholly in parentheses is never a number.
    pub reserves_parentheses: bool,
    /// What else may stand before the digits of a number, each with their base. Numbers print in
    /// hexadecimal with the first for base 16.
    pub number_prefixes: Vec<(String, u32)>,
    /// Words and keys that may come in any order, in the order of the syntax strings.
    pub any_order: Vec<String>,
    /// The marks that may stand between two of those.
    pub joiners: Vec<String>,
    /// Words whose absence may be spelled out.
    pub negatable: Vec<String>,
    /// What then stands before them.
    pub negation_prefix: String,
    /// The ends of mnemonics that only choose an encoding.
    pub encoding_suffixes: Vec<String>,
    /// The names that registers are printed by, if not their `AsmName`.
    pub printed_names: Option<NameStyleId>,
    /// Pairs of a token as it may be written, and the token of the syntax strings that it means.
    pub token_aliases: Vec<(String, String)>,
}

impl Dialect {
    /// Reads the target's dialect. Without an `AsmDialect`, only `//` starts a comment, because
    /// `#` is a token in many languages.
    pub(crate) fn read(records: &Records, target: &Target) -> Result<Self> {
        let pair = |def: Record| Ok((def.get("FromToken")?, def.get("ToToken")?));
        let aliases = records.defs_of("TokenAlias").into_iter().map(pair);
        let token_aliases = aliases.collect::<Result<_>>()?;
        let Some(def) = at_most_one(records, "AsmDialect")? else {
            return Ok(Self {
                comment_markers: vec!["//".to_owned()],
                token_aliases,
                ..Self::default()
            });
        };
        let comment_markers: Vec<String> = def.get("CommentMarkers")?;
        if comment_markers.iter().any(String::is_empty) {
            return Err(def.error("a comment marker cannot be empty"));
        }
        let mut number_prefixes = Vec::new();
        for (field, radix) in [("HexPrefixes", 16), ("OctalPrefixes", 8), ("BinaryPrefixes", 2)] {
            number_prefixes
                .extend(def.get::<Vec<String>>(field)?.into_iter().map(|text| (text, radix)));
        }
        let is_usable = |text: &str| {
            !text.is_empty()
                && !text.starts_with(['-', '+', '~', '('])
                && !text.contains(char::is_whitespace)
        };
        if let Some((text, _)) = number_prefixes.iter().find(|(text, _)| !is_usable(text)) {
            return Err(def.error(format!("{text:?} cannot be the prefix of a number")));
        }
        let style = def.get::<Record>("PrintedNames")?.name();
        let styles = &target.register_file.name_styles;
        let printed_names = styles.position(|known| known.name == style);
        Ok(Self {
            comment_markers,
            has_optional_commas: def.flag("CommasAreOptional")?,
            has_register_ranges: def.flag("HasRegisterRanges")?,
            is_any_case: def.flag("RegistersInAnyCase")?,
            reserves_parentheses: def.flag("ParenthesesAreIndirect")?,
            has_decimal_zeros: def.flag("HasDecimalZeros")?,
            has_character_literals: def.flag("HasCharacterLiterals")?,
            number_prefixes,
            joiners: def.get("ModifierJoiners")?,
            negation_prefix: def.get("NegationPrefix")?,
            encoding_suffixes: def.get("EncodingSuffixes")?,
            any_order: def.get("AnyOrder")?,
            negatable: def.get("Negatable")?,
            printed_names: printed_names.filter(|&style| renames_any(target, style)),
            token_aliases,
        })
    }
}

/// Whether any register could print otherwise than by its `AsmName` in `style`.
fn renames_any(target: &Target, style: NameStyleId) -> bool {
    let file = &target.register_file;
    let mut names = file.registers.iter().flat_map(|register| &register.alt_names);
    file.name_styles[style].fallback.is_some() || names.any(|name| name.style == Some(style))
}
