//! Where an element ends, given what its row has next to it.

use tdgen_runtime::tables::{ByteSet, Extent};
use tdgen_target::{Content, Description, Element, MatchRow, Matcher, Model, Variant};

/// The first characters of the operators of an expression.
const OPERATORS: &[char] = &['+', '-', '|', '&', '^', '*', '/', '%', '<', '>'];

/// One row, in the language of its variant.
pub(super) struct Neighbours<'a> {
    pub(super) model: &'a Model,
    pub(super) matcher: &'a Matcher,
    pub(super) variant: &'a Variant,
    pub(super) row: &'a MatchRow,
    /// The marks at which a name may go on to be a longer one.
    pub(super) name_joints: &'a ByteSet,
}

/// What may come next after an element.
struct Follower<'a> {
    /// The fixed text that it starts with.
    text: String,
    /// The operand after that, if the text does not end with a token.
    operand: Option<&'a Description>,
}

impl<'a> Neighbours<'a> {
    pub(super) fn extent(&self, position: usize) -> Extent {
        let own = self.description(&self.row.elements[position]);
        let followers =
            match own.map(|own| &own.notation.after_value).filter(|text| !text.is_empty()) {
                Some(suffix) => vec![Follower { text: suffix.clone(), operand: None }],
                None => self.followers(position),
            };
        let any = |test: &dyn Fn(&Follower) -> bool| followers.iter().any(test);
        let is_number = match (own, self.row.elements[position].content) {
            (Some(own), _) => takes_numbers(own),
            (_, Content::Literal(text)) => {
                self.matcher.texts[text].ends_with(|c: char| c.is_ascii_digit())
            }
            _ => false,
        };
        // A hook that stands next to it may well print a blank first.
        let runs_on = |next: &Follower| match next.text.bytes().next() {
            Some(first) => self.variant.is_word_byte(first),
            None => next.operand.is_some_and(|operand| operand.hooks.matcher.is_none()),
        };
        let continues_name = |next: &Follower| {
            next.text.bytes().next().is_some_and(|first| self.name_joints.contains(first))
        };
        if any(&runs_on) {
            Extent::PartOfWord
        } else if own.is_some() && !is_number && any(&continues_name) {
            Extent::PartOfName
        } else if !is_number {
            Extent::Whole
        } else if self.follows_operator(position)
            || any(&|next| next.text.trim_start().starts_with(OPERATORS))
        {
            Extent::Term
        } else if any(&|next| {
            next.text.trim().is_empty() && next.operand.is_some_and(takes_numbers)
        }) {
            Extent::BeforeSign
        } else {
            Extent::Whole
        }
    }

    /// The next element, and each that comes next if optional ones are left out.
    fn followers(&self, position: usize) -> Vec<Follower<'a>> {
        let (mut followers, mut before) = (Vec::new(), String::new());
        for element in &self.row.elements[position + 1..] {
            before += &self.matcher.texts[element.gap];
            let operand = self.description(element);
            let own = match (element.content, operand) {
                (Content::Literal(text), _) => self.matcher.texts[text].clone(),
                (_, Some(operand)) if operand.registers().is_some() => {
                    self.variant.register_prefix.clone()
                }
                (_, operand) => {
                    operand.map(|operand| operand.notation.prefix()).unwrap_or_default()
                }
            };
            followers.push(Follower { text: before.clone() + &own, operand });
            if !operand.is_some_and(|operand| operand.notation.is_optional) {
                return followers;
            }
        }
        followers
            .push(Follower { text: before + &self.matcher.texts[self.row.closing], operand: None });
        followers
    }

    /// In `[r1 - 2 + 1]`, the operand after `-` cannot be `2 + 1`. After `+`, it can.
    fn follows_operator(&self, position: usize) -> bool {
        let token =
            position.checked_sub(1).and_then(|before| match self.row.elements[before].content {
                Content::Literal(text) => Some(&*self.matcher.texts[text]),
                Content::Operand(_) => None,
            });
        let element = &self.row.elements[position];
        let prefix = self.description(element).map(|own| own.notation.prefix()).unwrap_or_default();
        let before =
            [token.unwrap_or_default(), &self.matcher.texts[element.gap], &prefix].concat();
        before.trim_end().ends_with(&OPERATORS[1..])
    }

    fn description(&self, element: &Element) -> Option<&'a Description> {
        match element.content {
            Content::Operand(description) => Some(&self.model.descriptions[description]),
            Content::Literal(_) => None,
        }
    }
}

fn takes_numbers(operand: &Description) -> bool {
    operand.numbers().is_some() && operand.notation.takes_numbers
}
