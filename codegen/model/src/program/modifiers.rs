//! `OperandModifier` defs.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use tdgen_records::{Record, Records};
use tdgen_runtime::tables::{ModifierInput, Position};

use crate::fields::{Fields, Result};
use crate::limits;

/// Takes some bits of a value, as `%hi(x)` does.
#[derive(Clone, Debug)]
pub struct Modifier {
    /// How it is written; empty if it is only for chains.
    pub text: String,
    /// Where that stands.
    pub position: Position,
    /// What it takes the bits of.
    pub input: ModifierInput,
    /// The inputs that it allows.
    pub range: RangeInclusive<i64>,
    /// What it adds first.
    pub bias: i64,
    /// How many low bits it drops.
    pub shift: u8,
    /// How many bits it keeps.
    pub width: u8,
    /// Whether the highest of those is a sign.
    pub is_signed: bool,
    /// Whether its argument is a thread-local symbol.
    pub is_thread_local: bool,
}

/// A class of the user's own may have the same name.
pub(super) fn is_modifier(def: &Record<'_>) -> bool {
    def.field("BindsLoosely").is_some() && def.name() != "NoModifier"
}

/// The longest text comes first, so that none hides another.
pub(super) fn defs(records: &Records) -> Result<Vec<Record<'_>>> {
    let mut defs = records.defs_of("OperandModifier");
    defs.retain(is_modifier);
    limits::MODIFIERS.check_defs(&defs)?;
    let text = |def: &Record<'_>| {
        ["Prefix", "Suffix"].map(|field| def.text(field).unwrap_or_default().to_owned())
    };
    defs.sort_by_cached_key(|def| (Reverse(text(def).concat().len()), text(def)));
    let is_twin =
        |pair: &&[Record]| text(&pair[0]) == text(&pair[1]) && !text(&pair[0]).concat().is_empty();
    match defs.windows(2).find(is_twin) {
        Some(pair) => Err(pair[1]
            .error("two modifiers are written alike")
            .note(pair[0].span(), "this is the other")),
        None => Ok(defs),
    }
}

impl Modifier {
    pub(super) fn read(def: Record<'_>) -> Result<Self> {
        let (text, position) = match (def.text("Prefix")?, def.text("Suffix")?) {
            (prefix, "") if def.flag("BindsLoosely")? => (prefix, Position::BeforeExpression),
            (prefix, "") => (prefix, Position::BeforeTerm),
            ("", suffix) => (suffix, Position::AfterSymbol),
            _ => return Err(def.error("a modifier has a `Prefix` or a `Suffix`, and not both")),
        };
        let input =
            match (def.flag("NeedsLinker")?, def.flag("IsPaired")?, def.flag("IsPCRelative")?) {
                (true, ..) => ModifierInput::Linked,
                (_, true, _) => ModifierInput::PairedDistance,
                (.., true) => ModifierInput::Distance,
                _ => ModifierInput::Value,
            };
        let (shift, width) = (def.get("Shift")?, def.get("Width")?);
        if shift > 63 || !(1..=64).contains(&width) {
            return Err(def
                .error("a modifier's `Shift` must be from 0 to 63, and its `Width` from 1 to 64"));
        }
        Ok(Self {
            text: text.to_owned(),
            position,
            input,
            range: def.optional("MinValue")?.unwrap_or(i64::MIN)
                ..=def.optional("MaxValue")?.unwrap_or(i64::MAX),
            bias: def.get("Bias")?,
            shift,
            width,
            is_signed: def.flag("IsSigned")?,
            is_thread_local: def.flag("IsThreadLocal")?,
        })
    }
}
