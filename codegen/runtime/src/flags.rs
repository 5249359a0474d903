//! The flags that every target's instructions have.

bitflags::bitflags! {
    /// What an instruction does, with the names and bit positions of LLVM's `MCID` flags.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct InstrFlags: u64 {
        /// It is generic: instruction selection must replace it.
        const PreISelOpcode = 1 << 0;
        /// It takes more operands than its descriptor lists.
        const Variadic = 1 << 1;
        /// It has a result that may be left out, such as a condition code.
        const HasOptionalDef = 1 << 2;
        /// It is not a machine instruction, and has no encoding.
        const Pseudo = 1 << 3;
        /// It produces no code at all.
        const Meta = 1 << 4;
        /// It returns from a function.
        const Return = 1 << 5;
        /// It ends an exception handling scope.
        const EHScopeReturn = 1 << 6;
        /// It calls a function.
        const Call = 1 << 7;
        /// Control never falls through it.
        const Barrier = 1 << 8;
        /// It ends a basic block.
        const Terminator = 1 << 9;
        /// It branches.
        const Branch = 1 << 10;
        /// It branches to a computed address.
        const IndirectBranch = 1 << 11;
        /// It compares.
        const Compare = 1 << 12;
        /// It moves an immediate into a register.
        const MoveImm = 1 << 13;
        /// It copies a register.
        const MoveReg = 1 << 14;
        /// It reinterprets bits.
        const Bitcast = 1 << 15;
        /// It picks one of two values.
        const Select = 1 << 16;
        /// The next instruction is in its delay slot.
        const DelaySlot = 1 << 17;
        /// It may be folded into its user as a load.
        const FoldableAsLoad = 1 << 18;
        /// It may read memory.
        const MayLoad = 1 << 19;
        /// It may write memory.
        const MayStore = 1 << 20;
        /// It may raise a floating-point exception.
        const MayRaiseFPException = 1 << 21;
        /// It can be made conditional.
        const Predicable = 1 << 22;
        /// It must not be duplicated.
        const NotDuplicable = 1 << 23;
        /// It has effects that no other flag or operand describes.
        const UnmodeledSideEffects = 1 << 24;
        /// Two of its inputs may be swapped.
        const Commutable = 1 << 25;
        /// It has a form with an untied result.
        const ConvertibleTo3Addr = 1 << 26;
        /// Hand-written code expands it after selection.
        const UsesCustomInserter = 1 << 27;
        /// Hand-written code adjusts it after selection.
        const HasPostISelHook = 1 << 28;
        /// It may be recomputed in place of a spill.
        const Rematerializable = 1 << 29;
        /// It costs no more than a copy.
        const CheapAsAMove = 1 << 30;
        /// Its inputs have constraints beyond their classes.
        const ExtraSrcRegAllocReq = 1 << 31;
        /// Its results have constraints beyond their classes.
        const ExtraDefRegAllocReq = 1 << 32;
        /// It builds a register from parts.
        const RegSequence = 1 << 33;
        /// It reads a part of a register.
        const ExtractSubreg = 1 << 34;
        /// It replaces a part of a register.
        const InsertSubreg = 1 << 35;
        /// It must not gain control dependencies.
        const Convergent = 1 << 36;
        /// It adds.
        const Add = 1 << 37;
        /// It traps.
        const Trap = 1 << 38;
        /// Its extra operands are results.
        const VariadicOpsAreDefs = 1 << 39;
        /// It authenticates a pointer.
        const Authenticated = 1 << 40;
    }
}
