//! What a bindings file states about a target on LLVM's `Target.td`, where LLVM has C++.

mod template;

use rustc_hash::FxHashMap;
use tdgen_records::{Record, Records};
use tdgen_runtime::ByteOrder;

pub use self::template::BindingsTemplate;
use crate::fields::{Fields, Result};
use crate::ids::ByRecord;
use crate::{Hook, Prelude, Target};

/// The methods that LLVM calls for an operand whose def names none.
pub(crate) const PLAIN_PRINTER: &str = "printOperand";
pub(crate) const PLAIN_ENCODER: &str = "getMachineOpValue";

/// The hook for an instruction that leaves bits of `Inst` unset, unless they are known to be zero.
pub(crate) const UNSET_BITS_ENCODER: &str = "encodeUnsetBits";

/// What holds for a whole target. With tdgen's prelude, all of it is known.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conventions {
    /// Whether there are any bindings.
    pub(crate) are_stated: bool,
    pub(crate) byte_order: Option<ByteOrder>,
    /// The decoder namespaces to try, in order.
    pub(crate) namespaces: Option<Vec<String>>,
    pub(crate) has_plain_text: bool,
    pub(crate) has_plain_registers: bool,
    pub(crate) has_unsigned_numbers: bool,
    pub(crate) has_zero_unset_bits: bool,
    pub(crate) checks_early_clobbers: bool,
}

#[derive(Default)]
pub(crate) struct Bindings<'r> {
    pub(crate) conventions: Conventions,
    /// The `TargetBindings` def.
    pub(crate) def: Option<Record<'r>>,
    operands: ByRecord<Bound<'r>>,
    methods: FxHashMap<&'r str, Bound<'r>>,
}

/// A binding's def, and the operand that it describes its subjects as; `None` for `AsPlainOperand`.
type Bound<'r> = (Record<'r>, Option<Record<'r>>);

/// What the bindings say of one kind of operand.
#[derive(Clone, Copy)]
pub(crate) struct Binding<'r> {
    pub(crate) description: Option<Record<'r>>,
    /// Whether the def itself is bound, and so all its methods.
    pub(crate) is_whole: bool,
}

impl Binding<'_> {
    pub(crate) fn covers(self, bindings: &Bindings, method: &str) -> bool {
        self.is_whole || bindings.binds(method)
    }
}

impl<'r> Bindings<'r> {
    pub(crate) fn read(records: &'r Records, target: &Target) -> Result<Self> {
        let mut bindings = Self::default();
        if target.prelude == Prelude::Tdgen {
            bindings.conventions = Conventions::of_prelude(records.record(target.record));
            return Ok(bindings);
        }
        bindings.def = crate::fields::at_most_one(records, "TargetBindings")?;
        bindings.conventions =
            bindings.def.map_or(Ok(Conventions::default()), Conventions::read)?;
        for def in records.defs_of("OperandBinding") {
            let description = Some(def.get::<Record>("Description")?)
                .filter(|one| one.name() != "AsPlainOperand");
            let twice = |subject: &str, (other, _): Bound| {
                def.error(format!("`{subject}` is bound twice"))
                    .note(other.span(), "this is the other binding")
            };
            for operand in def.defs("Operands")? {
                if let Some(other) = bindings.operands.insert(operand.id(), (def, description)) {
                    return Err(twice(operand.name(), other));
                }
            }
            for method in def.get::<Vec<&str>>("Methods")? {
                if let Some(other) = bindings.methods.insert(method, (def, description)) {
                    return Err(twice(method, other));
                }
            }
        }
        Ok(bindings)
    }

    pub(crate) fn binds(&self, method: &str) -> bool {
        self.methods.contains_key(method)
    }

    /// The method of an instruction that `field` names, unless a binding says that it does nothing special.
    pub(crate) fn hook(&self, def: Record<'_>, field: &str) -> Result<Option<Hook>> {
        Ok(def.non_empty(field)?.filter(|method| !self.binds(method)).map(Hook::from))
    }

    /// The binding of `def`, or else the one that those of its `methods` agree on.
    pub(crate) fn of_operand<'m>(
        &self,
        def: Record<'r>,
        methods: impl Iterator<Item = &'m Hook>,
    ) -> Result<Binding<'r>> {
        if let Some(&(_, description)) = self.operands.get(&def.id()) {
            return Ok(Binding { description, is_whole: true });
        }
        let bound = methods.filter_map(|method| self.methods.get(&**method));
        let mut described =
            bound.filter_map(|&(binding, description)| Some((binding, description?)));
        let first = described.next();
        if let Some((one, description)) = first
            && let Some((other, _)) = described.find(|(_, other)| other.id() != description.id())
        {
            let error = other
                .error(format!("the methods of `{}` are bound to two descriptions", def.name()));
            return Err(error
                .note(one.span(), "this is the other")
                .help("bind the def itself, with `BindOperands`"));
        }
        Ok(Binding { description: first.map(|(_, description)| description), is_whole: false })
    }
}

impl Conventions {
    fn of_prelude(target: Record<'_>) -> Self {
        Self {
            are_stated: true,
            byte_order: Some(if target.is_a("BigEndian") {
                ByteOrder::Big
            } else {
                ByteOrder::Little
            }),
            namespaces: None,
            has_plain_text: true,
            has_plain_registers: true,
            has_unsigned_numbers: true,
            has_zero_unset_bits: true,
            checks_early_clobbers: true,
        }
    }

    fn read(def: Record<'_>) -> Result<Self> {
        let byte_order = def.optional::<Record>("ByteOrder")?.map(|order| {
            Ok::<_, tdgen_records::Diagnostic>(
                match (order.get("HighHalfwordFirst")?, order.get("HighByteFirst")?) {
                    (false, false) => ByteOrder::Little,
                    (true, true) => ByteOrder::Big,
                    (true, false) => ByteOrder::LittleHalfwords,
                    (false, true) => ByteOrder::BigHalfwords,
                },
            )
        });
        Ok(Self {
            are_stated: true,
            byte_order: byte_order.transpose()?,
            namespaces: def.optional("DecoderNamespaces")?,
            has_plain_text: def.flag("OperandsAreWrittenPlainly")?,
            has_plain_registers: def.flag("RegistersAreTheirHWEncoding")?,
            has_unsigned_numbers: def.flag("NumbersAreUnsigned")?,
            has_zero_unset_bits: def.flag("UnsetBitsAreZero")?,
            checks_early_clobbers: def.flag("EarlyClobbersAreChecked")?,
        })
    }
}
