// Tables and enums made from a target's own records. The names are LLVM's.

#ifndef TDGEN_SEARCHABLE_TABLE_TD
#define TDGEN_SEARCHABLE_TABLE_TD

// An enum with one variant for each def of FilterClass.
class GenericEnum {
  string FilterClass = ?;
  string NameField = ?;   // The field that names a variant, if not the def's name.
  string ValueField = ?;  // The field that numbers a variant, if not its position.
}

// A table with one row for each def of FilterClass. To give a column F the type of a GenericEnum
// E, add `string TypeOf_F = "E";`.
class GenericTable {
  string FilterClass = ?;
  string FilterClassField = ?;       // A bit field; defs that have it false are left out.
  string CppTypeName = FilterClass;  // The name of the row type.
  list<string> Fields = ?;

  list<string> PrimaryKey = ?;        // The fields that the rows are sorted and found by.
  string PrimaryKeyName = ?;          // The name of that lookup.
  bit PrimaryKeyReturnRange = false;  // The lookup gives every row with the key.
  bit PrimaryKeyEarlyOut = false;
}

// One more lookup in a table, named after the def.
class SearchIndex {
  GenericTable Table = ?;
  list<string> Key = ?;
  bit EarlyOut = false;
}

#endif
