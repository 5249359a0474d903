//! All that is looked up in the target itself. Every other id comes from one of these.

use tdgen_runtime::{AsmVariant, Feature, Instruction, Opcode, Processor, Subtarget};

use crate::{Isa, Program};

impl<T: Isa<H>, H> Program<T, H> {
    pub(crate) fn target_name(&self) -> &str {
        T::NAME
    }

    pub(crate) fn processors(&self) -> impl Iterator<Item = Processor<T>> {
        Processor::all()
    }

    pub(crate) fn processor(&self, name: &str) -> Option<Processor<T>> {
        Processor::from_name(name)
    }

    pub(crate) fn features(&self) -> impl Iterator<Item = Feature<T>> {
        Feature::all()
    }

    pub(crate) fn feature(&self, key: &str) -> Option<Feature<T>> {
        Feature::from_key(key)
    }

    pub(crate) fn variants(&self) -> impl Iterator<Item = AsmVariant<T>> {
        AsmVariant::all()
    }

    pub(crate) fn opcodes(&self) -> impl Iterator<Item = Opcode<T>> {
        Opcode::all()
    }

    pub(crate) fn featureless_subtarget(&self) -> Subtarget<T> {
        Subtarget::new([])
    }

    /// An instruction for a decoder to fill, unless the target has none.
    pub(crate) fn any_instruction(&self) -> Option<Instruction<T>> {
        self.opcodes().next().map(Instruction::new)
    }
}
