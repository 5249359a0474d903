//! Judges the two assemblers' answers.

use anyhow::{Context, Result};

use crate::conformance::tally::Verdict;
use crate::mc::{Assembled, Isa, Mc, hex, is_atomic, mnemonic};

/// Both assemblers, on one processor.
pub(super) struct Pair<'a> {
    pub ours: &'a Mc,
    pub theirs: &'a Mc,
    pub isa: &'a Isa,
    pub processor: &'a str,
}

impl Pair<'_> {
    /// A verdict for each line, and the instructions that both made.
    pub(super) fn assemble(&self, lines: &[String]) -> Result<(Vec<Verdict>, Vec<Assembled>)> {
        let ours = self.ours.assemble(self.processor, lines)?;
        let theirs = self.theirs.assemble(self.processor, lines)?;
        let (mut verdicts, mut agreed) = (Vec::new(), Vec::new());
        for (line, (ours, theirs)) in lines.iter().zip(ours.into_iter().zip(theirs)) {
            let excuse = theirs.as_ref().and_then(|made| excuse(self.processor, line, made));
            verdicts.push(match (ours, theirs, excuse) {
                (None, None, _) => Verdict::Agrees("lines refused by both"),
                (None, Some(_), _) if !is_atomic(line) => Verdict::Excused(PARTLY_DEFINED),
                (None, _, Some(reason)) => Verdict::Excused(reason),
                (Some(ours), Some(theirs), None) if ours == theirs => {
                    agreed.push(ours);
                    Verdict::Agrees("lines give the same bytes and text")
                }
                (None, Some(_), _) | (Some(_), None, _) if denies_a_flag(line) => {
                    Verdict::Excused("lines that deny a flag out of its place, as in `noglc offen`")
                }
                (Some(ours), _, _) if is_mishandled(self.processor, &ours.text) => {
                    Verdict::Excused(MISHANDLED)
                }
                (Some(_), None, _) if line.starts_with("s_waitcnt") && line.ends_with(',') => {
                    Verdict::Excused("waits that end in a comma, as other instructions may")
                }
                (ours, theirs, _) => self.differs(line, &show(ours), &show(theirs)),
            });
        }
        Ok((verdicts, agreed))
    }

    /// A verdict for each string of bytes.
    pub(super) fn disassemble(&self, inputs: &[Vec<u8>]) -> Result<Vec<Verdict>> {
        if self.isa.predates_gfx8(self.processor) {
            let reason = "processors that llvm-mc cannot disassemble";
            return Ok(vec![Verdict::Excused(reason)]);
        }
        let ours = self.ours.disassemble(self.processor, inputs)?;
        let theirs = self.theirs.disassemble(self.processor, inputs)?;
        let (mut verdicts, mut only_theirs) = (Vec::new(), Vec::new());
        for (bytes, (ours, theirs)) in inputs.iter().zip(ours.into_iter().zip(theirs)) {
            let ours = ours.with_context(|| format!("amdgpu-mc crashed on {bytes:02x?}"))?;
            let Some(mut theirs) = theirs else {
                verdicts.push(Verdict::Excused("byte strings that crash llvm-mc"));
                continue;
            };
            theirs.retain(|text| self.isa.defines(text));
            match (ours.first(), theirs.into_iter().next()) {
                (None, None) => verdicts.push(Verdict::Agrees("byte strings unknown to both")),
                (Some(ours), Some(theirs)) if *ours == theirs => {
                    verdicts.push(Verdict::Agrees("byte strings give the same text"));
                }
                (None, Some(theirs)) if !is_atomic(&theirs) => {
                    verdicts.push(Verdict::Excused(PARTLY_DEFINED));
                }
                (None, Some(theirs)) => only_theirs.push((bytes, theirs)),
                (Some(ours), None) if is_mishandled(self.processor, ours) => {
                    verdicts.push(Verdict::Excused(MISHANDLED))
                }
                (Some(ours), None) if !is_atomic(ours) && self.finds_later(bytes, ours)? => {
                    verdicts.push(Verdict::Excused("byte strings that llvm-mc abandons halfway"));
                }
                (Some(ours), theirs) => {
                    let theirs = theirs.as_deref().unwrap_or("unknown");
                    verdicts.push(self.differs(&hex(bytes, "0x", ","), ours, theirs));
                }
            }
        }
        verdicts.extend(self.excuse_decodings(only_theirs)?);
        Ok(verdicts)
    }

    /// Whether `llvm-mc` finds `text` once the start of `bytes` is cut off. In brackets it stops at
    /// an invalid word, where we skip that instruction.
    fn finds_later(&self, bytes: &[u8], text: &str) -> Result<bool> {
        let tails = Vec::from_iter((4..bytes.len()).step_by(4).map(|at| bytes[at..].to_vec()));
        let found = self.theirs.disassemble(self.processor, &tails)?;
        Ok(found.into_iter().flatten().flatten().any(|theirs| theirs == text))
    }

    /// We decode only what we could encode, but `llvm-mc` also prints what it cannot read back, and
    /// rounds a misaligned register down.
    fn excuse_decodings(&self, decodings: Vec<(&Vec<u8>, String)>) -> Result<Vec<Verdict>> {
        let (inputs, texts): (Vec<_>, Vec<_>) = decodings.into_iter().unzip();
        let reread = self.theirs.assemble(self.processor, &texts)?;
        let verdicts = inputs.into_iter().zip(texts).zip(reread).map(|((input, text), reread)| {
            match reread.filter(|made| excuse(self.processor, &text, made).is_none()) {
                None => Verdict::Excused("byte strings that llvm-mc prints but cannot read back"),
                Some(made) if !input.starts_with(&made.bytes) => {
                    Verdict::Excused("byte strings that llvm-mc prints as another encoding")
                }
                Some(_) => self.differs(&hex(input, "0x", ","), "unknown", &text),
            }
        });
        Ok(verdicts.collect())
    }

    fn differs(&self, input: &str, ours: &str, theirs: &str) -> Verdict {
        Verdict::Differs(format!("{}: {input}\nours:    {ours}\nllvm-mc: {theirs}", self.processor))
    }
}

fn show(answer: Option<Assembled>) -> String {
    answer
        .map_or("error".to_owned(), |made| format!("{} [{}]", made.text, hex(&made.bytes, "", " ")))
}

/// Why we refuse a `line` that `llvm-mc` assembles, if that is on purpose. docs/amdgpu.md lists
/// these.
pub(super) fn excuse(processor: &str, line: &str, made: &Assembled) -> Option<&'static str> {
    let (text, name) = (made.text.as_str(), mnemonic(&made.text));
    let family = name.split('_').next().unwrap_or("");
    let operands = Vec::from_iter(text[name.len()..].split(',').map(str::trim));
    let value = |key| text.split(' ').find_map(|word| word.strip_prefix(key));
    let has = |flag| text.split(' ').any(|word| word == flag);
    let offset = value("offset:").and_then(|offset| offset.parse::<i64>().ok());
    Some(match (processor, family) {
        _ if !is_atomic(text) => return None,
        (_, "s") if name.ends_with("cmpswap_x2") && operands[0] == "null" => {
            "lines with null for four registers"
        }
        _ if made.bytes.is_empty() => "lines with a symbol",
        ("gfx1200", _) | (_, "s" | "global") if text.contains("src_") => {
            "lines whose src_* register llvm-mc cuts to 7 bits"
        }
        (_, "s") if operands.get(1) == Some(&"null") => {
            "lines whose null base llvm-mc encodes as m0"
        }
        ("gfx1200", "flat" | "global")
            if line.contains("RETURN") && operands.len() < 3 + usize::from(family == "global") =>
        {
            "lines for which llvm-mc invents a destination"
        }
        ("gfx1010" | "gfx1030", "buffer") if has("dlc") => "lines whose dlc llvm-mc drops",
        ("gfx90a", _) if has("scc") && name.contains("_f") => "lines whose scc llvm-mc drops",
        (_, "buffer") if processor != "gfx1200" && offset > Some(4095) => {
            "lines whose buffer offset llvm-mc cuts to 12 bits"
        }
        (_, "image") if !matches!(value("dmask:"), Some("0x1" | "0x3" | "0xf")) => {
            "lines whose dmask llvm-mc cuts to 4 bits"
        }
        _ => return None,
    })
}

/// We take `noglc` wherever the instruction could have `glc`; `llvm-mc` has other rules.
pub(super) fn denies_a_flag(line: &str) -> bool {
    line.contains(" no")
}

const PARTLY_DEFINED: &str = "other forms of the instructions that only lowering needs";

const MISHANDLED: &str = "returning float atomics on AGPRs, which llvm-mc mishandles on gfx942";

/// It refuses some of these, and drops `sc1` from the others.
pub(super) fn is_mishandled(processor: &str, text: &str) -> bool {
    let (name, operands) = text.split_once(' ').unwrap_or_default();
    processor == "gfx942"
        && name.contains("_f")
        && operands.starts_with('a')
        && operands.contains(" sc0")
}
