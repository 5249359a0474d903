//! What selection is asked for, and the keys that this gives in the table of atomics.

use tdgen_amdgpu::searchable::{AtomicAddressing, AtomicOp, AtomicSpace, AtomicTy, Dimension};

/// An atomic operation, relaxed and of device scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    /// What it does to the value in memory.
    pub operation: AtomicOp,
    /// The value's type. Only a minimum or a maximum depends on an integer's sign.
    pub ty: AtomicTy,
    /// Where the value is.
    pub space: AtomicSpace,
    /// How it is addressed. `None` is the usual form for an address in vector registers.
    pub addressing: Option<Addressing>,
    /// An image's shape. `None` is one dimension.
    pub dimension: Option<Dimension>,
    /// Bytes to add to the address. The sum must stay in the same kind of memory.
    pub offset: i64,
    /// Whether the old value is used.
    pub returns: bool,
    /// A hint that the place will not be used again soon. Local memory has no use for it.
    pub is_streaming: bool,
}

/// A way to address global, flat or buffer memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Addressing {
    /// A buffer resource alone
    Offset,
    /// A buffer resource and an offset in a vector register
    Offen,
    /// A buffer resource and an index in a vector register
    Idxen,
    /// A buffer resource, an index and an offset
    Bothen,
    /// A buffer resource and a 64-bit address in vector registers
    Addr64,
    /// A pointer in vector registers
    Flat,
    /// A pointer in scalar registers and an offset in a vector register
    Saddr,
}

impl Request {
    /// The operation in its usual form, with no offset, and with its result unused.
    pub fn new(operation: AtomicOp, ty: AtomicTy, space: AtomicSpace) -> Self {
        let (addressing, dimension) = (None, None);
        Self {
            operation,
            ty,
            space,
            addressing,
            dimension,
            offset: 0,
            returns: false,
            is_streaming: false,
        }
    }

    /// The size of its type, in registers.
    pub fn width(&self) -> usize {
        use AtomicTy::{B32, B64, BF16x2, BF16x4, F16x2, F16x4, F32, F64, I32, I64, U32, U64};
        match self.ty {
            B32 | I32 | U32 | F32 | F16x2 | BF16x2 => 1,
            B64 | I64 | U64 | F64 | F16x4 | BF16x4 => 2,
        }
    }

    /// Whether its type is an integer, or mere bits.
    pub fn is_integer(&self) -> bool {
        self.integers().contains(&self.ty)
    }

    fn integers(&self) -> [AtomicTy; 3] {
        match self.width() {
            1 => [AtomicTy::B32, AtomicTy::U32, AtomicTy::I32],
            _ => [AtomicTy::B64, AtomicTy::U64, AtomicTy::I64],
        }
    }

    /// Its type, and then those on which the operation does the same.
    pub(super) fn types(&self) -> impl Iterator<Item = AtomicTy> + Clone {
        let ignores_type = match self.operation {
            AtomicOp::Swap => true,
            AtomicOp::Min | AtomicOp::Max => false,
            _ => self.is_integer(),
        };
        [self.ty].into_iter().chain(self.integers().into_iter().filter(move |_| ignores_type))
    }

    /// The kinds of instruction that can reach its address, best first.
    pub(super) fn forms(&self) -> &'static [(AtomicSpace, AtomicAddressing)] {
        use AtomicAddressing::{
            BufferAddr64, BufferBothen, BufferIdxen, BufferOffen, BufferOffset, NonSequential,
            ScalarBased, VectorAddress,
        };
        use AtomicSpace::{Buffer, Flat, Global, Image, Local};

        match (self.space, self.addressing) {
            (Global, None) => {
                &[(Global, VectorAddress), (Buffer, BufferAddr64), (Flat, VectorAddress)]
            }
            (Global, Some(Addressing::Flat)) => &[(Global, VectorAddress), (Flat, VectorAddress)],
            (Global, Some(Addressing::Saddr)) => &[(Global, ScalarBased)],
            (Global | Buffer, Some(Addressing::Offset)) => &[(Buffer, BufferOffset)],
            (Global | Buffer, Some(Addressing::Offen) | None) => &[(Buffer, BufferOffen)],
            (Global | Buffer, Some(Addressing::Idxen)) => &[(Buffer, BufferIdxen)],
            (Global | Buffer, Some(Addressing::Bothen)) => &[(Buffer, BufferBothen)],
            (Global | Buffer, Some(Addressing::Addr64)) => &[(Buffer, BufferAddr64)],
            (Flat, None | Some(Addressing::Flat)) => &[(Flat, VectorAddress)],
            (Local, None) => &[(Local, VectorAddress)],
            (Image, None) => &[(Image, VectorAddress), (Image, NonSequential)],
            (Buffer | Flat | Local | Image, Some(_)) => &[],
        }
    }
}
