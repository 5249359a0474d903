//! Features, processors, predicates and hardware modes.

use proc_macro2::TokenStream;
use quote::quote;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{Condition as Term, ProcessorRow};
use tdgen_target::{Condition, Subtargets};

use super::{
    Context, Failure, docs,
    items::{self, Constants},
    literal::{Emit, emit_rows},
    pool::{self, ListPool, fit, index, indices},
};

pub(crate) fn emit(cx: &Context) -> Result<TokenStream, Failure> {
    let (marker, model) = (cx.marker(), &cx.target.subtargets);
    fit::<u16>(model.features.len(), "features")?;
    fit::<u16>(model.processors.len(), "processors")?;
    fit::<u16>(model.predicates.len(), "predicates")?;
    fit::<u16>(model.hw_modes.len(), "hardware modes")?;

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
    let Subtargets { features, processors, predicates, hw_modes, .. } = model;
    let feature_names = pool::names(features.iter().map(|feature| &*feature.name));
    let feature_keys = pool::names(features.iter().map(|feature| &*feature.key));
    let feature_descriptions = pool::strings(features.iter().map(|feature| &*feature.description));
    let implications = pool::lists(features.iter().map(|feature| indices(&feature.implies)));

    let mut feature_lists = ListPool::new("feature lists");
    let mut rows = Vec::new();
    for processor in processors {
        rows.push(ProcessorRow {
            features: feature_lists.add(indices(&processor.features))?,
            tune_features: feature_lists.add(indices(&processor.tune_features))?,
        });
    }
    let rows = rows.emit();
    let processor_names = pool::names(processors.iter().map(|processor| &*processor.name));

    let predicate_names = pool::names(predicates.iter().map(|predicate| &*predicate.name));
    let predicate_descriptions =
        pool::strings(predicates.iter().map(|predicate| &*predicate.description));
    let conditions = prefix_lists(predicates.iter().map(|predicate| Some(&predicate.condition)))?;
    let mode_names = pool::names(hw_modes.iter().map(|mode| &*mode.name));
    let mode_conditions = prefix_lists(hw_modes.iter().map(|mode| mode.condition.as_ref()))?;
    Ok(quote! {
        tables::FeatureTable {
            feature_names: #feature_names,
            feature_keys: #feature_keys,
            feature_descriptions: #feature_descriptions,
            implications: #implications,
            processor_names: #processor_names,
            processors: #rows,
            feature_lists: #feature_lists,
            predicate_names: #predicate_names,
            predicate_descriptions: #predicate_descriptions,
            conditions: #conditions,
            mode_names: #mode_names,
            mode_conditions: #mode_conditions,
        }
    })
}

fn prefix_lists<'a>(
    conditions: impl Iterator<Item = Option<&'a Condition>>,
) -> Result<TokenStream, Diagnostic> {
    let lists: Vec<_> = conditions.map(prefix_order).collect::<Result<_, _>>()?;
    Ok(pool::lists(lists))
}

fn prefix_order(condition: Option<&Condition>) -> Result<Vec<Term>, Diagnostic> {
    let count = |parts: &[Condition]| fit(parts.len(), "terms in one condition");
    let (mut terms, mut pending) = (Vec::new(), Vec::from_iter(condition));
    while let Some(condition) = pending.pop() {
        let (term, parts) = match condition {
            Condition::Feature(feature) => (Term::Feature(index(*feature)), &[][..]),
            Condition::Not(part) => (Term::Not, std::slice::from_ref(&**part)),
            Condition::All(parts) => (Term::AllOf(count(parts)?), &parts[..]),
            Condition::Any(parts) => (Term::AnyOf(count(parts)?), &parts[..]),
        };
        terms.push(term);
        pending.extend(parts.iter().rev());
    }
    Ok(terms)
}

emit_rows! {
    ProcessorRow { features, tune_features }
}

impl Emit for Term {
    fn write(&self, source: &mut String) {
        source.push_str(&format!("tables::Condition::{self:?}"));
    }
}
