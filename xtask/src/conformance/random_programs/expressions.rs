//! Random expressions of a given type, from templates.

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    Bit,
    Nibble,
    Int,
    String,
    Dag,
    Ints,
    Strings,
    Record,
    Records,
}

/// What every program starts with, and the templates rely on.
pub(super) const PREAMBLE: &str = r#"
class Op;
def op : Op;
def other_op : Op;
class Item<int n, string s = "d" # n> { int N = n; string S = s; bits<4> Low = !and(n, 15); list<int> Twice = [n, n]; }
class Special<int n> : Item<!add(n, 1)> { bit Odd = !and(N, 1); }
def item0 : Item<0>;
def item1 : Special<1>;
def item2 : Item<2, "two">;
"#;

impl Type {
    pub(super) const ALL: [Type; 9] = [
        Type::Bit,
        Type::Nibble,
        Type::Int,
        Type::String,
        Type::Dag,
        Type::Ints,
        Type::Strings,
        Type::Record,
        Type::Records,
    ];

    /// The letter that stands for it in a template, and how it is written.
    fn spelling(self) -> (char, &'static str) {
        match self {
            Type::Bit => ('b', "bit"),
            Type::Nibble => ('n', "bits<4>"),
            Type::Int => ('i', "int"),
            Type::String => ('s', "string"),
            Type::Dag => ('d', "dag"),
            Type::Ints => ('I', "list<int>"),
            Type::Strings => ('S', "list<string>"),
            Type::Record => ('r', "Item"),
            Type::Records => ('R', "list<Item>"),
        }
    }

    pub(super) fn name(self) -> &'static str {
        self.spelling().1
    }

    fn literals(self) -> &'static [&'static str] {
        match self {
            Type::Bit => &["!eq(0, 0)", "!ne(0, 0)"],
            Type::Nibble => &["0b0000", "0b1010", "{1, 1, 0, 1}"],
            Type::Int => &["0", "1", "-1", "2", "7", "0x1f", "true", "9000000000"],
            Type::String => {
                &[r#""""#, r#""a""#, r#""Ab\tc""#, r#""item1""#, "[{x \"y\"}]", r#""é" "z""#]
            }
            Type::Dag => &["(op)", "(op 1:$a)", r#"(op:$top item0, $b, (other_op "s"))"#],
            Type::Ints => &["[]<int>", "[3]", "[1, 2, 2, 5]"],
            Type::Strings => &["[]<string>", r#"["a", "b"]"#, r#"["c", [{d}]]"#],
            Type::Record => &["item0", "item2"],
            Type::Records => &["[]<Item>", "[item0, item2]"],
        }
    }

    /// In these, `%i` is a hole for an expression of the type with that letter. `@i` names a new
    /// variable of that type, which is in scope after `~`. Operands are kept in range.
    #[rustfmt::skip]
    fn templates(self) -> &'static [&'static str] {
        match self {
            Type::Bit => &[
                "!eq(%i, %i)", "!ne(%s, %s)", "!lt(%i, %n)", "!le(%s, %s)", "!gt(%i, %b)", "!ge(%i, %i)", "!eq(%r, %r)",
                r#"!match(%s, "^(a|item[0-9])+$")"#, r#"!match(%s, "[[:upper:]].?\\.*c")"#, "!cast<bit>(!not(%i))", "!cast<bit>(!cast<bits<4>>(%n){2})",
            ],
            Type::Nibble => &["{%b, %b, 0, %b}", "!cast<bits<4>>(!and(%i, 15))", "%r.Low", "!cast<bits<4>>(%n){0...3}", "!cast<bits<4>>(%n){1, 3-2, 1}"],
            Type::Int => &[
                "!add(%i, %i, %n)", "!sub(%i, %b)", "!mul(%i, %i)", "!div(%i, !add(%n, 1))", "!and(%i, %i)", "!or(%i, %i, %i)", "!xor(%i, %n)",
                "!shl(%i, %n)", "!sra(%i, !and(%i, 63))", "!srl(%i, %n)", "!not(%i)", "!logtwo(!add(%n, 1))", "!size(%I)", "!size(%s)",
                "!size(%d)", "!empty(%S)", "!empty(%d)", "!head(!listconcat(%I, [4]))", "!cast<int>(!listconcat([%i, 6], %I)[1])", "!find(%s, %s)",
                r#"!find(!strconcat("ab", %s), "a", 1)"#, "!isa<Special>(%r)", "!isa<int>(%s)", "!exists<Item>(%s)", "!initialized(%i)",
                "!initialized(!getdagname(!con((op 0), %d), 0))", "!getdagarg<int>(!con((op %i:$k), %d), 0)", r#"!getdagarg<int>((op 0, %i:$k), "k")"#,
                "!cast<int>(%n)", "%r.N", "Item<%i>.N", "Special<%i>.N", "!foldl(%i, %I, @i, @i, ~!add(%i, %i))", "!foldl(0, %R, @i, @r, ~%i)",
            ],
            Type::String => &[
                "!strconcat(%s, %s, %s)", "!tolower(%s) # %i", r#""p" # !toupper(%s) # !add(%i, 0)"#, "!interleave(%S, %s)", r#"!interleave(%I, ", ")"#,
                r#"!subst("a", %s, %s)"#, r#"!substr(!strconcat("xy", %s), 1)"#, r#"!substr(!strconcat("wxyz", %s), 2, !and(%i, 1))"#, "!cast<string>(%i)",
                "!cast<string>(%r)", "!repr(%I)", "!repr(%n)", "!repr(%d)", "!repr(%r)", "!getdagname(!con((op %i:$k), %d), 0)",
                "!getdagopname(!setdagopname(%d, %s))", "%r.S", "Item<%i, s = %s>.S", r#"!foldl("", %S, @s, @s, ~%s)"#,
            ],
            Type::Dag => &[
                "(op %i, %s:$x, %r)", "(op:$y %d, %I, %n)", "!con(%d, %d, %d)", "!setdagop(!setdagop(%d, other_op), op)", "!setdagopname(%d, %s)",
                "(!getdagop<Op>(%d) %i)", r#"!dag(op, [%i, %i], ["u", ?])"#, "!dag(op, %R, ?)", "!setdagarg(!con((op 0), %d), 0, %s)",
                r#"!setdagname((op %i:$k), "k", %s)"#, "!foreach(leaf, (op item0, (op item2:$q)), !subst(item0, item1, leaf))",
            ],
            Type::Ints => &[
                "[%i, %i]", "!listconcat(%I, %I, %I)", "!listconcat(%I, [1]) # %I", "!listremove(%I, %I)", "!listsplat(%i, !and(%i, 3))", "!range(%S)",
                "!range(!and(%i, 7))", "!range(!and(%i, 7), -2, -3)", "!tail(!listconcat([0], %I))", "!listflatten([%I, %I])", "!listconcat([5, 6, 7], %I)[2...0, 1]",
                "!listconcat([5, 6], %I)[0...!and(%i, 1),]", "%r.Twice", "!foreach(@i, [1, 8], ~%i)", "!foreach(@i, %I, ~%i)", "!foreach(@r, %R, ~%i)", "!filter(@i, %I, ~%b)",
            ],
            Type::Strings => &["[%s]", "!listconcat(%S, %S)", "!listremove(%S, %S)", "!foreach(@i, %I, ~%s)", "!filter(@s, %S, ~%i)"],
            Type::Record => &["Item<%i>", "Item<n = %i>", "Item<%i, %s>", "!cast<Item>(Special<%i>)", r#"!cast<Item>("item" # !and(%i, 1))"#, "!subst(item0, item2, %r)"],
            Type::Records => &["[%r, %r]<Item>", "!listconcat(%R, %R)", r#"!instances<Item>("^item")"#, "!listremove(%R, %R)", "!foreach(@i, %I, ~Item<%i>)"],
        }
    }
}

/// The names that an expression may use.
pub(super) type Scope = Vec<(String, Type)>;

pub(super) struct Generator {
    pub rng: Rng,
    pub scope: Scope,
    names: usize,
}

impl Generator {
    pub(super) fn new(seed: u64) -> Self {
        Generator { rng: Rng::with_seed(seed), scope: Scope::new(), names: 0 }
    }

    pub(super) fn fresh_name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    pub(super) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    pub(super) fn expression(&mut self, ty: Type, depth: u32) -> String {
        match self.rng.u8(..10) {
            _ if depth == 0 => self.leaf(ty),
            0..=1 => self.leaf(ty),
            2 => self.fill(&"!if(%i, %_, %_)".replace('_', &ty.spelling().0.to_string()), depth),
            3 if self.rng.bool() => self.fill(
                &"!cond(%b : %_, %i : %_, true : %_)".replace('_', &ty.spelling().0.to_string()),
                depth,
            ),
            _ => {
                let template = self.pick(ty.templates());
                self.fill(template, depth)
            }
        }
    }

    fn leaf(&mut self, ty: Type) -> String {
        let names: Vec<_> = self
            .scope
            .iter()
            .filter(|&&(_, own)| own == ty)
            .map(|(name, _)| name.clone())
            .collect();
        if !names.is_empty() && self.rng.u8(..4) > 0 {
            self.pick(&names)
        } else {
            self.pick(ty.literals()).to_owned()
        }
    }

    fn fill(&mut self, template: &str, depth: u32) -> String {
        let type_of = |letter| {
            Type::ALL
                .into_iter()
                .find(|ty| Some(ty.spelling().0) == letter)
                .expect("a type's letter")
        };
        let outer = self.scope.len();
        let (mut text, mut chars, mut declared) = (String::new(), template.chars(), Scope::new());
        while let Some(next) = chars.next() {
            match next {
                '%' => text += &self.expression(type_of(chars.next()), depth - 1),
                '@' => {
                    let name = self.fresh_name("v");
                    text += &name;
                    declared.push((name, type_of(chars.next())));
                }
                '~' => self.scope.append(&mut declared),
                plain => text.push(plain),
            }
        }
        self.scope.truncate(outer);
        text
    }
}
