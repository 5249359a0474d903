//! Values and records in TableGen's own notation.

use arrayvec::ArrayString;
use tdgen_syntax::Operator;

use crate::store::{
    Form, Node, Parameter, Quoting, Record, Run, SignatureId, Store, Symbol, Type, TypeId, ValueId,
};

pub(crate) fn anonymous_name(number: u32) -> ArrayString<20> {
    let mut name = ArrayString::new();
    name.push_str("anonymous_");
    name.push_str(itoa::Buffer::new().format(number));
    name
}

pub(crate) struct Printer<'p> {
    store: &'p Store,
    out: &'p mut Vec<u8>,
    /// Values are left out once there is more text than this.
    enough: usize,
}

impl<'p> Printer<'p> {
    pub(crate) fn new(store: &'p Store, out: &'p mut Vec<u8>) -> Self {
        Self::bounded(store, out, usize::MAX)
    }

    /// A printer that gives up soon after it has passed `enough` bytes.
    pub(crate) fn bounded(store: &'p Store, out: &'p mut Vec<u8>, enough: usize) -> Self {
        Printer { store, out, enough }
    }

    #[inline]
    fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    #[inline]
    fn symbol(&mut self, symbol: Symbol) {
        self.out.extend_from_slice(self.store.bytes(symbol));
    }

    #[inline]
    fn number(&mut self, number: impl itoa::Integer) {
        self.text(itoa::Buffer::new().format(number));
    }

    #[inline]
    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if self.out.len() > self.enough {
                return;
            }
            if index > 0 {
                self.text(", ");
            }
            each(self, item);
        }
    }

    pub(crate) fn record(&mut self, record: &Record, parameters: &[Parameter]) {
        self.header(record, parameters);
        for slot in record.layout.print_order() {
            self.field(record, slot);
        }
        self.text("}\n");
    }

    /// The first line of a record.
    pub(super) fn header(&mut self, record: &Record, parameters: &[Parameter]) {
        self.unquoted(record.name);
        if !parameters.is_empty() {
            self.text("<");
            self.separated(parameters, |this, each| {
                this.declaration(each.ty, each.variable, each.default)
            });
            self.text(">");
        }
        self.text(" {");
        for (index, class) in self.store.types.superclasses(record.parents).into_iter().enumerate()
        {
            self.text(if index == 0 { "\t// " } else { " " });
            self.symbol(self.store.classes[class].template.name);
        }
        self.text("\n");
    }

    /// One line of a record's body.
    #[inline]
    pub(super) fn field(&mut self, record: &Record, slot: usize) {
        let field = &record.layout.fields()[slot];
        self.text("  ");
        if field.may_be_unresolved {
            self.text("field ");
        }
        self.declaration(field.ty, field.name, record.values[slot]);
        self.text(";\n");
    }

    #[inline]
    fn declaration(&mut self, ty: TypeId, name: Symbol, value: ValueId) {
        match ty == TypeId::STRING
            && matches!(self.store.node(value), Node::String(_, Quoting::Code))
        {
            true => self.text("code"),
            false => self.ty(ty),
        }
        self.text(" ");
        self.symbol(name);
        self.text(" = ");
        self.value(value);
    }

    pub(crate) fn ty(&mut self, mut ty: TypeId) {
        let store = self.store;
        let mut lists = 0;
        loop {
            match &store.types[ty] {
                &Type::List(element) => {
                    self.text("list<");
                    (ty, lists) = (element, lists + 1);
                    continue;
                }
                Type::None => self.text("?"),
                Type::Bit => self.text("bit"),
                Type::Int => self.text("int"),
                Type::String => self.text("string"),
                Type::Dag => self.text("dag"),
                &Type::Bits(width) => {
                    self.text("bits<");
                    self.number(width);
                    self.text(">");
                }
                Type::Record(classes) if classes.len() == 1 => {
                    self.symbol(store.classes[classes[0]].template.name)
                }
                Type::Record(classes) => {
                    let mut names: Vec<_> =
                        classes.iter().map(|&class| store.classes[class].template.name).collect();
                    names.sort_by_key(|&name| store.bytes(name));
                    self.text("{");
                    self.separated(names, Self::symbol);
                    self.text("}");
                }
            }
            return (0..lists).for_each(|_| self.text(">"));
        }
    }

    /// A string without its quotes, or any other value.
    pub(crate) fn unquoted(&mut self, value: ValueId) {
        match self.store.as_symbol(value) {
            Some(text) => self.symbol(text),
            None => self.value(value),
        }
    }

    #[inline]
    pub(crate) fn value(&mut self, value: ValueId) {
        match self.store.node(value) {
            _ if self.out.len() > self.enough => {}
            Node::Unset => self.text("?"),
            Node::Bit(set) => self.out.push(b'0' + u8::from(set)),
            Node::Int(number) => self.number(number),
            Node::String(text, Quoting::Plain) => {
                self.text("\"");
                self.symbol(text);
                self.text("\"");
            }
            Node::String(text, Quoting::Code) => {
                self.text("[{");
                self.symbol(text);
                self.text("}]");
            }
            Node::Def(def) => self.out.extend_from_slice(self.store.name_of(&self.store.defs[def])),
            Node::Variable(name) => self.symbol(name),
            Node::AnonymousName(number) => self.text(&anonymous_name(number)),
            Node::Bits(runs) => self.bits(self.store.runs(runs)),
            Node::Compound(form, operands) => {
                self.compound(value, form, self.store.operands(operands))
            }
        }
    }

    fn bits(&mut self, runs: &[Run]) {
        self.text("{ ");
        self.separated(runs.iter().rev().flat_map(|run| run.split().rev()), Self::bit);
        self.text(" }");
    }

    /// A run of one bit.
    #[inline]
    pub(crate) fn bit(&mut self, bit: Run) {
        match bit {
            Run::Known { bits, .. } => self.out.push(b'0' + bits as u8),
            Run::Unset { .. } => self.text("?"),
            Run::Whole(value) => self.value(value),
            Run::Part { of, from, .. } => {
                self.value(of);
                self.text("{");
                self.number(from);
                self.text("}");
            }
        }
    }

    fn compound(&mut self, value: ValueId, form: Form, operands: &[ValueId]) {
        match form {
            Form::List => {
                self.text("[");
                self.separated(operands.iter().copied(), Self::value);
                self.text("]");
            }
            Form::Dag { .. } => self.dag(value),
            Form::Field(name) => {
                self.value(operands[0]);
                self.text(".");
                self.symbol(name);
            }
            Form::BitOf(_) => self.bit(self.store.run_of(value)),
            Form::Element | Form::Elements => {
                self.value(operands[0]);
                self.text("[");
                self.value(operands[1]);
                self.text("]");
            }
            Form::Through => {
                self.value(operands[0]);
                self.text("...");
                self.value(operands[1]);
            }
            Form::Instance(signature) => self.instance(signature, operands),
            Form::IsA(ty) => self.operation(Operator::IsA, Some(ty), operands),
            Form::Exists(ty) => self.operation(Operator::Exists, Some(ty), operands),
            Form::Instances(ty) => self.operation(Operator::Instances, Some(ty), operands),
            Form::Apply(operator @ (Operator::Cast | Operator::GetDagArg)) => {
                self.operation(operator, Some(self.store.type_of(value)), operands);
            }
            Form::Apply(operator) => self.operation(operator, None, operands),
        }
    }

    fn dag(&mut self, value: ValueId) {
        let Some(dag) = self.store.as_dag(value) else { return };
        self.text("(");
        self.labelled((&dag.operator, &dag.label));
        if !dag.arguments.is_empty() {
            self.text(" ");
            self.separated(dag.arguments.iter().zip(dag.labels), Self::labelled);
        }
        self.text(")");
    }

    fn labelled(&mut self, (&value, &label): (&ValueId, &ValueId)) {
        self.value(value);
        if let Some(name) = self.store.as_symbol(label) {
            self.text(":$");
            self.symbol(name);
        }
    }

    fn instance(&mut self, signature: SignatureId, arguments: &[ValueId]) {
        let signature = &self.store.signatures[signature];
        let template = &self.store.classes[signature.class].template;
        self.symbol(template.name);
        self.text("<");
        self.separated(signature.keys.iter().zip(arguments), |this, (key, &argument)| {
            match key.is_named {
                true => this.value(ValueId::string(
                    template.parameters[usize::from(key.parameter)].variable,
                )),
                false => this.number(key.parameter),
            }
            this.text(": ");
            this.value(argument);
        });
        self.text(">");
    }

    fn operation(&mut self, operator: Operator, ty: Option<TypeId>, operands: &[ValueId]) {
        self.text("!");
        self.text(operator.name());
        if let Some(ty) = ty {
            self.text("<");
            self.ty(ty);
            self.text(">");
        }
        self.text("(");
        if operator == Operator::Cond {
            self.separated(operands.as_chunks().0, |this, &[condition, value]| {
                this.value(condition);
                this.text(": ");
                this.value(value);
            });
        } else {
            let binders = Form::Apply(operator).binders();
            self.separated(operands.iter().enumerate(), |this, (index, &operand)| {
                if binders.contains(&index) { this.unquoted(operand) } else { this.value(operand) }
            });
        }
        self.text(")");
    }
}
