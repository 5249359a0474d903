//! The syntax tree. It borrows its text from the source files, and its nodes from an arena.

use crate::{Operator, Span};

/// An identifier.
#[derive(Clone, Copy, Debug)]
pub struct Name<'s> {
    /// Its spelling.
    pub text: &'s str,
    /// Its place.
    pub span: Span,
}

/// A statement outside the body of a record.
#[derive(Clone, Copy, Debug)]
pub struct Statement<'s> {
    /// The place of its keyword.
    pub keyword: Span,
    /// Its place, without any statements that it encloses.
    pub span: Span,
    /// The rest of it.
    pub kind: StatementKind<'s>,
}

/// What a [`Statement`] says.
#[derive(Clone, Copy, Debug)]
pub enum StatementKind<'s> {
    /// `class Name<parameters> : parents { members }`
    Class(Header<'s>, &'s [Member<'s>]),
    /// `multiclass Name<parameters> : parents { statements }`
    Multiclass(Header<'s>, &'s [Statement<'s>]),
    /// `def name : parents { members }`
    Def(Instance<'s>, &'s [Member<'s>]),
    /// `defm name : parents;`
    Defm(Instance<'s>),
    /// `defset type Name = { statements }`
    Defset(Type<'s>, Name<'s>, &'s [Statement<'s>]),
    /// `deftype Name = type;`
    Deftype(Name<'s>, Type<'s>),
    /// `foreach name = sequence in block`
    Foreach(Name<'s>, Sequence<'s>, Block<'s>),
    /// `if condition then block else block`
    If(Value<'s>, Block<'s>, Option<Block<'s>>),
    /// `let assignments in block`
    Let(&'s [Let<'s>], Block<'s>),
    /// One of those that a record's body may hold too.
    Common(Common<'s>),
}

/// The statements that a `let`, `foreach` or `if` governs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Block<'s> {
    /// Whether they stand in braces. If not, there is one.
    pub braced: bool,
    /// The statements.
    pub statements: &'s [Statement<'s>],
}

/// What may stand both among statements and in a record's body.
#[derive(Clone, Copy, Debug)]
pub enum Common<'s> {
    /// `defvar name = value;`
    Defvar(Name<'s>, Value<'s>),
    /// `assert condition, message;`
    Assert(Value<'s>, Value<'s>),
    /// `dump message;`, with the place of the keyword.
    Dump(Span, Value<'s>),
}

/// What a class or a multiclass says before its body.
#[derive(Clone, Copy, Debug)]
pub struct Header<'s> {
    /// Its name.
    pub name: Name<'s>,
    /// Its template arguments.
    pub parameters: &'s [Declaration<'s>],
    /// What it inherits from.
    pub parents: &'s [Reference<'s>],
}

/// What a `def` or a `defm` says before any body.
#[derive(Clone, Copy, Debug)]
pub struct Instance<'s> {
    /// Its name, unless it is anonymous.
    pub name: Option<Value<'s>>,
    /// What it is made from.
    pub parents: &'s [Reference<'s>],
}

/// A class or a multiclass with its arguments: `Name<1, width = 2>`.
#[derive(Clone, Copy, Debug)]
pub struct Reference<'s> {
    /// What is referred to.
    pub name: Name<'s>,
    /// What it is given.
    pub arguments: &'s [Argument<'s>],
}

/// The value of a template argument.
#[derive(Clone, Copy, Debug)]
pub struct Argument<'s> {
    /// The parameter, if it is named.
    pub name: Option<Name<'s>>,
    /// The value.
    pub value: Value<'s>,
}

/// An item in a record's body.
#[derive(Clone, Copy, Debug)]
pub enum Member<'s> {
    /// `int Size = 4;`
    Field(Declaration<'s>),
    /// `let Size = 8;`
    Let(Let<'s>),
    /// `defvar`, `assert` or `dump`.
    Common(Common<'s>),
}

/// A field or a parameter.
#[derive(Clone, Copy, Debug)]
pub struct Declaration<'s> {
    /// Whether it starts with `field`, which lets its value stay unresolved.
    pub may_be_unresolved: bool,
    /// Its type.
    pub ty: Type<'s>,
    /// Its name.
    pub name: Name<'s>,
    /// Its first value.
    pub value: Option<Value<'s>>,
}

/// One assignment of a `let`.
#[derive(Clone, Copy, Debug)]
pub struct Let<'s> {
    /// What becomes of the old value.
    pub mode: LetMode,
    /// The field.
    pub name: Name<'s>,
    /// The bits to set, most significant first. Empty for the whole field.
    pub bits: &'s [Range<'s>],
    /// The value.
    pub value: Value<'s>,
}

/// What a [`Let`] does with the field's old value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LetMode {
    /// Drops it.
    Replace,
    /// `let append`: puts the new one after it.
    Append,
    /// `let prepend`: puts the new one before it.
    Prepend,
}

/// What a `foreach` statement goes through.
#[derive(Clone, Copy, Debug)]
pub enum Sequence<'s> {
    /// A list, one number or one range.
    Plain(Range<'s>),
    /// `{ ranges }`
    Braced(&'s [Range<'s>]),
}

/// `first`, `first...last` or `first-last`.
#[derive(Clone, Copy, Debug)]
pub struct Range<'s> {
    /// Where it starts.
    pub first: Value<'s>,
    /// Where it ends, inclusive.
    pub last: Option<Value<'s>>,
    /// Whether nothing stands between the ends. LLVM reads `3 0` as `3-0`.
    pub is_unmarked: bool,
}

/// A type.
#[derive(Clone, Copy, Debug)]
pub struct Type<'s> {
    /// Its place.
    pub span: Span,
    /// Which it is.
    pub kind: TypeKind<'s>,
}

/// The forms of a [`Type`].
#[derive(Clone, Copy, Debug)]
pub enum TypeKind<'s> {
    /// `bit`
    Bit,
    /// `bits<width>`
    Bits(u64),
    /// `int`
    Int,
    /// `string`
    String,
    /// `code`, the older name of `string`.
    Code,
    /// `dag`
    Dag,
    /// `list<element>`
    List(&'s Type<'s>),
    /// A class, or a name given by `deftype`.
    Named(&'s str),
}

/// An expression.
#[derive(Clone, Copy, Debug)]
pub struct Value<'s> {
    /// Its place.
    pub span: Span,
    /// Which it is.
    pub kind: ValueKind<'s>,
}

/// The forms of a [`Value`].
#[derive(Clone, Copy, Debug)]
#[repr(usize)] // With a one-byte tag it is moved in overlapping pieces, which stalls the processor.
pub enum ValueKind<'s> {
    /// `?`
    Unset,
    /// `42`, `0x2a`, `true` or `false`.
    Int(i64),
    /// `0b0101`: the number, and how many digits it has.
    Binary(u64, usize),
    /// `"text"`, with escapes undone and adjacent literals joined.
    String(&'s str),
    /// `[{ text }]`
    Code(&'s str),
    /// A literal that is not valid UTF-8, as its bytes.
    Bytes {
        /// Its content.
        bytes: &'s [u8],
        /// Whether it stands in `[{ }]`.
        is_code: bool,
    },
    /// A variable, a field or a def.
    Name(&'s str),
    /// `Class<arguments>`
    Instance(&'s Reference<'s>),
    /// `{ 1, 0, low }`, most significant first.
    Bits(&'s [Value<'s>]),
    /// `[items]<element>`
    List(&'s [Value<'s>], Option<&'s Type<'s>>),
    /// `(operator:$name argument:$name, ...)`. The operator comes first.
    Dag(&'s [DagPart<'s>]),
    /// `!operator<type>(operands)`
    Operation(&'s Operation<'s>),
    /// A value with suffixes, which apply from left to right.
    Suffixed(&'s Value<'s>, &'s [Suffix<'s>]),
    /// `a # b # c`, which groups to the right.
    Paste {
        /// At least one.
        operands: &'s [Value<'s>],
        /// Whether a last `#` has nothing after it.
        trailing: bool,
    },
}

/// The operator or an argument of a dag. A bare `$name` has the value `?`.
#[derive(Clone, Copy, Debug)]
pub struct DagPart<'s> {
    /// Its value.
    pub value: Value<'s>,
    /// Its name, without the `$`.
    pub name: Option<&'s str>,
}

/// The use of a bang operator.
#[derive(Clone, Copy, Debug)]
pub struct Operation<'s> {
    /// The operator.
    pub operator: Operator,
    /// The type in angle brackets.
    pub ty: Option<&'s Type<'s>>,
    /// The operands. Those of `!cond` alternate between condition and value. Those of `!switch` are
    /// the key, each case and its value, and the default.
    pub operands: &'s [Value<'s>],
}

/// What selects a part of a value.
#[derive(Clone, Copy, Debug)]
pub struct Suffix<'s> {
    /// Its place.
    pub span: Span,
    /// What it selects.
    pub kind: SuffixKind<'s>,
}

/// The forms of a [`Suffix`].
#[derive(Clone, Copy, Debug)]
#[repr(usize)] // As for `ValueKind`.
pub enum SuffixKind<'s> {
    /// `.Name`
    Field(Name<'s>),
    /// `{ranges}`, most significant first.
    Bits(&'s [Range<'s>]),
    /// `[ranges]`
    Elements {
        /// The indices.
        ranges: &'s [Range<'s>],
        /// Whether a comma ends them, which makes even one index select a list.
        trailing_comma: bool,
    },
}
