//! The printer's templates and hooks.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{AliasTest, FormatRow, PieceRow, PrintAliasRow, SpellingRow};
use tdgen_target::{self as model, Dialect, OperandSyntax, PrintAlias, Printing, Template, Writer};

use super::{
    Context, Failure,
    hooks::{HookTrait, Hooks},
    literal::{Emit, emit_rows},
    pool::{self, ListPool, RowPool},
};

pub(crate) fn emit(cx: &Context) -> Result<TokenStream, Failure> {
    let marker = cx.marker();
    let printing =
        Printing::read(cx.records, cx.target).map_err(|mistakes| cx.syntax_failure(mistakes))?;
    let templates = || printing.writers.iter().flat_map(Writer::all_templates);
    if templates().all(|template| template.pieces.is_empty() && template.head.is_empty()) {
        let reason = "none of its instructions has an `AsmString`";
        return Err(Failure::Unsupported(reason.to_owned()));
    }
    let pieces = templates().flat_map(|template| &template.pieces);
    let hooks = Hooks::new(pieces.filter_map(|p| printing.styles[&p.kind].hook(&p.modifier)))?;
    let hook_trait = hook_trait(cx, &hooks);
    let table = Packer::new(&printing, &hooks).table(&Dialect::read(cx.records, cx.target)?)?;
    Ok(quote! {
        /// A [`Printer`](tdgen_runtime::Printer) for this target, with the [`PrinterHooks`] `H`.
        pub type Printer<H = ()> = runtime::Printer<#marker, H>;
        impl runtime::HasPrinter for #marker {
            const PRINTER: &'static tables::PrinterTable = &TABLE;
        }
        #hook_trait
        static TABLE: tables::PrinterTable = #table;
    })
}

fn hook_trait(cx: &Context, hooks: &Hooks) -> TokenStream {
    let marker = cx.marker();
    let context = quote!(&mut runtime::PrintContext<'_, #marker>);
    hooks.emit(
        &marker,
        &HookTrait {
            role: "The print method",
            name: format_ident!("PrinterHooks"),
            doc: "The hand-written parts of the printer. Each writes one operand to its context.",
            supertrait: None,
            glue: format_ident!("PrintWith"),
            dispatch: format_ident!("print_hook"),
            parameters: vec![(format_ident!("context"), context)],
            result: quote!(core::fmt::Result),
        },
    )
}

/// The pools that the writers' rows index.
struct Packer<'a> {
    printing: &'a Printing,
    hooks: &'a Hooks<'a>,
    texts: RowPool<String>,
    templates: ListPool<PieceRow>,
    tests: ListPool<AliasTest>,
    requirements: ListPool<u16>,
    formats: RowPool<FormatRow>,
    spellings: ListPool<SpellingRow>,
    phrases: ListPool<u16>,
}

impl<'a> Packer<'a> {
    fn new(printing: &'a Printing, hooks: &'a Hooks<'a>) -> Self {
        Self {
            printing,
            hooks,
            texts: RowPool::new("pieces of syntax"),
            templates: ListPool::new("forms of operands"),
            tests: ListPool::new("aliases"),
            requirements: ListPool::new("aliases"),
            formats: RowPool::new("declared operands"),
            spellings: ListPool::new("spellings"),
            phrases: ListPool::new("spellings"),
        }
    }

    fn table(mut self, dialect: &Dialect) -> Result<TokenStream, Diagnostic> {
        let writers = self.printing.writers.iter().map(|writer| self.writer(writer));
        let writers = writers.collect::<Result<Vec<_>, _>>()?;
        let Self { texts, templates, tests, requirements, formats, spellings, phrases, .. } = self;
        let texts = pool::strings(texts.iter().map(String::as_str));
        let name_style = dialect.printed_names.map(pool::index).emit();
        Ok(quote! {
            tables::PrinterTable {
                writers: &[#(#writers),*],
                templates: #templates,
                tests: #tests,
                requirements: #requirements,
                formats: #formats,
                spellings: #spellings,
                phrases: #phrases,
                texts: #texts,
                name_style: #name_style,
            }
        })
    }

    fn writer(&mut self, writer: &Writer) -> Result<TokenStream, Diagnostic> {
        let templates = writer.templates.iter().map(|template| self.template(template));
        let (heads, templates): (Vec<_>, Vec<_>) = templates.collect::<Result<_, _>>()?;
        let aliases = writer.aliases.iter().map(|alias| self.alias(alias));
        let aliases = aliases.collect::<Result<Vec<_>, _>>()?.emit();
        let (heads, templates, prefix) = (heads.emit(), templates.emit(), &writer.register_prefix);
        Ok(quote! {
            tables::WriterRow {
                head_of: #heads,
                template_of: #templates,
                aliases: #aliases,
                register_prefix: #prefix,
            }
        })
    }

    fn alias(&mut self, alias: &PrintAlias) -> Result<PrintAliasRow, Diagnostic> {
        let (head, template) = self.template(&alias.template)?;
        Ok(PrintAliasRow {
            opcode: alias.opcode.raw(),
            requirements: self.requirements.add(pool::indices(&alias.predicates))?,
            tests: self.tests.add(alias.tests.iter().map(test).collect())?,
            head,
            template,
        })
    }

    /// The template's head, and its list of pieces. Instructions that differ only in their
    /// mnemonic share the list.
    fn template(&mut self, template: &Template) -> Result<(u16, u16), Diagnostic> {
        let mut pieces = Vec::new();
        for piece in &template.pieces {
            let style = &self.printing.styles[&piece.kind];
            let hook = self.hooks.number(style.hook(&piece.modifier));
            pieces.push(PieceRow {
                index: pool::position(piece.operand),
                format: style.syntax.as_ref().map(|syntax| self.format(syntax)).transpose()?,
                hook: hook.zip(Some(self.text(&piece.modifier)?)),
                after: self.text(&piece.after)?,
            });
        }
        Ok((self.text(&template.head)?, self.templates.add(pieces)?))
    }

    fn format(&mut self, syntax: &OperandSyntax) -> Result<u16, Diagnostic> {
        let mut spellings = Vec::new();
        for spelling in &syntax.spellings {
            let (word, value) = (self.text(&spelling.text)?, spelling.value);
            spellings.push(SpellingRow { word, value });
        }
        let key = syntax.keys.first().map_or_else(String::new, |key| format!("{key}:"));
        let prefix = syntax.separator.clone().unwrap_or_default() + &key;
        let phrases = (0..).map_while(|value| phrase(syntax, &prefix, value));
        let phrases = phrases.map(|phrase| self.text(&phrase)).collect::<Result<_, _>>()?;
        let row = FormatRow {
            prefix: self.text(&prefix)?,
            phrases: self.phrases.add(phrases)?,
            spellings: self.spellings.add(spellings)?,
            hex: syntax.is_hex,
            default: syntax.default,
            hides_default: syntax.separator.is_some(),
        };
        self.formats.add(row)
    }

    fn text(&mut self, text: &str) -> Result<u16, Diagnostic> {
        self.texts.add(text.to_owned())
    }
}

/// All that `syntax` prints for `value`, unless that holds a number.
fn phrase(syntax: &OperandSyntax, prefix: &str, value: i64) -> Option<String> {
    if syntax.separator.is_some() && syntax.default == Some(value) {
        return Some(String::new());
    }
    let spelling = syntax.spellings.iter().find(|spelling| spelling.value == value)?;
    Some([prefix, &spelling.text].concat())
}

fn test((operand, test): &(usize, model::AliasTest)) -> AliasTest {
    use model::AliasTest as Model;
    let operand = pool::position(*operand);
    match *test {
        Model::Register(register) => AliasTest::Register(operand, register.map(pool::index)),
        Model::InClass(class) => AliasTest::InClass(operand, pool::index(class)),
        Model::InRange(min, max) => AliasTest::InRange(operand, min, max),
        Model::SameAs(other) => AliasTest::SameAs(operand, pool::position(other)),
    }
}

impl Emit for PieceRow {
    fn write(&self, source: &mut String) {
        source.push_str(&format!("tables::{self:?}"));
    }
}

impl Emit for AliasTest {
    fn write(&self, source: &mut String) {
        source.push_str(&format!("tables::AliasTest::{self:?}"));
    }
}

emit_rows! {
    FormatRow { prefix, spellings, phrases, hex, default, hides_default }
    PrintAliasRow { opcode, requirements, tests, head, template }
}
