//! What a caller tells the hook-free decoder, for the options that a test gives `llvm-mc`.

/// The options of one `RUN` line that choose a subtarget.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Options {
    pub(super) triple: String,
    pub(super) cpu: String,
    pub(super) features: String,
}

/// A target that is compared.
pub(super) struct Subject {
    pub(super) name: &'static str,
    /// Directories of `llvm/test/MC`.
    pub(super) tests: &'static [&'static str],
    pub(super) setup: fn(&Options) -> Setup,
    /// How many of `llvm-mc`'s opcodes it must find.
    pub(super) least_percent: Option<f64>,
}

/// The slowest to check is first.
#[rustfmt::skip]
pub(super) const SUBJECTS: &[Subject] = &[
    Subject { name: "AMDGPU", tests: &["Disassembler/AMDGPU"], setup: amdgpu, least_percent: None },
    Subject { name: "AArch64", tests: &["Disassembler/AArch64"], setup: aarch64, least_percent: Some(99.0) },
    // RISC-V's disassembler tests hold few opcodes; its assembler tests have them all.
    Subject { name: "RISCV", tests: &["Disassembler/RISCV", "RISCV"], setup: riscv, least_percent: Some(99.0) },
    Subject { name: "ARM", tests: &["Disassembler/ARM"], setup: arm, least_percent: None },
    Subject { name: "Mips", tests: &["Disassembler/Mips"], setup: mips, least_percent: None },
];

/// The parts of the `use` line of `tdgen_probe::identify`.
pub(super) struct Setup {
    default_cpu: &'static str,
    /// The features that the triple implies.
    features: String,
    byte_order: &'static str,
    namespaces: &'static str,
}

impl Setup {
    pub(super) fn line(&self, options: &Options) -> String {
        let cpu = if options.cpu.is_empty() { self.default_cpu } else { &options.cpu };
        format!(
            "use {cpu} {},{} {} {}",
            self.features, options.features, self.byte_order, self.namespaces
        )
    }
}

impl Options {
    fn architecture(&self) -> &str {
        self.triple.split('-').next().unwrap_or_default()
    }
}

fn aarch64(options: &Options) -> Setup {
    let features = if options.cpu.is_empty() && options.features.is_empty() { "+v8a" } else { "" };
    Setup {
        default_cpu: "generic",
        features: features.to_owned(),
        byte_order: "little",
        namespaces: ",Fallback",
    }
}

fn amdgpu(options: &Options) -> Setup {
    let is_gfx10_or_later = options.cpu.starts_with("gfx1");
    let has_default_wave = is_gfx10_or_later && !options.features.contains("+wavefrontsize");
    Setup {
        default_cpu: "generic",
        features: if has_default_wave { "+wavefrontsize32" } else { "" }.to_owned(),
        byte_order: "little",
        namespaces: "GFX10_B,GFX80_UNPACKED,GFX950,GFX9_DL,GFX940,GFX90A,GFX8,AMDGPU,GFX9,GFX10,\
                     GFX1250,GFX1250_FAKE16,GFX12,GFX12_FAKE16,GFX11,GFX11_FAKE16,*",
    }
}

fn arm(options: &Options) -> Setup {
    let thumb_version = options.architecture().strip_prefix("thumb");
    let version = thumb_version.or(options.architecture().strip_prefix("arm")).unwrap_or_default();
    let architecture =
        if options.cpu.is_empty() { arm_architecture(version) } else { String::new() };
    // Only a hook knows that 0b1111 is no condition, so the unconditional namespaces come first.
    let (mode, byte_order, namespaces) = match thumb_version {
        Some(_) => (
            "+thumb-mode,+v4t",
            "halfwords",
            "MVE,Thumb,ThumbSBit,Thumb2,VFPV8,VFP,NEONDup,Thumb2CDE,Thumb2CoProc",
        ),
        None => {
            ("", "little", "VFPV8,NEONData,NEONLoadStore,v8NEON,v8Crypto,ARM,VFP,NEONDup,CoProc")
        }
    };
    Setup {
        default_cpu: "generic",
        features: format!("{architecture},{mode}"),
        byte_order,
        namespaces,
    }
}

/// The feature for a triple's version: `v8.1m.main` gives `+armv8.1-m.main`.
fn arm_architecture(version: &str) -> String {
    let (number, profile) =
        version.split_at(version.find(['a', 'm', 'r']).unwrap_or(version.len()));
    match profile {
        "" if number < "v7" => format!("+arm{number}"),
        "" => format!("+arm{number}-a"),
        _ => format!("+arm{number}-{profile}"),
    }
}

fn mips(options: &Options) -> Setup {
    let is_micro = options.features.contains("micromips");
    Setup {
        default_cpu: if options.architecture().starts_with("mips64") { "mips64" } else { "mips32" },
        features: String::new(),
        byte_order: match options.architecture().ends_with("el") {
            false => "big",
            true if is_micro => "halfwords",
            true => "little",
        },
        namespaces: if is_micro {
            "MicroMipsR6?mips32r6,MicroMips,MicroMipsFP64?fp64"
        } else {
            "Mips32r6_64r6_GP64?gp64,Mips32r6_64r6_PTR64?ptr64,Mips32r6_64r6,Mips32_64_PTR64?ptr64,\
             CnMips,CnMipsP,Mips64?gp64,MipsFP64?fp64,Mips,COP3_"
        },
    }
}

fn riscv(options: &Options) -> Setup {
    Setup {
        default_cpu: if options.architecture() == "riscv64" {
            "generic-rv64"
        } else {
            "generic-rv32"
        },
        features: String::new(),
        byte_order: "little",
        namespaces: "*,,RV32Only,Zfinx,ZdinxRV32Only,ZcOverlap",
    }
}
