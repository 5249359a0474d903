//! `AsmDirective` defs.

use std::cmp::Reverse;

use tdgen_records::{Record, Records};

use crate::fields::{Fields, Result};
use crate::{FeatureId, Mistakes, Spelling, Target, limits};

/// A directive of the target's own.
#[derive(Clone, Debug)]
pub struct Directive {
    /// Its words. There is at least one.
    pub words: Vec<String>,
    /// What it does.
    pub effect: Effect,
}

/// What a [`Directive`] does.
#[derive(Clone, Debug)]
pub enum Effect {
    /// Nothing.
    Ignored,
    /// What the directive of this name does.
    Alias(String),
    /// It changes the subtarget.
    Features {
        /// The features to turn on.
        on: Vec<FeatureId>,
        /// The features to turn off.
        off: Vec<FeatureId>,
    },
    /// It saves the subtarget.
    Push,
    /// It restores the last one that was saved.
    Pop,
    /// It sets a build attribute.
    Attribute {
        /// The name of the attributes' section.
        section: String,
        /// That section's type.
        section_type: u32,
        /// Whose attributes they are.
        vendor: String,
        /// The tags that have a name.
        tags: Vec<Spelling>,
    },
}

impl Directive {
    /// Those of most words come first, so that none hides another.
    pub(super) fn read_all(records: &Records, target: &Target) -> Result<Vec<Self>, Mistakes> {
        let mut defs = records.defs_of("AsmDirective");
        defs.retain(|def| def.field("Text").is_some());
        limits::DIRECTIVES.check_defs(&defs)?;
        let mut all: Vec<_> =
            Mistakes::gather(defs.into_iter().map(|def| Ok((Self::read(def, target)?, def))))?;
        all.sort_by_key(|(one, _)| (Reverse(one.words.len()), one.words.clone()));
        if let Some([(_, first), (_, second)]) =
            all.windows(2).find(|pair| pair[0].0.words == pair[1].0.words)
        {
            return Err(second
                .error("two directives are written alike")
                .note(first.span(), "this is the other")
                .into());
        }
        Ok(all.into_iter().map(|(directive, _)| directive).collect())
    }

    fn read(def: Record<'_>, target: &Target) -> Result<Self> {
        let words = Vec::from_iter(def.text("Text")?.split_whitespace().map(str::to_owned));
        if words.is_empty() {
            return Err(def.error("a directive needs a name"));
        }
        let features = |field| def.resolve_all(field, &target.subtargets.feature_ids, "a feature");
        let effect = match () {
            () if def.is_a("IgnoredDirective") => Effect::Ignored,
            () if def.is_a("DirectiveAlias") => Effect::Alias(def.get("Meaning")?),
            () if def.is_a("FeatureDirective") => {
                Effect::Features { on: features("On")?, off: features("Off")? }
            }
            () if def.is_a("PushFeaturesDirective") => Effect::Push,
            () if def.is_a("PopFeaturesDirective") => Effect::Pop,
            () if def.is_a("AttributeDirective") => Effect::Attribute {
                section: def.get("Section")?,
                section_type: def.get("SectionType")?,
                vendor: def.get("Vendor")?,
                tags: def.defs("Tags")?.into_iter().map(Spelling::read).collect::<Result<_>>()?,
            },
            () => {
                return Err(def.error(
                    "a directive must derive from one of the prelude's kinds of directive",
                ));
            }
        };
        Ok(Self { words, effect })
    }
}
