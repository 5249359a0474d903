//! The whole target, checked.

use std::fmt;

use tdgen_records::{Diagnostic, Records};

use crate::bindings::Bindings;
use crate::description::DescriptionReader;
use crate::{
    Decoding, Descriptions, Dialect, Encodings, InstAlias, Mapping, Matcher, Mistakes, Prelude,
    Printing, Profile, Program, SearchableTables, Target, soundness,
};

/// Everything that tables are made from. It dereferences to its [`Target`].
#[derive(Clone, Debug)]
pub struct Model {
    /// Instructions, registers and subtargets.
    pub target: Target,
    /// The `InstrMapping` defs.
    pub mappings: Vec<Mapping>,
    /// The `GenericTable` and `GenericEnum` defs.
    pub searchable: SearchableTables,
    /// The declared processors that differ.
    pub profiles: Vec<Profile>,
    /// What each kind of operand is.
    pub descriptions: Descriptions,
    /// The rules of the assembly language.
    pub dialect: Dialect,
    /// The matcher's rows.
    pub matcher: Part<Matcher>,
    /// Whether enough is known to match text against those rows.
    pub parsing: Part<()>,
    /// What is printed for each instruction.
    pub printing: Part<Printing>,
    /// How each instruction is encoded.
    pub encodings: Part<Encodings>,
    /// How bytes lead to an encoding.
    pub decoding: Part<Decoding>,
    /// What whole programs need besides.
    pub program: Part<Program>,
}

/// A part of the model that not every target has.
pub type Part<T> = Result<T, Absence>;

/// Why a model lacks a part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Absence {
    /// It was not asked for.
    Unwanted,
    /// It depends on LLVM's C++, and there are no bindings.
    Unbound,
    /// The bindings do not state this field of `TargetBindings`.
    Unstated(&'static str),
    /// The definitions do not have what it takes, as this says.
    Undefined(String),
}

/// The parts of a model to read, beyond its [`Target`]. Mistakes in the others go unreported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parts {
    /// [`Model::mappings`].
    pub mappings: bool,
    /// [`Model::searchable`].
    pub searchable: bool,
    /// [`Model::matcher`], with no check that its rows can be told apart.
    pub rows: bool,
    /// The rows, checked, and [`Model::printing`].
    pub text: bool,
    /// [`Model::encodings`].
    pub encodings: bool,
    /// [`Model::decoding`].
    pub decoding: bool,
    /// [`Model::program`].
    pub program: bool,
}

impl Parts {
    /// Every part.
    pub const ALL: Self = Self {
        mappings: true,
        searchable: true,
        rows: true,
        text: true,
        encodings: true,
        decoding: true,
        program: true,
    };
}

/// What the parts are read from.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a, 'r> {
    pub(crate) records: &'r Records,
    pub(crate) target: &'a Target,
    pub(crate) bindings: &'a Bindings<'r>,
    pub(crate) descriptions: &'a Descriptions,
    pub(crate) profiles: &'a [Profile],
}

/// A part, or the mistakes that are in it.
pub(crate) type Outcome<T> = Result<Part<T>, Mistakes>;

impl Model {
    /// Reads `parts` of the model of `target`, and makes the checks that need no engine.
    ///
    /// # Errors
    /// If the definitions have mistakes. With LLVM's `Target.td`, what LLVM accepts is at most added
    /// to [`Target::warnings`].
    pub fn read(records: &Records, mut target: Target, parts: Parts) -> Result<Self, Mistakes> {
        let has_engines = parts.rows || parts.text || parts.encodings;
        let (engines, lookups) = tdgen_threads::join(
            || {
                if has_engines {
                    Engines::read(records, &target, parts)
                } else {
                    Ok(Engines::unwanted())
                }
            },
            || {
                let mappings = parts.mappings.then(|| Mapping::read_all(records, &target));
                let searchable = parts.searchable.then(|| SearchableTables::read(records, &target));
                Mistakes::both(mappings.transpose(), searchable.transpose())
            },
        );
        let (engines, (mappings, searchable)) = Mistakes::both(engines, lookups)?;
        let Engines { profiles, descriptions, dialect, text, binary, program, warnings } = engines;
        target.warnings.extend(warnings);
        Ok(Self {
            target,
            mappings: mappings.unwrap_or_default(),
            searchable: searchable.unwrap_or_default(),
            profiles,
            descriptions,
            dialect,
            matcher: text.matcher,
            parsing: text.parsing,
            printing: text.printing,
            encodings: binary.encodings,
            decoding: binary.decoding,
            program,
        })
    }
}

impl std::ops::Deref for Model {
    type Target = Target;

    fn deref(&self) -> &Target {
        &self.target
    }
}

/// The parts that the engines are made from.
struct Engines {
    profiles: Vec<Profile>,
    descriptions: Descriptions,
    dialect: Dialect,
    text: Text,
    binary: Binary,
    program: Part<Program>,
    warnings: Vec<Diagnostic>,
}

struct Text {
    matcher: Part<Matcher>,
    parsing: Part<()>,
    printing: Part<Printing>,
}

struct Binary {
    encodings: Part<Encodings>,
    decoding: Part<Decoding>,
    warnings: Vec<Diagnostic>,
}

impl Engines {
    fn unwanted() -> Self {
        Self {
            profiles: Vec::new(),
            descriptions: Descriptions::default(),
            dialect: Dialect::default(),
            text: Text::absent(Absence::Unwanted),
            binary: Binary::absent(Absence::Unwanted),
            program: Err(Absence::Unwanted),
            warnings: Vec::new(),
        }
    }

    fn read(records: &Records, target: &Target, parts: Parts) -> Result<Self, Mistakes> {
        let (bindings, profiles) =
            (Bindings::read(records, target)?, Profile::all(&target.subtargets));
        let mut reader = DescriptionReader::new(records, target, &bindings)?;
        let aliases =
            (parts.rows || parts.text).then(|| InstAlias::read_all(records, target, &mut reader));
        let is_wanted = parts.program && bindings.conventions.are_stated;
        let program = is_wanted.then(|| Program::read(records, target, &mut reader));
        let descriptions = reader.finish();
        let cx = Context {
            records,
            target,
            bindings: &bindings,
            descriptions: &descriptions,
            profiles: &profiles,
        };
        let (text, binary) = tdgen_threads::join(
            || match aliases.map(|aliases| cx.tolerate(aliases)).transpose()? {
                Some(Ok(aliases)) => Text::read(cx, &aliases, parts),
                Some(Err(absence)) => Ok(Text::absent(absence)),
                None => Ok(Text::absent(Absence::Unwanted)),
            },
            || Binary::read(cx, parts),
        );
        let (text, mut binary) = Mistakes::both(text, binary)?;
        let mut warnings = std::mem::take(&mut binary.warnings);
        if let (Ok(matcher), Ok(()), true) = (&text.matcher, &text.parsing, parts.text) {
            warnings.extend(target.prelude.judge(soundness::check_rows(
                cx,
                matcher,
                binary.encodings.as_ref().ok(),
            ))?);
        }
        let dialect = if text.matcher.is_ok() || text.printing.is_ok() {
            Dialect::read(records, target)?
        } else {
            Dialect::default()
        };
        let program = match (&binary.encodings, program) {
            (Err(absence), _) => Err(absence.clone()),
            (_, None) => Err(Absence::Unwanted),
            (_, Some(program)) => {
                Ok(program?.completed(target, &dialect, text.matcher.as_ref().ok()))
            }
        };
        Ok(Self { profiles, descriptions, dialect, text, binary, program, warnings })
    }
}

impl Text {
    fn absent(absence: Absence) -> Self {
        Self {
            matcher: Err(absence.clone()),
            parsing: Err(absence.clone()),
            printing: Err(absence),
        }
    }

    fn read(cx: Context, aliases: &[InstAlias], parts: Parts) -> Result<Self, Mistakes> {
        let known = match (parts.text, cx.bindings.conventions.are_stated) {
            (false, _) => Err(Absence::Unwanted),
            (_, false) => Err(Absence::Unbound),
            _ => Ok(()),
        };
        let matcher = cx.tolerate(Matcher::read(cx, aliases))?.and_then(|matcher| {
            let has_rows = matcher.variants.iter().any(|variant| !variant.rows.is_empty());
            has_rows
                .then_some(matcher)
                .ok_or(Absence::undefined("none of its instructions has an `AsmString` to match"))
        });
        let printing = match known.clone() {
            Ok(()) => cx.tolerate(Printing::read(cx, aliases))?.and_then(Printing::unless_empty),
            Err(absence) => Err(absence),
        };
        Ok(Self { parsing: matcher.as_ref().map_err(Absence::clone).and(known), matcher, printing })
    }
}

impl Binary {
    fn absent(absence: Absence) -> Self {
        Self { encodings: Err(absence.clone()), decoding: Err(absence), warnings: Vec::new() }
    }

    /// Text needs the encodings too, if they are sound: their fields choose between rows.
    fn read(cx: Context, parts: Parts) -> Result<Self, Mistakes> {
        let mut warnings = Vec::new();
        let encodings = match (parts.encodings || parts.text).then(|| Encodings::read(cx)) {
            Some(Ok(Ok(encodings))) => encodings,
            Some(Ok(Err(absence))) => return Ok(Self::absent(absence)),
            Some(Err(mistakes)) if parts.encodings => return Err(mistakes),
            _ => return Ok(Self::absent(Absence::Unwanted)),
        };
        let decoding = match parts.decoding {
            true => Decoding::read(cx, &encodings, &mut warnings)?,
            false => Err(Absence::Unwanted),
        };
        Ok(Self { encodings: Ok(encodings), decoding, warnings })
    }
}

impl Context<'_, '_> {
    pub(crate) fn is_strict(self) -> bool {
        self.target.prelude == Prelude::Tdgen
    }

    /// Some of LLVM's targets have no assembler, and syntax strings that none could read.
    fn tolerate<T>(self, part: Result<T, Mistakes>) -> Outcome<T> {
        match part {
            Err(mistakes) if !self.is_strict() => Ok(Err(Absence::Undefined(mistakes.to_string()))),
            part => part.map(Ok),
        }
    }
}

impl Absence {
    pub(crate) fn undefined(reason: &str) -> Self {
        Self::Undefined(reason.to_owned())
    }
}

/// The reason, with the way to get the part if there is one.
impl fmt::Display for Absence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unwanted => f.write_str("it was not asked for"),
            Self::Unbound => f.write_str(
                "what LLVM leaves to C++ is unknown without bindings; `tdgen --gen-bindings` \
                 writes a file to start from, for `--bindings` or `Config::bindings`",
            ),
            Self::Unstated(field) => write!(f, "its bindings must state `{field}`"),
            Self::Undefined(reason) => f.write_str(reason),
        }
    }
}
