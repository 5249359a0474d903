//! The parts of the matcher's table that say how a line is written.

/// One thing to read in a row: a token or an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ElementRow {
    /// Its match class.
    pub class: u16,
    /// What the `AsmString` has before it.
    pub gap: Gap,
    /// What an optional operand has before it, when it is there.
    pub separator: Gap,
    /// Where it ends.
    pub extent: Extent,
    /// Whether it may be left out.
    pub optional: bool,
    /// The [`initial`](Self::initial) of each byte that it may start with.
    pub initials: u32,
    /// What it may be.
    pub accepts: Accepts,
}

impl ElementRow {
    /// A bit that stands for `byte` in either case, and for a few others.
    #[inline(always)]
    pub const fn initial(byte: u8) -> u32 {
        1 << (byte % 32)
    }
}

/// What stands between two elements. Blanks may be added anywhere but inside a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gap {
    /// Nothing, so the two may be parts of one word.
    Glued,
    /// Nothing, before a hook that may print blanks of its own.
    Open,
    /// Blanks, which are needed only between two words.
    Blank,
    /// A comma.
    Comma,
    /// The text of this word.
    Marks(u16),
}

/// Where an element ends, which depends on its neighbours in the row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extent {
    /// It takes a whole word, or a whole expression.
    Whole,
    /// Only a blank parts it from another number, so it ends before the sign in `1 -2`.
    BeforeSign,
    /// The row has an operator next to it, so it takes one term of an expression.
    Term,
    /// A mark follows that could continue its name, so it may end within a name, but not a word.
    PartOfName,
    /// The next element may continue its word.
    PartOfWord,
}

impl Extent {
    /// Whether the element may take less than the longest name.
    #[inline(always)]
    pub fn is_partial(self) -> bool {
        matches!(self, Self::PartOfName | Self::PartOfWord)
    }
}

/// What an element accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Accepts {
    /// A word of this list. It makes no value.
    Token(u16),
    /// The number that this word is, however it is written. It makes no value.
    Numeral(u16),
    /// A member of a set.
    Registers {
        /// The set's lowest member.
        first: u16,
        /// The set.
        set: u16,
    },
    /// What the element at the hardware mode's place in this list accepts.
    ByMode(u16),
    /// A number in this notation.
    Number(u16),
    /// Whatever this hook takes.
    Hook(u16),
}

/// How an operand that is a number is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NotationRow {
    /// The list of words that may stand before its value; empty if it has none.
    pub keys: u16,
    /// The word between its key and its value, such as `:`, without blanks.
    pub after_key: u16,
    /// The word after its value, such as `)`.
    pub after_value: Option<u16>,
    /// The list of its spellings.
    pub spellings: u16,
    /// The list of the words that a message offers for it. An empty one stands for the rest.
    pub offered: u16,
    /// The least number that it takes. It takes none if this is above `max`.
    pub min: i64,
    /// The greatest number that it takes.
    pub max: i64,
    /// Its value when it is left out.
    pub default: i64,
    /// Whether it refers to a place.
    pub reference: Reference,
}

/// How an operand that is a distance is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reference {
    /// It is no distance.
    None,
    /// A literal is the distance, and anything with a symbol is the address that it reaches.
    Distance,
    /// It is always the address.
    Address,
    /// It is no distance, and must be known when its line is read.
    Constant,
}

/// A word that stands for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpellingRow {
    /// The word.
    pub word: u16,
    /// The number.
    pub value: i64,
}

/// What a word may be the start of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WordRow {
    /// The length of the longest name that goes on after it, as `v[0:1]` does after `v`; or 0.
    pub longest: u16,
    /// If it is a key, the mark that follows it; or 0.
    pub key_mark: u8,
}

impl WordRow {
    /// The row with these members, in order. It keeps the rows of a table short.
    pub const fn new(longest: u16, key_mark: u8) -> Self {
        Self { longest, key_mark }
    }
}

/// What sets one variant of the syntax apart.
#[derive(Clone, Copy, Debug)]
pub struct VariantRow {
    /// The bytes that make up a word.
    pub word_characters: ByteSet,
    /// What stands before a register's name.
    pub register_prefix: &'static str,
}

/// Some ASCII characters and all other text, as a set of bytes that takes one load to ask.
#[derive(Clone, Copy, Debug)]
pub struct ByteSet([bool; 256]);

impl ByteSet {
    /// The set of these characters, and of all that are not ASCII.
    pub const fn of(members: &str) -> Self {
        let (mut set, mut byte) = ([true; 256], 0);
        while byte < 128 {
            (set[byte], byte) = (false, byte + 1);
        }
        let mut rest = members.as_bytes();
        while let [member, others @ ..] = rest {
            (set[*member as usize], rest) = (true, others);
        }
        Self(set)
    }

    /// Whether `byte` is a member.
    #[inline(always)]
    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }
}

impl Default for ByteSet {
    fn default() -> Self {
        Self::of("")
    }
}

/// The `AsmDialect` def, and what follows from the target's names.
#[derive(Clone, Copy, Debug, Default)]
pub struct DialectRow {
    /// What starts a comment.
    pub comment_markers: &'static [&'static str],
    /// Whether blanks alone may separate operands.
    pub optional_commas: bool,
    /// Whether `v[0:1]` and `[v0, v1]` name the register that has those parts.
    pub register_ranges: bool,
    /// Whether registers and tokens may be written in either case.
    pub any_case: bool,
    /// Whether `'a'` is a number.
    pub character_literals: bool,
    /// Whether `010` is ten, and not eight.
    pub decimal_zeros: bool,
    /// Whether an operand that is wholly in parentheses is never a number.
    pub reserves_parentheses: bool,
    /// What else may stand before the digits of a number.
    pub number_prefixes: &'static [NumberPrefixRow],
    /// How many words may come in any order.
    pub any_order: u16,
    /// The marks that may stand between two of those.
    pub joiners: &'static [&'static str],
    /// The words whose absence may be spelled out.
    pub negatable: &'static [u16],
    /// What then stands before them.
    pub negation_prefix: &'static str,
    /// The ends of mnemonics that only choose an encoding.
    pub encoding_suffixes: &'static [&'static str],
    /// Whether any distance is written as the address that it reaches.
    pub has_addresses: bool,
    /// Whether any operand is written `key:value`.
    pub has_keys: bool,
    /// The bytes that registers' names and spellings are made of.
    pub name_characters: ByteSet,
    /// The length of the longest of those.
    pub longest_name: usize,
}

/// A way to write numbers, such as `$ff`.
#[derive(Clone, Copy, Debug)]
pub struct NumberPrefixRow {
    /// What stands before the digits.
    pub text: &'static str,
    /// Their base.
    pub radix: u32,
}
