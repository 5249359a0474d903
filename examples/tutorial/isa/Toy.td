include "tdgen/Prelude.td"
include "Operands.td"
include "Instructions.td"

def : ProcessorModel<"generic", NoSchedModel, []>;
def Toy : Target;
