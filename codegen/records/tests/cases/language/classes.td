// Inheritance, defaults, named arguments, and how classes print half evaluated.
class Later;
class Shape<int sides, string label = "shape" # sides, bit solid = true> {
  int Sides = sides;
  string Label = label;
  bit Solid = solid;
  string Own = NAME;
  int Corners = Sides;
  Later Next = ?;
  field int Loose = Corners;
}
class Later { code Note = [{ a "b" }]; }
class Tinted<bits<3> tint = 0b101> { bits<3> Tint = tint; int Sides = 0; }
class Square : Shape<4, solid = false>;
class Left : Later;
class Right : Later;

def Plain : Square { let Sides = 5; }
def Both : Shape<3, "tri">, Tinted;
def Diamond : Left, Right { Later Self = Diamond; }
def : Tinted<2>;
def Again : Square { string Label; defvar twice = !mul(Sides, 2); int Double = twice; }
