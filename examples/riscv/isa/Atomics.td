// The A extension. Each operation comes in two widths and four orderings.

class Width<string suffix, bits<3> funct3> {
  string Suffix = suffix;
  bits<3> Funct3 = funct3;
}

def Word       : Width<"_W", 0b010>;
def Doubleword : Width<"_D", 0b011>;

class Ordering<string suffix, bit acquires = false, bit releases = false> {
  string Suffix = suffix;
  bit Acquires = acquires;
  bit Releases = releases;
}

def Relaxed        : Ordering<"">;
def Acquire        : Ordering<"_AQ", acquires = true>;
def Release        : Ordering<"_RL", releases = true>;
def AcquireRelease : Ordering<"_AQRL", acquires = true, releases = true>;

class Atomic<bits<5> funct5, Width width, Ordering order, dag ins, string values>
    : RType<AMO, width.Funct3, {funct5, order.Acquires, order.Releases}, ins,
            Mnemonic<NAME>.Text # " " # values # ", $imm($rs1)">,
      AtomicAccess, Requires<[HasA]>;

// The address of an atomic has no offset, but one of 0 may be written: `0(a0)`.
def NoOffset : Integer<0, 0>, Optional<0> {
  let Separator = "";
}

multiclass Atomics<bits<5> funct5, dag sources, string values> {
  foreach width = [Word, Doubleword] in
    foreach order = [Relaxed, Acquire, Release, AcquireRelease] in
      def width.Suffix # order.Suffix
          : Atomic<funct5, width, order, !con(sources, (ins NoOffset:$imm)), values>;
}

multiclass Writes<bits<5> funct5> : Atomics<funct5, (ins GPR:$rs2, GPR:$rs1), "$rd, $rs2">;

let mayLoad = true, rs2 = 0 in
  defm LR : Atomics<0b00010, (ins GPR:$rs1), "$rd">;

let mayStore = true in
  defm SC : Writes<0b00011>;

let mayLoad = true, mayStore = true in {
  defm AMOADD  : Writes<0b00000>;
  defm AMOSWAP : Writes<0b00001>;
  defm AMOXOR  : Writes<0b00100>;
  defm AMOOR   : Writes<0b01000>;
  defm AMOAND  : Writes<0b01100>;
  defm AMOMIN  : Writes<0b10000>;
  defm AMOMAX  : Writes<0b10100>;
  defm AMOMINU : Writes<0b11000>;
  defm AMOMAXU : Writes<0b11100>;
}
