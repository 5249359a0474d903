// Thousands of mappings and tables, each over a class of its own or over one that they share.
include "common.td"

def Toy : Target;

class Op<string shade> : Inst<NAME, (outs), (ins)> { string Shade = shade; }
def DARK : Op<"dark">;
def LIGHT : Op<"light">;
foreach n = 0...2999 in {
  def X#n : Inst<"x"#n, (outs), (ins)>;
  def map#n : InstrMapping {
    let FilterClass = "Op"; let ColFields = ["Shade"]; let KeyCol = ["dark"]; let ValueCols = [["light"]];
  }
  def Table#n : GenericTable { let FilterClass = "Op"; let Fields = ["Shade"]; }
  def find#n : SearchIndex { let Table = !cast<GenericTable>("Table"#n); let Key = ["Shade"]; }
}
// expect mappings {"name": "map2999", "rows": [{"key": "DARK", "values": ["LIGHT"]}]}
// expect tables {"name": "Table2999", "rows": [["dark"], ["light"]], "indices": [{"name": "find2999"}]}
