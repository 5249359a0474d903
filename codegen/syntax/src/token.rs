//! What the preprocessor cuts text into, and the parser reads.

use crate::Span;

/// A sort of token. Its number is the character that stands for it in the grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Kind {
    Name = b'n',
    Number = b'0',
    Boolean = b'b',
    String = b's',
    Code = b'c',
    Unset = b'?',
    /// `$name`
    Label = b'$',
    /// `!name`, other than `!cond` and `!switch`.
    Operator = b'!',
    Cond = b'k',
    Switch = b'w',
    /// The name of a built-in type.
    Type = b't',

    Assert = b'A',
    Class = b'C',
    Def = b'D',
    Defm = b'M',
    Defset = b'S',
    Deftype = b'Y',
    Defvar = b'V',
    Dump = b'P',
    Else = b'E',
    Field = b'F',
    Foreach = b'R',
    If = b'I',
    In = b'N',
    /// The preprocessor obeys it, so the grammar has no use for it.
    Include = b'X',
    Let = b'L',
    Multiclass = b'U',
    Then = b'T',

    OpenParen = b'(',
    CloseParen = b')',
    OpenBracket = b'[',
    CloseBracket = b']',
    OpenBrace = b'{',
    CloseBrace = b'}',
    Less = b'<',
    Greater = b'>',
    Comma = b',',
    Colon = b':',
    Semicolon = b';',
    Equals = b'=',
    Paste = b'#',
    Dot = b'.',
    /// `...`, or a `-` that is no sign.
    Through = b'~',
    /// Right before a digit. In a range, it parts the two ends.
    Minus = b'-',
    /// Right before a digit.
    Plus = b'+',
    /// A character that starts no token.
    Stray = b'*',
}

impl Kind {
    /// What a run of letters, digits and `_` is.
    #[inline]
    pub(crate) fn of_word(word: &[u8]) -> Kind {
        match word {
            [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit() => Kind::Number,
            [b'0', b'b', b'0' | b'1', ..] => Kind::Number,
            // A name may start with digits.
            [b'0'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit) => Kind::Number,
            [b'a'..=b'z', ..] if word.len() <= "multiclass".len() => Kind::of_short_word(word),
            _ => Kind::Name,
        }
    }

    fn of_short_word(word: &[u8]) -> Kind {
        match word {
            b"bit" | b"bits" | b"code" | b"dag" | b"int" | b"list" | b"string" => Kind::Type,
            b"false" | b"true" => Kind::Boolean,
            b"assert" => Kind::Assert,
            b"class" => Kind::Class,
            b"def" => Kind::Def,
            b"defm" => Kind::Defm,
            b"defset" => Kind::Defset,
            b"deftype" => Kind::Deftype,
            b"defvar" => Kind::Defvar,
            b"dump" => Kind::Dump,
            b"else" => Kind::Else,
            b"field" => Kind::Field,
            b"foreach" => Kind::Foreach,
            b"if" => Kind::If,
            b"in" => Kind::In,
            b"include" => Kind::Include,
            b"let" => Kind::Let,
            b"multiclass" => Kind::Multiclass,
            b"then" => Kind::Then,
            _ => Kind::Name,
        }
    }

    /// The token that `byte` is, if that does not depend on what follows.
    #[inline(always)]
    pub(crate) fn of_punctuation(byte: u8) -> Option<Kind> {
        use Kind::*;
        // A `match` would become a jump, which is hard to predict.
        static TABLE: [Option<Kind>; 256] = {
            let mut table = [None; 256];
            let mut kinds = [
                OpenParen,
                CloseParen,
                OpenBracket,
                CloseBracket,
                OpenBrace,
                CloseBrace,
                Less,
                Greater,
                Comma,
                Colon,
                Semicolon,
                Equals,
                Paste,
                Unset,
            ]
            .as_slice();
            while let &[kind, ref rest @ ..] = kinds {
                table[kind as usize] = Some(kind);
                kinds = rest;
            }
            table
        };
        TABLE[usize::from(byte)]
    }

    pub(crate) fn is_keyword(self) -> bool {
        self.is_phrase_keyword() || matches!(self, Kind::Type | Kind::Boolean)
    }

    /// Whether it is a keyword other than a type or a value.
    #[inline]
    pub(crate) fn is_phrase_keyword(self) -> bool {
        self.in_grammar().is_ascii_uppercase()
    }

    /// The character that stands for it in the grammar.
    #[inline]
    pub(crate) fn in_grammar(self) -> char {
        char::from(self as u8)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'s> {
    pub kind: Kind,
    pub text: &'s str,
    /// The span offset of its first byte.
    pub start: u32,
}

impl Token<'_> {
    #[inline]
    pub(crate) fn span(&self) -> Span {
        Span::of(self.text, self.start)
    }
}
