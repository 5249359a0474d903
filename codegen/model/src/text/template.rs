//! A syntax string as the printer sees it: text, with operands in between.

use crate::bindings::PLAIN_PRINTER;
use crate::{DescriptionId, Descriptions, Hook, Values};

/// What is printed for an instruction or an alias.
#[derive(Clone, Debug, Default)]
pub struct Template {
    /// The text before the first operand, which has the mnemonic.
    pub head: String,
    /// Each operand, with the text after it.
    pub pieces: Vec<Piece>,
}

/// An operand of a [`Template`].
#[derive(Clone, Debug)]
pub struct Piece {
    /// Its place among the instruction's flat operands.
    pub operand: usize,
    /// How it is written.
    pub description: DescriptionId,
    /// The hook that prints it.
    pub hook: Option<Hook>,
    /// The later pieces that could be read as this one if it were left out, a bit for each from the
    /// next on.
    pub confusable: u64,
    /// What follows the colon in `${name:modifier}`.
    pub modifier: String,
    /// The text up to the next operand.
    pub after: String,
}

impl Template {
    /// Splits a syntax string whose `{a|b}` choices are resolved. `find` gives, for a name, the first
    /// flat operand and the description.
    ///
    /// # Errors
    /// With the first name that `find` does not know.
    pub(super) fn parse(
        mut syntax: &str,
        descriptions: &Descriptions,
        find: impl Fn(&str) -> Option<(usize, DescriptionId)>,
    ) -> Result<Self, String> {
        let mut template = Self::default();
        while let Some(special) = syntax.find(['$', '\\']) {
            template.text().push_str(&syntax[..special]);
            syntax = &syntax[special..];
            if let Some((escaped, rest)) = split_escape(syntax) {
                template.text().push(escaped);
                syntax = rest;
                continue;
            }
            let (reference, rest) = split_reference(&syntax[1..]);
            let (name, modifier) = reference.split_once(':').unwrap_or((reference, ""));
            // `${:comment}` and its kin name no operand, but something that the printer lacks.
            if !name.is_empty() || modifier.is_empty() {
                template.add(descriptions, find(name).ok_or(name)?, modifier);
            }
            syntax = rest;
        }
        template.text().push_str(syntax);
        template.find_confusable(descriptions);
        Ok(template)
    }

    /// Without a hook, a compound operand is written as the matcher reads it: part by part.
    fn add(
        &mut self,
        descriptions: &Descriptions,
        (operand, id): (usize, DescriptionId),
        modifier: &str,
    ) {
        let description = &descriptions[id];
        if let (Values::Parts(parts), None) = (&description.values, &description.hooks.printer) {
            for (position, &part) in parts.iter().enumerate() {
                self.text().push_str(if position == 0 { "" } else { ", " });
                self.add(descriptions, (operand + position, part), modifier);
            }
            return;
        }
        // Only a hook can know what a modifier means.
        let hook = description
            .hooks
            .printer
            .clone()
            .or_else(|| (!modifier.is_empty()).then(|| PLAIN_PRINTER.into()));
        let (modifier, after) = (modifier.to_owned(), String::new());
        self.pieces.push(Piece { operand, description: id, hook, confusable: 0, modifier, after });
    }

    /// In `x $a$b`, with both optional, a lone value is read as `$a`. So `$a` is printed with `$b`.
    fn find_confusable(&mut self, descriptions: &Descriptions) {
        let notation = |piece: &Piece| {
            Some(&descriptions[piece.description].notation).filter(|one| one.separator.is_some())
        };
        let is_gap = |piece: &Piece| piece.after.chars().all(|c| c == ',' || c.is_whitespace());
        for first in (0..self.pieces.len()).rev() {
            let Some(own) = notation(&self.pieces[first]) else { continue };
            let pairs = self.pieces[first..].windows(2).take(u64::BITS as usize);
            let run = pairs.map_while(|pair| {
                Some((&pair[1], notation(&pair[1]).filter(|_| is_gap(&pair[0]))?))
            });
            self.pieces[first].confusable = (0..)
                .zip(run)
                .filter(|(_, (_, other))| own.overlaps(other))
                .fold(0, |all, (place, (later, _))| all | (later.confusable << 1 | 1) << place);
        }
    }

    fn text(&mut self) -> &mut String {
        self.pieces.last_mut().map_or(&mut self.head, |piece| &mut piece.after)
    }
}

/// `$$` is a dollar sign, and a backslash makes the next character plain.
fn split_escape(text: &str) -> Option<(char, &str)> {
    let mut chars = text.chars();
    match (chars.next()?, chars.next()) {
        ('$', Some('$')) => Some(('$', chars.as_str())),
        ('\\', escaped) => Some((escaped.unwrap_or('\\'), chars.as_str())),
        _ => None,
    }
}

/// Splits `name...` or `{name}...`.
fn split_reference(text: &str) -> (&str, &str) {
    let braced = text.strip_prefix('{').and_then(|inside| inside.split_once('}'));
    braced.unwrap_or_else(|| {
        let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        text.split_at(end.unwrap_or(text.len()))
    })
}

#[cfg(test)]
mod tests {
    use super::{split_escape, split_reference};

    #[test]
    fn a_reference_ends_at_its_brace_or_with_its_name() {
        assert_eq!(split_reference("rd, $rs"), ("rd", ", $rs"));
        assert_eq!(split_reference("{imm:lo}(x)"), ("imm:lo", "(x)"));
        assert_eq!(split_reference("a$b"), ("a", "$b"));
    }

    #[test]
    fn escapes_give_one_plain_character() {
        assert_eq!(split_escape("$$1"), Some(('$', "1")));
        assert_eq!(split_escape(r"\{x"), Some(('{', "x")));
        assert_eq!(split_escape("$x"), None);
    }
}
