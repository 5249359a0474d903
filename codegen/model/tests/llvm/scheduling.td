// Scheduling classes from itineraries, SchedRW and InstRW.
include "common.td"

def Toy : Target { let InstructionSet = ToyInstrInfo; }

def Quick : InstrItinClass;
def WriteAlu : SchedWrite;
def WriteSlow : SchedWrite;
def ReadLate : SchedRead;

foreach op = ["ADD", "SUB", "MUL"] in
  foreach form = ["rr", "ri", "rr64"] in
    def op#form : Inst<!tolower(op#form), (outs), (ins)>, Sched<[ReadLate, WriteAlu]>;
def NOP : Inst<"nop", (outs), (ins)> { let Itinerary = Quick; }
def WAIT : Inst<"wait", (outs), (ins)>, Sched<[WriteSlow]> { let Itinerary = Quick; }

class Model : SchedMachineModel { let CompleteModel = false; }
def First : Model;
def Second : Model;
def : ProcessorModel<"first", First, []>;
def : ProcessorModel<"second", Second, []>;

foreach model = [First, Second] in
  let SchedModel = model in {
    def : WriteRes<WriteAlu, []>;
    def : WriteRes<WriteSlow, []>;
    def : ReadAdvance<ReadLate, 1>;
  }

let SchedModel = First in {
  def : InstRW<[WriteSlow], (instregex "MUL")>;
  def : InstRW<[WriteSlow], (instregex "^(ADD|SUB)r[ir]$")>;
  def : InstRW<[WriteSlow], (instrs COPY, WAIT)>;
}
let SchedModel = Second in {
  def : InstRW<[WriteSlow], (instregex "MU.*")>;
  def : InstRW<[WriteSlow], (sub (instregex "ADD(rr)?", "^SUBri|Brr6"), ADDri)>;
}
