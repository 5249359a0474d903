//! Features, processors, predicates and hardware modes.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{Condition as Term, ProcessorRow};
use tdgen_target::{Condition, FeatureId, HwModeId, ModeKind, Processor, Subtargets};

use super::{
    Context, Failure, docs,
    items::{self, Constants},
    literal::{Emit, emit_rows},
    pool::{self, ListPool, index, indices, position},
};

pub(crate) fn emit(cx: &Context) -> Result<TokenStream, Failure> {
    let (marker, model) = (cx.marker(), &cx.target.subtargets);
    let aliases = items::aliases(cx, &["Feature", "HwMode", "Predicate", "Processor", "Subtarget"]);
    let feature_words = items::words_for(model.features.len());
    let predicate_words = items::words_for(model.predicates.len());
    let (constants, table) = (constants(model), table(model)?);
    Ok(quote! {
        #aliases
        impl runtime::HasFeatures for #marker {
            type FeatureWords = #feature_words;
            type PredicateWords = #predicate_words;
            const FEATURES: &'static tables::FeatureTable = &TABLE;
        }
        #constants
        static TABLE: tables::FeatureTable = #table;
    })
}

fn constants(model: &Subtargets) -> TokenStream {
    let features = model.features.iter().map(|feature| {
        let (key, description) = (docs::code(&feature.key), docs::prose(&feature.description));
        (
            feature.name.as_str(),
            format!("{key}: {description}").trim_end_matches([':', ' ']).to_owned(),
        )
    });
    TokenStream::from_iter([
        Constants { module: "features", ty: "Feature", what: "subtarget features" }
            .described(features),
        Constants { module: "processors", ty: "Processor", what: "processors" }
            .named(model.processors.iter().map(|processor| &*processor.name)),
        Constants { module: "predicates", ty: "Predicate", what: "assembler predicates" }
            .named(model.predicates.iter().map(|predicate| &*predicate.name)),
        Constants { module: "hw_modes", ty: "HwMode", what: "hardware modes" }
            .named(model.hw_modes.iter().map(|mode| &*mode.name)),
    ])
}

fn table(model: &Subtargets) -> Result<TokenStream, Diagnostic> {
    let Subtargets { features, processors, predicates, .. } = model;
    let feature_names = pool::names(features.iter().map(|feature| &*feature.name));
    let feature_keys = pool::names(features.iter().map(|feature| &*feature.key));
    let feature_descriptions = pool::strings(features.iter().map(|feature| &*feature.description));
    let implications = pool::lists(features.iter().map(|feature| indices(&feature.implies)));

    let mut feature_lists = ListPool::new("feature lists");
    let mut rows = Vec::new();
    for processor in processors {
        let mut list =
            |ids: &[FeatureId]| feature_lists.add(indices(ids)).map_err(pool::at(processor.span));
        rows.push(ProcessorRow {
            features: list(&processor.features)?,
            tune_features: list(&processor.tune_features)?,
        });
    }
    let rows = rows.emit();
    let processor_names = pool::names(processors.iter().map(|processor| &*processor.name));

    let predicate_names = pool::names(predicates.iter().map(|predicate| &*predicate.name));
    let predicate_descriptions =
        pool::strings(predicates.iter().map(|predicate| &*predicate.description));
    let conditions = pool::lists(predicates.iter().map(|each| prefix_order(Some(&each.condition))));
    let (aliases, modes) = (alias_fields(processors), mode_fields(model));
    Ok(quote! {
        tables::FeatureTable {
            feature_names: #feature_names,
            feature_keys: #feature_keys,
            feature_descriptions: #feature_descriptions,
            implications: #implications,
            processor_names: #processor_names,
            #aliases
            processors: #rows,
            feature_lists: #feature_lists,
            predicate_names: #predicate_names,
            predicate_descriptions: #predicate_descriptions,
            conditions: #conditions,
            #modes
        }
    })
}

fn alias_fields(processors: &[Processor]) -> TokenStream {
    let aliases = processors.iter().enumerate().flat_map(|(number, processor)| {
        processor.aliases.iter().map(move |alias| (alias.as_str(), number))
    });
    let (names, processors): (Vec<_>, Vec<_>) = aliases.unzip();
    let (names, processors) = (pool::names(names), processors.emit());
    quote!(alias_names: #names, alias_processors: #processors,)
}

fn mode_fields(model: &Subtargets) -> TokenStream {
    let modes = model.hw_modes.iter();
    let names = pool::names(modes.clone().map(|mode| &*mode.name));
    let conditions = pool::lists(modes.map(|mode| prefix_order(mode.condition.as_ref())));
    let [registers, encodings] = [ModeKind::Registers, ModeKind::Encodings].map(|kind| {
        let others = model.modes(kind).filter(|&mode| mode != HwModeId::DEFAULT);
        Vec::from_iter(others.map(index)).emit()
    });
    quote! {
        mode_names: #names,
        mode_conditions: #conditions,
        register_modes: #registers,
        encoding_modes: #encodings,
    }
}

fn prefix_order(condition: Option<&Condition>) -> Vec<Term> {
    let (mut terms, mut pending) = (Vec::new(), Vec::from_iter(condition));
    while let Some(condition) = pending.pop() {
        let (term, parts) = match condition {
            Condition::Feature(feature) => (Term::Feature(index(*feature)), &[][..]),
            Condition::Not(part) => (Term::Not, std::slice::from_ref(&**part)),
            Condition::All(parts) => (Term::AllOf(position(parts.len())), &parts[..]),
            Condition::Any(parts) => (Term::AnyOf(position(parts.len())), &parts[..]),
        };
        terms.push(term);
        pending.extend(parts.iter().rev());
    }
    terms
}

emit_rows! {
    ProcessorRow { features, tune_features }
}

impl Emit for Term {
    fn write(&self, source: &mut String) {
        let (variant, number) = match self {
            Self::Feature(feature) => ("Feature", feature),
            Self::AllOf(count) => ("AllOf", count),
            Self::AnyOf(count) => ("AnyOf", count),
            Self::Not => return source.push_str("tables::Condition::Not"),
        };
        source.extend(["tables::Condition::", variant, "(", &number.source(), ")"]);
    }
}
