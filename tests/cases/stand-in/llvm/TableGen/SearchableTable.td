// Stands in for LLVM's file, which has the older style of table too.
include "tdgen/SearchableTable.td"

class SearchableTable {
  list<string> SearchableFields = ?;
  string EnumNameField = "Name";
  string EnumValueField = ?;
}
