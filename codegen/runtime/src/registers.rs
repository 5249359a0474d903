//! Registers and register classes.

use core::{fmt, iter};

use crate::{
    HasFeatures, HwMode, Requirements, Subtarget,
    id::named_id,
    tables::{ClassRow, RegisterRow, RegisterTable, SubRegRangeRow},
};

/// A target with a table of registers.
pub trait HasRegisters: HasFeatures {
    /// The table.
    #[doc(hidden)]
    fn register_table(self) -> &'static RegisterTable;
}

named_id! {
    /// A physical register, or a tuple of them. LLVM's number for it is `index() + 1`.
    Register<T: HasRegisters>(u16) in register_table.names
}

impl<T: HasRegisters> Register<T> {
    /// Its name in assembly.
    pub fn asm_name(self) -> &'static str {
        self.1.register_table().asm_names.get(self.index())
    }

    /// Its other names in assembly, each with the style that prints it.
    pub fn alt_names(self) -> impl Iterator<Item = (&'static str, Option<NameStyle<T>>)> + Clone {
        let names = self.1.register_table().alt_name_lists.get(self.row().alt_names.into());
        names.iter().map(move |alt| {
            (
                self.1.register_table().alt_names.get(alt.name as usize),
                alt.style.map(|index| NameStyle::of(self.1, index)),
            )
        })
    }

    /// Its name in `style`, or in the style's fallback, or else its [`asm_name`](Self::asm_name).
    pub fn name_in(self, style: NameStyle<T>) -> &'static str {
        let fallback = |style: &NameStyle<T>| {
            self.1.register_table().style_fallbacks[style.index()]
                .map(|index| NameStyle::of(self.1, index))
        };
        iter::successors(Some(style), fallback)
            .take(NameStyle::all_in(self.1).len())
            .find_map(|style| self.alt_names().find(|alt| alt.1 == Some(style)))
            .map_or(self.asm_name(), |(name, _)| name)
    }

    /// Its number in machine code: the def's `HWEncoding`.
    #[inline]
    pub fn encoding(self) -> u16 {
        self.1.register_table().encodings[self.index()]
    }

    /// Its number in DWARF. Most targets have only `flavour` 0.
    pub fn dwarf_number(self, flavour: usize) -> Option<u32> {
        let numbers = self.1.register_table().dwarf_lists.get(self.row().dwarf.into());
        u32::try_from(*numbers.get(flavour)?).ok()
    }

    /// The registers that it is declared to consist of, in order.
    #[inline]
    pub fn parts(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        self.relatives(self.row().parts)
    }

    /// Every register inside it, at any depth, with its position.
    pub fn sub_registers(self) -> impl ExactSizeIterator<Item = (SubRegIndex<T>, Self)> + Clone {
        let indices = self.sub_indices().iter().map(move |&index| SubRegIndex::of(self.1, index));
        indices.zip(self.relatives(self.row().subs))
    }

    /// The register at position `index` inside it.
    pub fn sub_register(self, index: SubRegIndex<T>) -> Option<Self> {
        let place = self.sub_indices().binary_search(&index.raw()).ok()?;
        Some(self.relative(self.1.register_table().relatives.get(self.row().subs.into())[place]))
    }

    /// Every register that it is inside.
    pub fn super_registers(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        self.relatives(self.row().supers)
    }

    /// The registers that it is declared to overlap, through `Aliases`.
    pub fn aliases(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        self.relatives(self.row().aliases)
    }

    /// The pieces of storage that it takes up, in order.
    pub fn units(self) -> impl ExactSizeIterator<Item = RegisterUnit<T>> + Clone {
        self.relatives(self.row().units).map(|unit| RegisterUnit(unit.0, unit.1))
    }

    /// Whether writing one of the two registers may change the other: whether they share a unit.
    pub fn overlaps(self, other: Self) -> bool {
        self.units().any(|unit| other.units().any(|its| its == unit))
    }

    /// Whether it always reads the same.
    pub fn is_constant(self) -> bool {
        self.row().constant
    }

    /// Whether it only pads out another register.
    pub fn is_artificial(self) -> bool {
        self.row().artificial
    }

    /// What a subtarget needs in order to have it.
    #[inline]
    pub fn requirements(self) -> Requirements<T> {
        Requirements::of(
            self.1,
            self.1.register_table().requirements.get(self.row().requirements.into()),
        )
    }

    /// Whether `subtarget` has it.
    #[inline(always)]
    pub fn exists_on(self, subtarget: &Subtarget<T>) -> bool {
        self.row().requirements == 0 || subtarget.meets(self.requirements())
    }

    #[inline]
    fn row(self) -> &'static RegisterRow {
        &self.1.register_table().registers
            [usize::from(self.1.register_table().row_of[self.index()])]
    }

    fn sub_indices(self) -> &'static [u16] {
        self.1.register_table().index_lists.get(self.row().sub_indices.into())
    }

    fn relatives(
        self,
        list: u16,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        let distances = self.1.register_table().relatives.get(list.into());
        distances.iter().map(move |&distance| self.relative(distance))
    }

    fn relative(self, distance: i16) -> Self {
        Self::of(self.1, self.0.wrapping_add_signed(distance))
    }

    #[inline(always)]
    pub(crate) fn each(
        target: T,
        list: &'static [u16],
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        list.iter().map(move |&index| Self::of(target, index))
    }
}

/// A piece of storage that is in a register either wholly or not at all. A set of live units says
/// exactly which registers are free.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegisterUnit<T>(u16, T);

impl<T: HasRegisters> RegisterUnit<T> {
    /// How many the target has.
    pub fn count() -> usize {
        T::MARKER.register_table().unit_roots.len()
    }

    /// Its number, which is less than [`count`](Self::count).
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The smallest register that has it, or the two `Aliases` that share it.
    pub fn roots(self) -> impl ExactSizeIterator<Item = Register<T>> + Clone {
        let roots = &self.1.register_table().unit_roots[self.index()];
        Register::each(self.1, if roots[0] == roots[1] { &roots[..1] } else { roots })
    }
}

impl<T: HasRegisters> fmt::Debug for RegisterUnit<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.roots()).finish()
    }
}

named_id! {
    /// A name for a register that depends on the hardware mode, such as the stack pointer's.
    RegisterByMode<T: HasRegisters>(u16) in register_table.by_mode_names
}

impl<T: HasRegisters> RegisterByMode<T> {
    /// The register in `mode`, if the def lists one.
    pub fn register_in(self, mode: HwMode<T>) -> Option<Register<T>> {
        self.1.register_table().by_mode.get(self.index())[mode.index()]
            .map(|index| Register::of(self.1, index))
    }
}

named_id! {
    /// A family of alternative register names, such as an ABI's.
    NameStyle<T: HasRegisters>(u16) in register_table.style_names
}

named_id! {
    /// A position within a register, such as its low half.
    SubRegIndex<T: HasRegisters>(u16) in register_table.index_names
}

impl<T: HasRegisters> SubRegIndex<T> {
    /// The part's lowest bit in the default hardware mode, if it is one run of bits.
    pub fn offset(self) -> Option<u32> {
        self.offset_in(HwMode::of(self.1, 0))
    }

    /// The part's lowest bit in `mode`, if it is one run of bits.
    pub fn offset_in(self, mode: HwMode<T>) -> Option<u32> {
        self.range(mode).offset
    }

    /// The part's width in bits in the default hardware mode, if it is known.
    pub fn bits(self) -> Option<u32> {
        self.bits_in(HwMode::of(self.1, 0))
    }

    /// The part's width in bits in `mode`, if it is known.
    pub fn bits_in(self, mode: HwMode<T>) -> Option<u32> {
        self.range(mode).bits
    }

    fn range(self, mode: HwMode<T>) -> SubRegRangeRow {
        self.1.register_table().ranges.get(self.index())[mode.index()]
    }
}

named_id! {
    /// The registers that an operand may be.
    RegisterClass<T: HasRegisters>(u16) in register_table.class_names
}

impl<T: HasRegisters> RegisterClass<T> {
    /// The members, in allocation order.
    pub fn members(
        self,
    ) -> impl DoubleEndedIterator<Item = Register<T>> + ExactSizeIterator + Clone {
        Register::each(self.1, self.1.register_table().member_lists.get(self.row().members.into()))
    }

    /// Whether `register` is a member. Takes constant time.
    #[inline]
    pub fn contains(self, register: Register<T>) -> bool {
        let row = self.row();
        self.1.register_table().member_sets.has_bit(row.set, row.first, register.index())
    }

    /// The width of a member in bits, in the default hardware mode.
    pub fn bits(self) -> u32 {
        self.bits_in(HwMode::of(self.1, 0))
    }

    /// The width of a member in bits, in `mode`.
    pub fn bits_in(self, mode: HwMode<T>) -> u32 {
        self.1.register_table().width_lists.get(self.row().widths.into())[mode.index()]
    }

    /// Whether a register allocator may use the class.
    pub fn is_allocatable(self) -> bool {
        self.row().allocatable
    }

    #[inline]
    fn row(self) -> &'static ClassRow {
        &self.1.register_table().classes[self.index()]
    }
}
