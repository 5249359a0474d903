//! A syntax string as the printer sees it: text, with operands in between.

use tdgen_records::RecordId;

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
    /// The def that says how it prints; a key of [`Printing::styles`](crate::Printing).
    pub kind: RecordId,
    /// What follows the colon in `${name:modifier}`.
    pub modifier: String,
    /// The text up to the next operand.
    pub after: String,
}

impl Template {
    /// Splits a syntax string whose `{a|b}` choices are resolved. `find` gives, for a name, the place
    /// and the kind of each operand to print; several are separated by commas.
    ///
    /// # Errors
    /// With the first name that `find` does not know.
    pub(super) fn parse(
        mut syntax: &str,
        find: impl Fn(&str) -> Option<Vec<(usize, RecordId)>>,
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
                for (position, (operand, kind)) in find(name).ok_or(name)?.into_iter().enumerate() {
                    template.text().push_str(if position == 0 { "" } else { ", " });
                    let (modifier, after) = (modifier.to_owned(), String::new());
                    template.pieces.push(Piece { operand, kind, modifier, after });
                }
            }
            syntax = rest;
        }
        template.text().push_str(syntax);
        Ok(template)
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
