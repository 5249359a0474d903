//! Random classes, multiclasses and the statements that use them.

use super::expressions::{Generator, PREAMBLE, Scope, Type};

const DEPTH: u32 = 3;

/// A class or a multiclass.
#[derive(Clone)]
struct Template {
    name: String,
    /// The first `required` have no default.
    parameters: Scope,
    required: usize,
    fields: Scope,
}

struct Program {
    values: Generator,
    classes: Vec<Template>,
    multiclasses: Vec<Template>,
}

pub(super) fn program(seed: u64) -> String {
    let mut program =
        Program { values: Generator::new(seed), classes: Vec::new(), multiclasses: Vec::new() };
    let mut text = PREAMBLE.to_owned();
    text.extend((0..2).map(|_| program.class()));
    text.extend((0..2).map(|_| program.multiclass()));
    text.extend((0..3).map(|_| program.statement(r#""top""#, 2)));
    text
}

impl Program {
    fn any_type(&mut self) -> Type {
        self.values.pick(&Type::ALL)
    }

    fn scoped(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let outer = self.values.scope.len();
        let text = write(self);
        self.values.scope.truncate(outer);
        text
    }

    /// A new template, with its parameters in scope, and its name and parameters as text.
    fn template(&mut self, stem: &str) -> (Template, String) {
        let (name, required) = (self.values.fresh_name(stem), self.values.rng.usize(..3));
        let (mut parameters, mut written) = (Scope::new(), Vec::new());
        for index in 0..=required {
            let (name, ty) = (self.values.fresh_name("p"), self.any_type());
            let default = if index < required {
                String::new()
            } else {
                format!(" = {}", self.values.expression(ty, 1))
            };
            written.push(format!("{} {name}{default}", ty.name()));
            parameters.push((name.clone(), ty));
            self.values.scope.push((name, ty));
        }
        let header = format!("{name}<{}>", written.join(", "));
        (Template { name, parameters, required, fields: Scope::new() }, header)
    }

    fn reference(&mut self, template: &Template) -> String {
        let count = self.values.rng.usize(template.required..=template.parameters.len());
        let positional = self.values.rng.usize(..=count + 1);
        let argument = |(index, (name, ty)): (usize, &(String, Type))| {
            let value = self.values.expression(*ty, DEPTH - 1);
            if index < positional { value } else { format!("{name} = {value}") }
        };
        let arguments: Vec<_> =
            template.parameters[..count].iter().enumerate().map(argument).collect();
        format!("{}<{}>", template.name, arguments.join(", "))
    }

    /// The parent and the body of a record, and all its fields.
    fn record(&mut self) -> (String, Scope) {
        let (mut text, mut fields) = (String::new(), Scope::new());
        if !self.classes.is_empty() {
            let parent = self.values.pick(&self.classes);
            text += &format!(" : {}", self.reference(&parent));
            fields = parent.fields;
        }
        text += " {\n";
        // Before the fields are in scope, so that none can come to depend on itself.
        if !fields.is_empty() && self.values.rng.bool() {
            text += &match self.values.pick(&fields) {
                (name, Type::Nibble) => {
                    format!("  let {name}{{2}} = {};\n", self.values.expression(Type::Bit, DEPTH))
                }
                (name, ty) => format!("  let {name} = {};\n", self.values.expression(ty, DEPTH)),
            };
        }
        self.values.scope.extend(fields.iter().cloned());
        for _ in 0..self.values.rng.usize(1..4) {
            let (name, ty) = (self.values.fresh_name("F"), self.any_type());
            let value = self.values.expression(ty, DEPTH);
            if self.values.rng.u8(..5) == 0 {
                text += &format!("  defvar {name} = {value};\n");
            } else {
                text += &format!("  {} {name} = {value};\n", ty.name());
                fields.push((name.clone(), ty));
            }
            self.values.scope.push((name, ty));
        }
        (text + "}\n", fields)
    }

    fn class(&mut self) -> String {
        self.scoped(|this| {
            let (template, header) = this.template("Class");
            let (body, fields) = this.record();
            this.classes.push(Template { fields, ..template });
            format!("class {header}{body}")
        })
    }

    fn multiclass(&mut self) -> String {
        self.scoped(|this| {
            let (template, header) = this.template("Multi");
            let body: String = (0..2).map(|_| this.statement("NAME", 2)).collect();
            this.multiclasses.push(template);
            format!("multiclass {header} {{\n{body}}}\n")
        })
    }

    /// `prefix` is an expression that differs each time that the statement is expanded.
    fn statement(&mut self, prefix: &str, depth: u32) -> String {
        let name = format!(r#"{prefix} # "{}_""#, self.values.fresh_name("_"));
        self.scoped(|this| match this.values.rng.u8(..6) {
            0 if depth > 0 => {
                let (variable, list) =
                    (this.values.fresh_name("i"), this.values.expression(Type::Ints, 1));
                this.values.scope.push((variable.clone(), Type::Int));
                let body = this.statement(&format!("{prefix} # {variable}"), depth - 1);
                format!("foreach {variable} = !range(!listconcat({list}, [0])) in {{\n{body}}}\n")
            }
            1 if depth > 0 => {
                let condition = this.values.expression(Type::Int, 1);
                let (then, otherwise) =
                    (this.statement(prefix, depth - 1), this.statement(prefix, depth - 1));
                format!("if {condition} then {{\n{then}}} else {{\n{otherwise}}}\n")
            }
            2 | 3 if !this.multiclasses.is_empty() => {
                let multiclass = this.values.pick(&this.multiclasses);
                format!("defm {name} : {};\n", this.reference(&multiclass))
            }
            4 => format!("def{}", this.record().0),
            _ => format!("def {name}{}", this.record().0),
        })
    }
}
