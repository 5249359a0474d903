//! The rules of an assembly language as a whole.

use tdgen_records::{Record, Records};

use crate::fields::{Fields, Result};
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
    /// Words and keys that may come in any order, in the order of the syntax strings.
    pub any_order: Vec<String>,
    /// Words that may be written with `no` in front.
    pub negatable: Vec<String>,
    /// The names that registers are printed by, if not their `AsmName`.
    pub printed_names: Option<NameStyleId>,
    /// Pairs of a token as it may be written, and the token of the syntax strings that it means.
    pub token_aliases: Vec<(String, String)>,
}

impl Dialect {
    /// Reads the target's dialect. Without an `AsmDialect`, only `//` starts a comment, because
    /// `#` is a token in many languages.
    pub fn read(records: &Records, target: &Target) -> Result<Self> {
        let pair = |def: Record| Ok((def.get("FromToken")?, def.get("ToToken")?));
        let aliases = records.defs_of("TokenAlias").into_iter().map(pair);
        let token_aliases = aliases.collect::<Result<_>>()?;
        let def = match records.defs_of("AsmDialect")[..] {
            [def] => def,
            [] => {
                return Ok(Self {
                    comment_markers: vec!["//".to_owned()],
                    token_aliases,
                    ..Self::default()
                });
            }
            [first, second, ..] => {
                let error = second.error("more than one `AsmDialect` is defined");
                return Err(error.note(first.span(), "this is another"));
            }
        };
        let comment_markers: Vec<String> = def.get("CommentMarkers")?;
        if comment_markers.iter().any(String::is_empty) {
            return Err(def.error("a comment marker cannot be empty"));
        }
        let style = def.get::<Record>("PrintedNames")?.name();
        let styles = &target.register_file.name_styles;
        let printed_names = styles.position(|known| known.name == style);
        Ok(Self {
            comment_markers,
            has_optional_commas: def.flag("CommasAreOptional")?,
            has_register_ranges: def.flag("HasRegisterRanges")?,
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
