//! Reads printed assembly for the interpreter, without the tables that wrote it.

pub(crate) const VCC: usize = 106;
pub(crate) const M0: usize = 124;
pub(crate) const EXEC: usize = 126;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arg {
    Scalars { first: usize, width: usize },
    Vectors { first: usize, width: usize },
    Constant(u32),
    Off,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// Without `_e32` or `_e64`.
    pub(crate) mnemonic: String,
    pub(crate) args: Vec<Arg>,
    pub(crate) modifiers: Vec<String>,
}

impl Arg {
    pub(crate) fn parse(word: &str) -> Option<Self> {
        let scalars = |first, width| Some(Self::Scalars { first, width });
        match word {
            // The interpreter has 64 lanes on every processor.
            "vcc" | "vcc_lo" => return scalars(VCC, 2),
            "exec" => return scalars(EXEC, 2),
            "m0" => return scalars(M0, 1),
            "off" => return Some(Self::Off),
            "null" => return Some(Self::Constant(0)),
            _ => {}
        }
        if let Some(numbers) = word.strip_prefix(['s', 'v']) {
            let numbers = numbers.trim_matches(['[', ']']);
            let (first, last) = numbers.split_once(':').unwrap_or((numbers, numbers));
            let (first, last): (usize, usize) = (first.parse().ok()?, last.parse().ok()?);
            let width = last - first + 1;
            return match word.starts_with('s') {
                true => scalars(first, width),
                false => Some(Self::Vectors { first, width }),
            };
        }
        Some(Self::Constant(match word.strip_prefix("0x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None if word.contains('.') => word.parse::<f32>().ok()?.to_bits(),
            None => word.parse::<i32>().ok()?.cast_unsigned(),
        }))
    }

    pub(crate) fn width(self) -> usize {
        match self {
            Self::Scalars { width, .. } | Self::Vectors { width, .. } => width,
            Self::Constant(_) => 1,
            Self::Off => 0,
        }
    }

    /// `width` of its registers, from the one at `start`.
    pub(crate) fn part(self, start: usize, width: usize) -> Self {
        assert!(start + width <= self.width(), "{self:?} is too narrow");
        match self {
            Self::Scalars { first, .. } => Self::Scalars { first: first + start, width },
            Self::Vectors { first, .. } => Self::Vectors { first: first + start, width },
            whole => whole,
        }
    }
}

impl Line {
    pub(crate) fn parse(text: &str) -> Self {
        let mut words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let mnemonic = words.next().unwrap().trim_end_matches("_e32").trim_end_matches("_e64");
        let mut line = Self { mnemonic: mnemonic.into(), args: Vec::new(), modifiers: Vec::new() };
        for word in words {
            match Arg::parse(word) {
                Some(arg) => line.args.push(arg),
                None => line.modifiers.push(word.into()),
            }
        }
        line
    }

    pub(crate) fn has(&self, modifier: &str) -> bool {
        self.modifiers.iter().any(|word| word == modifier)
    }

    pub(crate) fn offset(&self) -> i64 {
        let offset = self.modifiers.iter().find_map(|word| word.strip_prefix("offset:"));
        offset.map_or(0, |number| number.parse().unwrap())
    }
}
