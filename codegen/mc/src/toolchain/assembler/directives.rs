//! Finds the directive that a statement is: the program's own, a declared one, or a usual one.

use std::borrow::Cow;

use tdgen_runtime::{
    Feature, Subtarget,
    tables::{DirectiveRow, Effect},
};

use super::arguments::{Arguments, Mistake};
use super::statements::Interruption;
use super::{Isa, Unit};

/// Directives are read in either case.
pub(super) fn folded(name: &str) -> Cow<'_, str> {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        name.to_ascii_lowercase().into()
    } else {
        name.into()
    }
}

/// The error for a directive that there is not, which starts at `start`.
pub(super) fn unknown(name: &str, start: usize) -> Mistake {
    let note = match &*folded(name) {
        ".word" | ".half" | ".dword" => Some(
            "targets differ on its size, and this one declares none: write .2byte, .4byte or .8byte",
        ),
        ".align" => Some(
            "targets differ on its meaning, and this one declares none: write .balign or .p2align",
        ),
        _ => None,
    };
    let mistake =
        Mistake::new(start..start + name.len(), format_args!("unknown directive `{name}`"));
    mistake.with_note(note.map(str::to_owned))
}

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    /// Tells whether the statement is a directive. It is `name`, and then `arguments`.
    pub(super) fn directive(
        &mut self,
        name: &str,
        mut arguments: Arguments,
        whole: &Arguments,
    ) -> Result<bool, Mistake> {
        let name = folded(name);
        if self.expansion_directive(&name, &mut arguments, whole)? {
            return Ok(true);
        }
        let is_known = self.custom_directive(&name, &mut arguments)?
            || self.declared_directive(&name, &mut arguments, whole)?
            || self.usual_directive(&name, &mut arguments, whole)?;
        if is_known {
            arguments.expect_end()?;
            self.transcript.iter_mut().for_each(|transcript| transcript.directive(whole.rest()));
        }
        Ok(is_known)
    }

    fn usual_directive(
        &mut self,
        name: &str,
        arguments: &mut Arguments,
        whole: &Arguments,
    ) -> Result<bool, Mistake> {
        if let Some(operation) = name.strip_prefix(".cfi_") {
            return self.frame_directive(operation, arguments, whole);
        }
        Ok(name.starts_with('.')
            && (self.data_directive(name, arguments)?
                || self.symbol_directive(name, arguments)?
                || self.section_directive(name, arguments, whole)?
                || self.line_directive(name, arguments)?
                || self.other_directive(name, arguments, whole)?))
    }

    fn other_directive(
        &mut self,
        name: &str,
        arguments: &mut Arguments,
        whole: &Arguments,
    ) -> Result<bool, Mistake> {
        let mut message = |default: &str| {
            let text = if arguments.is_done() { default.to_owned() } else { arguments.text()? };
            Ok(Mistake::new(whole.span(), text.escape_debug()))
        };
        match name {
            ".incbin" => self.include_bytes(arguments)?,
            // They only let a linker do better.
            ".addrsig" | ".addrsig_sym" | ".cg_profile" => _ = arguments.take_rest(),
            ".end" => self.interruption = Some(Interruption::End),
            ".err" | ".error" => return Err(message("the source asks for an error")?),
            ".warning" => {
                let warning = self.origins.describe(
                    "warning",
                    self.context,
                    whole.statement(),
                    &message("the source asks for a warning")?,
                );
                self.streams.report(&self.origins.take_errors());
                self.streams.remark(&warning);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn declared_directive(
        &mut self,
        name: &str,
        arguments: &mut Arguments,
        whole: &Arguments,
    ) -> Result<bool, Mistake> {
        let all = self.target().program_table().directives.iter();
        let named = all.filter(|row| {
            row.words[0].len() == name.len() && row.words[0].eq_ignore_ascii_case(name)
        });
        let fits = |row: &'static DirectiveRow| {
            let mut rest = *arguments;
            row.words[1..]
                .iter()
                .all(|&word| rest.word() == Some(word))
                .then_some((row.effect, rest))
        };
        let Some((effect, rest)) = named.clone().find_map(fits) else {
            let words = Vec::from_iter(named.map(|row| format!("`{}`", row.words[1..].join(" "))));
            return if words.is_empty() {
                Ok(false)
            } else {
                Err(arguments.expected(&format!("one of {}", words.join(", "))))
            };
        };
        *arguments = rest;
        let (target, current) = (self.target(), *self.subtarget());
        let features = |all: &'static [u16]| {
            all.iter().filter_map(move |&index| Feature::from_index_in(target, index.into()))
        };
        match effect {
            Effect::Ignored => _ = arguments.take_rest(),
            Effect::Alias(meaning) => {
                let is_known = self.usual_directive(meaning, arguments, whole)?;
                let stray = || {
                    Mistake::new(
                        whole.span(),
                        format_args!(
                            "this stands for `{meaning}`, which is no directive of data, symbols or sections"
                        ),
                    )
                };
                is_known.then_some(()).ok_or_else(stray)?;
            }
            Effect::Features { on, off } => {
                let subtarget = features(on)
                    .fold(features(off).fold(current, Subtarget::without), Subtarget::with);
                self.use_subtarget(subtarget, whole.span())?;
            }
            Effect::Push => self.pushed_subtargets.push(current),
            Effect::Pop => {
                let pushed = self
                    .pushed_subtargets
                    .pop()
                    .ok_or_else(|| Mistake::new(whole.span(), "no features have been pushed"))?;
                self.use_subtarget(pushed, whole.span())?;
            }
            Effect::Attribute { section, section_type, vendor, tags } => {
                self.attribute((section, section_type, vendor), tags, arguments)?
            }
        }
        Ok(true)
    }
}
