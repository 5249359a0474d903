//! Other names for mnemonics.

use tdgen_records::{Diagnostic, Record};

use super::{MatchRow, MnemonicAlias};
use crate::Target;
use crate::fields::{Fields, Result};

/// One variant's aliases. Its own aliases of a mnemonic hide those that all variants share, and
/// aliases with predicates come before the one without.
pub(super) fn read(
    defs: &[Record<'_>],
    target: &Target,
    variant: &str,
) -> Result<Vec<MnemonicAlias>> {
    let (mut own, mut shared) = (Vec::new(), Vec::new());
    for &def in defs {
        match def.text("AsmVariantName")? {
            "" => shared.push(read_alias(def, target)?),
            name if name == variant => own.push(read_alias(def, target)?),
            _ => {}
        }
    }
    own.sort_by(|a, b| a.from.cmp(&b.from));
    shared.retain(|alias| own.binary_search_by_key(&&alias.from, |own| &own.from).is_err());

    let mut aliases = [own, shared].concat();
    aliases.sort_by(|a, b| order(a).cmp(&order(b)));
    let is_rival = |a: &MnemonicAlias, b: &MnemonicAlias| {
        order(a) == order(b) && a.predicates.is_empty() && a.to != b.to
    };
    match aliases.windows(2).find(|pair| is_rival(&pair[0], &pair[1])) {
        Some([first, second]) => {
            let message = format!("`{}` has two aliases that always apply", first.from);
            let error = Diagnostic::error(second.span, message);
            Err(error.note(first.span, "this is the other"))
        }
        _ => Ok(aliases),
    }
}

/// Drops the aliases of a mnemonic that has no rows under any of its names.
pub(super) fn drop_unmatchable(aliases: &mut Vec<MnemonicAlias>, rows: &[MatchRow]) {
    let has_rows = |name: &str| rows.binary_search_by_key(&name, |row| &row.mnemonic).is_ok();
    let mnemonics = aliases.chunk_by(|a, b| a.from == b.from);
    let matchable = mnemonics
        .filter(|all| all.iter().any(|alias| has_rows(&alias.from) || has_rows(&alias.to)));
    *aliases = matchable.flatten().cloned().collect();
}

fn order(alias: &MnemonicAlias) -> (&str, bool) {
    (&alias.from, alias.predicates.is_empty())
}

fn read_alias(def: Record<'_>, target: &Target) -> Result<MnemonicAlias> {
    Ok(MnemonicAlias {
        from: def.get::<&str>("FromMnemonic")?.to_ascii_lowercase(),
        to: def.get::<&str>("ToMnemonic")?.to_ascii_lowercase(),
        predicates: target.subtargets.predicates_of(def)?,
        span: def.span(),
    })
}
