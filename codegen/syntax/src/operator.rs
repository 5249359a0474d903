//! The bang operators.

macro_rules! operators {
    ($($variant:ident = $name:literal,)*) => {
        /// A bang operator, such as `!add`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u32)]
        pub enum Operator {
            $(#[doc = concat!("`!", $name, "`")] $variant,)*
        }

        impl Operator {
            /// Every operator, in alphabetical order.
            pub const ALL: &[Operator] = &[$(Operator::$variant),*];

            /// Its name, without the `!`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Operator::$variant => $name,)*
                }
            }

            pub(crate) fn named(name: &str) -> Option<Operator> {
                match name {
                    $($name => Some(Operator::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

operators! {
    Add = "add",
    And = "and",
    Cast = "cast",
    Con = "con",
    Cond = "cond",
    Dag = "dag",
    Div = "div",
    Empty = "empty",
    Eq = "eq",
    Exists = "exists",
    Filter = "filter",
    Find = "find",
    Foldl = "foldl",
    Foreach = "foreach",
    Ge = "ge",
    GetDagArg = "getdagarg",
    GetDagName = "getdagname",
    GetDagOp = "getdagop",
    GetDagOpName = "getdagopname",
    Gt = "gt",
    Head = "head",
    If = "if",
    Initialized = "initialized",
    Instances = "instances",
    Interleave = "interleave",
    IsA = "isa",
    Le = "le",
    ListConcat = "listconcat",
    ListFlatten = "listflatten",
    ListRemove = "listremove",
    ListSplat = "listsplat",
    LogTwo = "logtwo",
    Lt = "lt",
    Match = "match",
    Mul = "mul",
    Ne = "ne",
    Not = "not",
    Or = "or",
    Range = "range",
    Repr = "repr",
    SetDagArg = "setdagarg",
    SetDagName = "setdagname",
    SetDagOp = "setdagop",
    SetDagOpName = "setdagopname",
    Shl = "shl",
    Size = "size",
    Sort = "sort",
    Sra = "sra",
    Srl = "srl",
    StrConcat = "strconcat",
    Sub = "sub",
    Subst = "subst",
    Substr = "substr",
    Switch = "switch",
    Tail = "tail",
    ToLower = "tolower",
    ToUpper = "toupper",
    Xor = "xor",
}

impl std::fmt::Display for Operator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "!{}", self.name())
    }
}
