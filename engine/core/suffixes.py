"""How the names of the files that Oddsmith reads end."""

LIST_SUFFIXES = (".ydk", ".dek", ".cod", ".dck", ".dec", ".mwdeck", ".o8d")
SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", ".dat")
