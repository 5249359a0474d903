// Families of processors, and the tables that give an instruction's opcode in each.

// Processors that spell and encode an instruction alike. Its real has the suffix _<Name>.
class Family<string name, Predicate processors> {
  string Name = name;
  Predicate Processors = processors;
  int Era = 0;  // Which of an instruction's Names it uses.
}

class VectorFamily<string name, Predicate processors, int column, CachePolicy policy>
    : Family<name, processors> {
  int Column = column;  // In the opcode tables.
  CachePolicy Policy = policy;
  bit HasGDS = true;    // Its local atomics can reach the global data share.
}

def GFX6   : VectorFamily<"gfx6",   isGFX6GFX7, 0, GCNPolicy>;
def GFX7   : VectorFamily<"gfx7",   isGFX7,     0, GCNPolicy>;  // For the format that gfx6 lacks.
def GFX8   : VectorFamily<"gfx8",   isGFX8,     1, GCNPolicy>;
def GFX9   : VectorFamily<"gfx9",   isGCN5,     2, GCNPolicy>;
def GFX90A : VectorFamily<"gfx90a", isCDNA2,    3, CDNA2Policy> { let HasGDS = false; }
def GFX942 : VectorFamily<"gfx942", isCDNA3,    4, CDNA3Policy> { let HasGDS = false; }
def GFX10  : VectorFamily<"gfx10",  isGFX10,    5, RDNAPolicy>;
def GFX11  : VectorFamily<"gfx11",  isGFX11,    6, RDNAPolicy>  { let Era = 1; }
def GFX12  : VectorFamily<"gfx12",  isGFX12,    7, GFX12Policy> { let Era = 2; let HasGDS = false; }

defvar EveryFamily = [GFX6, GFX8, GFX9, GFX90A, GFX942, GFX10, GFX11, GFX12];

// An empty cell of an opcode table: the family lacks the instruction.
defvar none = -1;

class Among<VectorFamily family, list<VectorFamily> families> {
  bit Value = !not(!empty(!filter(other, families, !eq(other, family))));
}

// A row in which `families` all have the same opcode.
class Same<int opcode, list<VectorFamily> families = EveryFamily> {
  list<int> Row = !foreach(family, EveryFamily, !if(Among<family, families>.Value, opcode, none));
}

// One cell of `row`, as a list to loop over: it is empty if the cell is, or if the family is not
// among `allowed`.
class Cell<list<int> row, list<VectorFamily> allowed, VectorFamily family> {
  defvar opcode = row[family.Column];
  list<int> Opcode = !if(!and(Among<family, allowed>.Value, !ne(opcode, none)), [opcode], []);
}

class Cells<list<int> row, list<VectorFamily> allowed> {
  list<int> gfx6   = Cell<row, allowed, GFX6>.Opcode;
  list<int> gfx7   = Cell<row, allowed, GFX7>.Opcode;
  list<int> gfx8   = Cell<row, allowed, GFX8>.Opcode;
  list<int> gfx9   = Cell<row, allowed, GFX9>.Opcode;
  list<int> gfx90a = Cell<row, allowed, GFX90A>.Opcode;
  list<int> gfx942 = Cell<row, allowed, GFX942>.Opcode;
  list<int> gfx10  = Cell<row, allowed, GFX10>.Opcode;
  list<int> gfx11  = Cell<row, allowed, GFX11>.Opcode;
  list<int> gfx12  = Cell<row, allowed, GFX12>.Opcode;

  bit Any = !not(!empty(gfx6 # gfx7 # gfx8 # gfx9 # gfx90a # gfx942 # gfx10 # gfx11 # gfx12));
}

// The families that are in both lists.
class Common<list<VectorFamily> a, list<VectorFamily> b> {
  list<VectorFamily> Families = !listremove(a, !listremove(a, b));
}

// An instruction's mnemonic up to gfx10, and what gfx11 and gfx12 renamed it to.
class Names<string original, string gfx11 = original, string gfx12 = gfx11> {
  list<string> ByEra = [original, gfx11, gfx12];
}

// A family that renamed an instruction still reads its earlier names.
multiclass EarlierNames<Names names, list<int> row> {
  foreach family = [GFX11, GFX12] in
  foreach era = !range(family.Era) in {
    defvar earlier = names.ByEra[era];
    if !and(!ne(row[family.Column], none), !ne(earlier, names.ByEra[!add(era, 1)])) then
      def : MnemonicAlias<earlier, names.ByEra[family.Era]>, Requires<[family.Processors]>;
  }
}
